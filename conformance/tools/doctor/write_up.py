"""Writes what the user gets for each fault: the cause in words, a curl line, a bug report and a case."""

import itertools
import os
from dataclasses import dataclass
from pathlib import Path

from conformance import __version__
from conformance.apis.common.api import Api
from conformance.apis.common.features import QUESTION
from conformance.core.clients.profiles import labels
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import Json, written_path
from conformance.core.records.results import Result, Target
from conformance.core.records.terms import Mode, Outcome
from conformance.core.yamlfile import case_yaml
from conformance.reports.advice import advice_on
from conformance.reports.markdown import block, code, inline
from conformance.reports.masking import MODEL, masked_error
from conformance.reports.masking.report import public_request
from conformance.reports.text import curl_line, fits_a_command_line
from conformance.rules import RULES
from conformance.tools.doctor.diagnosis import DiagnosedFault
from conformance.tools.doctor.replay import Replayer


@dataclass(frozen=True)
class WriteUp:
    """A fault as `--json` prints it."""

    rule: str
    key: str
    status: int | None
    message: str
    breaks: list[str]
    releases: list[str]
    repeats: bool
    cause: str
    parts: list[Json]
    advice: list[str]
    request: Json
    curl: str
    bug_report: str
    case: str
    files: dict[str, str]


def write_up(fault: DiagnosedFault, replayer: Replayer, folder: Path, key_variable: str | None) -> WriteUp:
    """Also writes its files. They take the first free number, since a diagnosis may not be repeatable."""
    finding, request = fault.failure.finding, replayer.request_for(fault.smallest)
    numbered = (_files(folder, number) for number in itertools.count(1))
    files = next(each for each in numbered if not any(map(os.path.lexists, each.values())))
    texts = {
        "request": request.body + "\n",
        "bug_report": _bug_report(fault, replayer),
        "case": _case(fault, replayer.api),
    }
    for kind, path in files.items():
        write_atomically(path, texts[kind])
    parts = [
        {
            "path": written_path(part.location),
            "tool": part.tool,
            "property": part.property,
            "value": part.value,
            "accepted": part.accepted,
        }
        for part in fault.parts
    ]
    return WriteUp(
        rule=finding.rule,
        key=finding.key,
        status=fault.failure.status,
        message=finding.message,
        breaks=finding.breaks,
        releases=finding.releases,
        repeats=fault.repeats,
        cause=_cause(fault, public=False),
        parts=parts,
        advice=_advice(fault),
        request=fault.smallest,
        curl=curl_line(
            request, None if fits_a_command_line(request.body) else files["request"], key_variable
        ),
        bug_report=texts["bug_report"],
        case=texts["case"],
        files={kind: str(path) for kind, path in files.items()},
    )


def _files(folder: Path, number: int) -> dict[str, Path]:
    """The case has a folder of its own, which `--cases` can take."""
    return {
        "request": folder / f"request-{number}.json",
        "bug_report": folder / f"bug-report-{number}.md",
        "case": folder / "cases" / "doctor" / f"fault-{number}.yaml",
    }


def _cause(fault: DiagnosedFault, public: bool) -> str:
    if not fault.repeats:
        return (
            f"The failure does not repeat every time: it showed in {fault.failed} of {fault.tried} tries, "
            "so no part of the request is named as its cause."
        )
    if not fault.is_shrunk:
        return "The search for its cause did not finish."
    if not fault.parts:
        return "Nothing in your request causes it: the plainest request fails in the same way."
    words = "; together with ".join(part.public_words if public else part.words for part in fault.parts)
    return f"The cause: {words}." + "".join(
        f" The request itself is at fault: {flaw}."
        for flaw in (fault.masked_flaws if public else fault.flaws)
    )


def _advice(fault: DiagnosedFault) -> list[str]:
    if not fault.repeats:
        return [
            "look in the server's log; with a real model, the failure may depend on what it happens to write"
        ]
    advice = [part.remedy for part in fault.parts[:1]]
    if fault.parts and (tool := fault.parts[0].tool):
        advice.append(f"switch off the tool `{tool}`, or the MCP server that has it")
    result = Result(id="doctor", outcome=Outcome.FAIL)
    general = advice_on(result, fault.failure.finding, Target(mode=Mode.ANY_MODEL))
    return advice + [each for each in general if not (advice and each.startswith("`conformance explain"))]


def _case(fault: DiagnosedFault, api: Api) -> str:
    fields = {name: value for name, value in fault.smallest.items() if name not in ("model", "stream")}
    turn: Json = {"user": QUESTION}
    if isinstance(history := fields.pop(api.history_field, None), list):
        turn = {"history": [{str(api.name): history}]}
    elif isinstance(history, str):
        turn = {"user": history}
    data = {
        "purpose": f"This request succeeds without {fault.failure.finding.rule}.",
        "apis": [str(api.name)],
        "stream": [fault.smallest.get("stream") is True],
        "request": {str(api.name): fields},
        "turns": [turn],
    }
    return case_yaml(data, [_cause(fault, public=True)])


def _bug_report(fault: DiagnosedFault, replayer: Replayer) -> str:
    """The report can be published. It quotes no output of the model, which can repeat the prompt."""
    failure, masked = fault.failure, fault.masked
    api, rule = replayer.api, failure.finding.rule
    request = public_request(replayer.request_for(masked.body))
    seen = f"HTTP {failure.status}" if failure.status else "no answer"
    error = masked.error or masked_error(failure.server_says)
    outcome = {
        True: "It fails in the same way as the real one.",
        False: "It did not fail as the real one does, so the failure needs something that is masked.",
        None: "It was not sent, so it may not fail as the real one does.",
    }
    lines = [
        f"# {inline(f'POST {api.path}: {rule} ({seen})')}",
        f"**Request.** Its text, names and numbers are masked, and {MODEL} stands for the model. "
        + outcome[masked.fails],
        block(curl_line(request), "sh"),
        f"**What happens:** {seen}" + (", with this error:" if error else "."),
        *([block(error, "text")] if error else []),
        f"**What is expected** ({code(rule)}): {inline(RULES[rule].summary)}",
        block(_cause(fault, public=True).replace("your request", "the request"), "text"),
    ]
    if failure.finding.breaks:
        lines.append(f"**It breaks:** {labels(failure.finding.broken)}")
    lines.append(f"Found with llm-conformance {__version__}. Server, version and model: (please fill in)")
    return "\n\n".join(lines) + "\n"
