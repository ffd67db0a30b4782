"""Findings and requests as plain text. Nothing that a server sent can steer a terminal or a shell."""

import re
import shlex
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from conformance.apis import APIS
from conformance.core.clients.profiles import PROFILES, labels
from conformance.core.jsonvalues import Json
from conformance.core.records.exchange import Request
from conformance.core.records.results import Excerpt, Finding, Result, Run, Target
from conformance.core.text import one_line, printable
from conformance.reports.headlines import details, headline
from conformance.rules.errors import fails_before_the_model

MAX_INLINE_BODY = 1000
_ABOUT_THE_SCRIPT = ("reply.", "tools.", "output.", "error.")
_TELLING = 80
"""A stored line of a log is cut, so only this much of an error is looked for in it."""
_BEFORE_THE_KEY = {"authorization": "Bearer ", "x-api-key": ""}


def describe_finding(
    finding: Finding, with_bytes: bool = True, cases: int = 1, result: Result | None = None
) -> str:
    """Says what is wrong and whom it breaks, and shows the bytes."""
    times = f" ({finding.count} times)" if finding.count > 1 else ""
    times += f" ({cases:,} cases)" if cases > 1 else ""
    first, _, rest = details(finding).partition("\n")
    title = headline(finding, result)
    lines = [f"[{finding.level}] {finding.rule}: {title}{times}"]
    if title.rstrip(".").lower() != first.rstrip(".").lower():
        lines.append(f"  seen: {first}")
    if rest:
        lines.append(_quote(rest, "| "))
    if finding.breaks:
        lines.append(
            f"  breaks: {labels(finding.broken)}{who_gets_by(finding.breaks, [result] if result else [])}"
        )
    if finding.excerpt and with_bytes:
        lines += [
            f"  answer {finding.step + 1}, from byte {finding.excerpt.offset}:",
            _show_bytes(finding.excerpt),
        ]
    return "\n".join(lines)


def who_gets_by(clients: Iterable[str], results: Sequence[Result]) -> str:
    """Gives a clause on the clients whose ordinary work needs none of these cases, or nothing."""
    spared = [
        name
        for name in clients
        if name in PROFILES
        and results
        and all(each.case in PROFILES[name].gets_by_without for each in results)
    ]
    return f"; the ordinary work of {labels(spared)} does not need this case" if spared else ""


def script_behind(result: Result, finding: Finding) -> str:
    """Gives the model's script if it bears on the finding. A result keeps that of only one of its steps."""
    steps = [each.step for each in result.musts if each.rule.startswith(_ABOUT_THE_SCRIPT)]
    bears_on_it = finding.rule.startswith(_ABOUT_THE_SCRIPT) and not fails_before_the_model(finding)
    return result.script if bears_on_it and steps[:1] == [finding.step] else ""


def log_beside(result: Result, finding: Finding) -> list[str]:
    """Gives each line of the server's log once, unless it only repeats the finding's error."""
    if len({each.step for each in result.musts}) > 1:
        return []  # Nothing tells which of the failed requests a line is about.
    error = re.sub(r"\W", "", details(finding).partition("\n")[2])[:_TELLING]
    lines = {re.sub(r"\d", "", line): line for line in reversed(result.server_log)}
    return [line for line in reversed(lines.values()) if not (error and error in re.sub(r"\\n|\W", "", line))]


def _show_bytes(excerpt: Excerpt) -> str:
    """Quotes the lines that hold the marked bytes."""
    whole_lines = excerpt.before.rpartition("\n")[2] + excerpt.marked + excerpt.after.partition("\n")[0]
    return _quote(printable(whole_lines), "> ")


def _quote(text: str, mark: str) -> str:
    # Every line is marked, so that none can pass for ours or for a CI runner's command.
    return textwrap.indent(text, f"    {mark}", lambda _: True)


def fits_a_command_line(body: str) -> bool:
    return len(body) <= MAX_INLINE_BODY and one_line(body) == body


def curl_line(request: Request, body_file: Path | str | None = None, key_variable: str | None = None) -> str:
    """The line reads the body from `body_file`, if that is given. Secret headers are named, for the user to fill in."""
    headers = {"content-type": "application/json"} | request.headers
    words = ["curl", "-sSN", shlex.quote(request.url)]
    words += [f"-H {shlex.quote(f'{name}: {value}')}" for name, value in headers.items()]
    for name in request.secret_headers:
        if name in _BEFORE_THE_KEY and key_variable and re.fullmatch(r"\w+", key_variable):
            words.append(f'-H "{name}: {_BEFORE_THE_KEY[name]}${key_variable}"')
        else:
            words.append(f"-H {shlex.quote(f'{name}: …')}")
    if request.method == "POST":
        flag, data = ("--data-binary", f"@{body_file}") if body_file else ("--data-raw", request.body)
        words += [flag, shlex.quote(data)]
    elif request.method != "GET":
        words += ["-X", shlex.quote(request.method)]
    return one_line(" ".join(words))


def rerun_line(run: Run, result: Result) -> str:
    if run.is_captured:
        return "conformance doctor URL FOLDER"
    # A real client takes part only in its own tasks.
    command = run.rerun if result.is_task else re.sub(r" --client=[\w.@-]+(?!\S)", "", run.rerun)
    return one_line(f"{command or 'conformance run URL'} --case {shlex.quote(result.id)}")


def names_a_reply(request: Request) -> bool:
    """Tells whether the request can be sent again only to the server that stored an earlier response."""
    storage = APIS[request.api].storage if request.api in APIS else None
    return bool(storage and storage.names_a_reply(request))


def describe_target(target: Target) -> str:
    server = [
        target.name,
        target.version,
        target.engine and f"over {target.engine}",
        target.setting and f"with {target.setting}",
    ]
    about = [" ".join(filter(None, server)), f"model {target.model}", f"{target.mode} mode"]
    if target.dialect:
        source = {"derived": "derived from", "file": "from a file, on"}.get(target.dialect_origin or "", "on")
        about.append(
            f"dialect {target.dialect}" + (f" ({source} {target.template})" if target.template else "")
        )
    if target.backend:
        about.append(describe_backend(target.backend))
    return one_line(", ".join(about))


def describe_backend(backend: Json) -> str:
    device = f" on {backend['device']}" if backend.get("device") else ""
    software = " (software device)" if backend.get("software") else ""
    return f"{backend.get('backend', '')}{device}{software}".strip()


def inference_notice(target: Target) -> list[str]:
    if target.dialect_origin != "derived":
        return []
    return [
        f"The format was derived from {target.template}, which is an inference: "
        "compare the script of each wrong reply with what the real model writes."
    ]
