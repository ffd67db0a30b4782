"""Writes what the user gets for each fault: the cause in words, a curl line, a bug report and a case."""

import itertools
import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from conformance import __version__
from conformance.apis.common.api import Api
from conformance.apis.common.features import QUESTION
from conformance.core.clients.profiles import labels
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import Json, written_path
from conformance.core.records.results import Result
from conformance.core.records.terms import Outcome
from conformance.core.yamlfile import case_yaml
from conformance.reports.headlines import details, headline
from conformance.reports.markdown import block, code, inline
from conformance.reports.masking import MODEL, Masker, masked_error
from conformance.reports.masking.report import public_request
from conformance.reports.text import curl_line, fits_a_command_line
from conformance.rules import RULES
from conformance.tools.doctor.faults import DiagnosedFault
from conformance.tools.doctor.lost_input import OVERFLOW
from conformance.tools.doctor.replay import Replayer

_PROBED = {
    "": "",
    "grammar": ", and an answer that the request forbids",
    "count": " for both, with the same count of input tokens, though the second holds more",
}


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
    headline: str
    details: str
    steps: list[Json]


def write_up(
    fault: DiagnosedFault, replayer: Replayer, folder: Path, key_variable: str | None, agent: str | None
) -> WriteUp:
    """Also writes its files. They take the first free number, since a diagnosis may not be repeatable."""
    finding, request = fault.failure.finding, replayer.request_for(fault.smallest)
    numbered = (_files(folder, number) for number in itertools.count(1))
    free = next(each for each in numbered if not any(map(os.path.lexists, each.values())))
    texts = {
        "request": request.body + "\n",
        "bug_report": _bug_report(fault, replayer),
        "case": _case(fault, replayer.api),
    }
    texts |= {"template": fault.template.text} if fault.template else {}
    texts |= {"counted_alike": replayer.request_for(fault.pair.less).body + "\n"} if fault.pair else {}
    files = {kind: free[kind] for kind in texts}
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
    steps = _steps(fault, files)
    return WriteUp(
        rule=finding.rule,
        key=finding.key,
        status=fault.failure.status,
        message=finding.message,
        breaks=sorted({name for each in fault.failures for name in each.finding.breaks}),
        releases=sorted({name for each in fault.failures for name in each.finding.releases}),
        repeats=fault.repeats,
        cause=_cause(fault, public=False),
        parts=parts,
        advice=[step["words"] for step in steps],
        request=fault.smallest,
        curl=curl_line(
            request, None if fits_a_command_line(request.body) else files["request"], key_variable
        ),
        bug_report=texts["bug_report"],
        case=texts["case"],
        files={kind: str(path) for kind, path in files.items()},
        headline=_headline(fault, agent),
        details="\n".join(details(each.finding) for each in fault.failures),
        steps=steps,
    )


def _files(folder: Path, number: int) -> dict[str, Path]:
    """The case has a folder of its own, which `--cases` can take."""
    return {
        "request": folder / f"request-{number}.json",
        "bug_report": folder / f"bug-report-{number}.md",
        "case": folder / "cases" / "doctor" / f"fault-{number}.yaml",
        "template": folder / f"template-{number}.jinja",
        "counted_alike": folder / f"request-{number}-less.json",
    }


def _headline(fault: DiagnosedFault, agent: str | None) -> str:
    """A run has no sentence for what only the doctor's probes show."""
    finding = fault.failure.finding
    if fault.pair and fault.pair.kind == OVERFLOW:
        return "The request is too long for the server's context, and the server cuts it with no error."
    if fault.pair:
        return f"The server answers, but does not give the model {fault.pair.kind}."
    if fault.failure.probe and any(part.tool for part in fault.parts):
        return "With these tools the server silently drops its grammar, so nothing keeps calls well formed."
    # A headline names the agent whose family a result is in.
    return headline(finding, Result(id=f"{agent}/request", outcome=Outcome.FAIL) if agent else None)


