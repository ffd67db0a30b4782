"""What the user gets for each fault: the words, a curl line, a bug report and a case."""

import itertools
import os
from dataclasses import dataclass
from pathlib import Path

from conformance.apis.common.api import Api
from conformance.catalog.write import case_yaml
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import Json, written_path
from conformance.core.records.results import Result, Target
from conformance.core.records.terms import Mode, Outcome
from conformance.reports.advice import advice_on
from conformance.reports.text import curl_line, fits_a_command_line
from conformance.tools.doctor.bug_report import bug_report
from conformance.tools.doctor.diagnosis import Fault
from conformance.tools.doctor.edits import QUESTION
from conformance.tools.doctor.replay import Replayer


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


def write_up(fault: Fault, replayer: Replayer, folder: Path, key_variable: str | None) -> WriteUp:
    """Also writes its files. They take the first free number, since a diagnosis may not be repeatable."""
    finding, request = fault.failure.finding, replayer.request_for(fault.smallest)
    numbered = (_files(folder, number) for number in itertools.count(1))
    files = next(each for each in numbered if not any(map(os.path.lexists, each.values())))
    public_cause = _cause(fault, public=True).replace("your request", "the request")
    texts = {
        "request": request.body + "\n",
        "bug_report": bug_report(fault.failure, fault.masked, public_cause, replayer),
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
        f" The request itself is at fault: {flaw}."
        for flaw in (fault.masked_flaws if public else fault.flaws)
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
