"""What the user gets for each fault: the words, a curl line, a bug report and a case."""

import re
from dataclasses import dataclass
from pathlib import Path

from conformance import __version__
from conformance.apis.common.api import Api
from conformance.catalog.write import case_yaml
from conformance.core.clients.profiles import labels
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import Json
from conformance.core.records.results import Result, Target
from conformance.core.records.terms import Mode, Outcome
from conformance.reports.advice import advice_on
from conformance.reports.markdown import block, code, inline
from conformance.reports.text import curl_line, fits_a_command_line
from conformance.rules import RULES
from conformance.tools.doctor.causes import written
from conformance.tools.doctor.diagnosis import Fault
from conformance.tools.doctor.edits import QUESTION
from conformance.tools.doctor.replay import Replayer

PUBLIC_URL = "http://localhost:8080/v1"


@dataclass(frozen=True)
class WriteUp:
    """As `--json` prints it."""

    rule: str
    key: str
    status: int | None
    message: str
    breaks: list[str]
    repeats: bool
    cause: str
    parts: list[Json]
    advice: list[str]
    request: Json
    curl: str
    bug_report: str
    case: str
    files: dict[str, str]


def write_up(
    fault: Fault, replayer: Replayer, folder: Path, number: int, key_variable: str | None
) -> WriteUp:
    """Also writes its files. The case has a folder of its own, which `--cases` can take."""
    finding, request = fault.failure.finding, replayer.request_for(fault.smallest)
    files = {
        "request": folder / f"request-{number}.json",
        "bug_report": folder / f"bug-report-{number}.md",
        "case": folder / "cases" / "doctor" / f"fault-{number}.yaml",
    }
    texts = {
        "request": request.body + "\n",
        "bug_report": _bug_report(fault, replayer),
        "case": _case(fault, replayer.api),
    }
    for kind, path in files.items():
        write_atomically(path, texts[kind])
    parts = [
        {
            "path": written(part.location),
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


def _cause(fault: Fault, public: bool) -> str:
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
        f" The request itself is at fault: {flaw}." for flaw in fault.flaws
    )


def _advice(fault: Fault) -> list[str]:
    if not fault.repeats:
        return [
            "look in the server's log; with a real model, the failure may depend on what it happens to write"
        ]
    advice = [part.remedy for part in fault.parts[:1]]
    advice += [
        f"switch off the tool `{part.tool}`, or the MCP server that has it"
        for part in fault.parts[:1]
        if part.tool
    ]
    result = Result(id="doctor", outcome=Outcome.FAIL)
    general = advice_on(result, fault.failure.finding, Target(mode=Mode.ANY_MODEL))
    return advice + [each for each in general if not (advice and each.startswith("`conformance explain"))]


def _bug_report(fault: Fault, replayer: Replayer) -> str:
    """It quotes no output of the model, and only the server's own words of an error: both can repeat the prompt."""
    failure, api = fault.failure, replayer.api
    body = fault.public | {"model": re.split(r"[/\\]", str(fault.public.get("model")))[-1]}
    request = replayer.request_for(body).model_copy(update={"url": PUBLIC_URL + api.path})
    seen = f"HTTP {failure.status}" if failure.status else "no answer"
    lines = [
        f"# {inline(f'POST {api.path}: {failure.finding.rule} ({seen})')}",
        "**Request**",
        block(curl_line(request), "sh"),
        f"**What happens:** {seen}" + (f", with {code(failure.gist)}." if failure.gist else "."),
        f"**What is expected** ({code(failure.finding.rule)}): {inline(RULES[failure.finding.rule].summary)}",
        block(_cause(fault, public=True).replace("your request", "the request"), "text"),
    ]
    if failure.finding.breaks:
        lines.append(f"**It breaks:** {labels(failure.finding.breaks)}")
    if fault.public != fault.smallest:
        lines.append(
            "Private text is masked above. The failure may need it, so this very request may not fail."
        )
    lines.append(f"Found with llm-conformance {__version__}. Server, version and model: (please fill in)")
    return "\n\n".join(lines) + "\n"


def _case(fault: Fault, api: Api) -> str:
    fields = {name: value for name, value in fault.smallest.items() if name not in ("model", "stream")}
    turn: Json = {"user": QUESTION}
    if isinstance(history := fields.pop(api.history_field, None), list):
        turn = {"history": [{str(api.name): history}]}
    elif isinstance(history, str):
        turn = {"user": history}
    data = {
        "purpose": f"This request is served without {fault.failure.finding.rule}.",
        "apis": [str(api.name)],
        "stream": [fault.smallest.get("stream") is True],
        "request": {str(api.name): fields},
        "turns": [turn],
    }
    return case_yaml(data, [_cause(fault, public=True)])