def _cause(fault: DiagnosedFault, public: bool) -> str:
    if not fault.repeats:
        return (
            f"The failure does not repeat every time: it showed in {fault.failed} of {fault.tried} tries, "
            "so no part of the request is named as its cause."
        )
    if not fault.is_shrunk:
        return "The search for its cause did not finish."
    if fault.pair and fault.pair.kind == OVERFLOW:
        return (
            f"The cause: the size of the request. More text in `{written_path(fault.pair.location)}` does not reach "
            "the model, so the server needs a larger context; Ollama takes one from OLLAMA_CONTEXT_LENGTH."
        )
    if not fault.parts:
        return "Nothing in your request causes it: the plainest request fails in the same way."
    words, also = (
        [part.public_words if public else part.words for part in each] for each in (fault.parts, fault.also)
    )
    sentences = [
        f"The cause: {'; together with '.join(words)}.",
        *(f"Likewise {each}." for each in also if not public),
        *(
            f"The request itself is at fault: {flaw}."
            for flaw in (fault.masked_flaws if public else fault.flaws)
        ),
    ]
    return " ".join(sentences)


def _steps(fault: DiagnosedFault, files: dict[str, Path]) -> list[Json]:
    """Those that any user can take come first. `seen` says how far each was tried."""
    steps = [
        {
            "words": step.words,
            "where": step.where,
            "seen": "mended request" if step.needs_others else "whole request",
        }
        for step in fault.steps
    ]
    if fault.mend and fault.mend.words not in (step.words for step in fault.steps):
        steps.append({"words": fault.mend.words, "where": "request", "seen": "smallest request"})
    if fault.template:
        flag = shlex.join(["--chat-template-file", str(files["template"].absolute())])
        words = f"restart llama-server with {flag} (the patch {', and '.join(fault.template.changes)})"
        steps.append({"words": words, "where": "server", "seen": "rendering"})
    return sorted(steps, key=lambda step: ("server", "settings", "request").index(step["where"]))


def _case(fault: DiagnosedFault, api: Api) -> str:
    def turn_of(body: Json) -> tuple[Json, Json]:
        fields = {name: value for name, value in body.items() if name not in ("model", "stream")}
        history = fields.pop(api.history_field, None)
        turn = (
            {"history": [{str(api.name): history}]}
            if isinstance(history, list)
            else {"user": history or QUESTION}
        )
        return turn, {"request": {str(api.name): fields}}

    turn, request = turn_of(fault.smallest)
    turns: Json = request | {"turns": [turn]}
    if fault.pair:
        less, its_request = turn_of(fault.pair.less)
        turns = {"turns": [less | its_request, turn | request | {"fresh": True, "expect": {"more_input": 1}}]}
    data = {
        "purpose": f"This request succeeds without {fault.failure.finding.rule}.",
        "apis": [str(api.name)],
        "stream": [fault.smallest.get("stream") is True],
    }
    return case_yaml(data | turns, [_cause(fault, public=True)])


def _bug_report(fault: DiagnosedFault, replayer: Replayer) -> str:
    """The report can be published. It quotes no output of the model, which can repeat the prompt."""
    failure, masked = fault.failure, fault.masked
    api, rule = replayer.api, failure.finding.rule
    bodies = [*([Masker().request(fault.pair.less)] if fault.pair else []), masked.body]
    requests = [public_request(replayer.request_for(body)) for body in bodies]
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
        block("\n".join(map(curl_line, requests)), "sh"),
        f"**What happens:** {seen}{_PROBED[failure.probe]}" + (", with this error:" if error else "."),
        *([block(error, "text")] if error else []),
        f"**What is expected** ({code(rule)}): {inline(RULES[rule].summary)}",
        block(_cause(fault, public=True).replace("your request", "the request"), "text"),
    ]
    if failure.finding.breaks:
        lines.append(f"**It breaks:** {labels(failure.finding.broken)}")
    lines.append(f"Found with llm-conformance {__version__}. Server, version and model: (please fill in)")
    return "\n\n".join(lines) + "\n"
