"""`conformance doctor`."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from conformance.apis.common.api import Api
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.cli.terminal.activity import activity
from conformance.cli.terminal.diagnosis import diagnosis_lines
from conformance.cli.terminal.flags import ACCESS, run_options
from conformance.cli.terminal.given_request import request_in, request_options, what_was_read
from conformance.core.errors import ExitCode
from conformance.core.jsonvalues import Json
from conformance.core.options import RunOptions
from conformance.core.outputs import keep_new_files_private
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, one_line, say
from conformance.engine.access import Access
from conformance.scripted.dialects.source import read_source
from conformance.tools.doctor.diagnosis import Doctor
from conformance.tools.doctor.first_contact import first_answer, with_an_accepted_limit
from conformance.tools.doctor.preparing import note_on_the_limit, without_hosted_tools
from conformance.tools.doctor.replay import Answer, Replayer
from conformance.tools.doctor.sender import agent_behind
from conformance.tools.doctor.write_up import write_up

_SENDING = "Sending your request"
_HOSTED_ADVICE = " A fault that needs this does not show; --hosted-tools sends it too."


@click.command("doctor")
@click.argument("url")
@click.argument("file", type=Path)
@click.option("--json", "as_json", is_flag=True, help="print the diagnosis as JSON")
@click.option(
    "-o",
    "--output",
    type=Path,
    default="conformance-doctor",
    metavar="DIR",
    help="where to write each fault's files (default: conformance-doctor)",
)
@request_options
@click.option(
    "--hosted-tools", is_flag=True, help="also send the tools that the server runs itself, such as web search"
)
@click.option(
    "--template",
    type=Path,
    metavar="FILE",
    help="the model's chat template, GGUF or folder, to patch (default: the one that llama-server shows)",
)
@run_options(*ACCESS)
def command(
    url: str,
    file: Path,
    as_json: bool,
    output: Path,
    number: int | None,
    api: Api | None,
    start_servers: bool,
    hosted_tools: bool,
    template: Path | None,
    **flags: Any,
) -> None:
    """Find what in FILE makes the server at URL fail, and what works instead. Exits with 1 if it found a fault.

    FILE is a request's body, a HAR file, a curl command, a log that holds one, a proxy's folder,
    a list of tools, or the MCP configuration of an agent or an editor.
    """
    options = RunOptions.parse(endpoint=url, **flags)
    access = Access(options)
    source = read_source(template.expanduser()).text if template else ""
    with stopping_on_signals():
        request = request_in(file, api, number, start_servers)
        agent = request.agent or agent_behind(request.api, request.body)
        notes = list(request.notes)
        keep_new_files_private()
        show = say if as_json else click.echo
        show(one_line(what_was_read(request.api, request.body, access.bases[0])))
        body = (
            request.body if hosted_tools else without_hosted_tools(request.body, notes.append, _HOSTED_ADVICE)
        )
        replayer = Replayer(access, request.api, request.headers, options.budget)

        def count() -> str:
            return counted(replayer.requests, "request")

        try:
            with activity(_SENDING, count):
                first = _first_answer(replayer, access.bases, body, options.model, notes)
        finally:
            _print([] if as_json else notes)
        with activity(_SENDING, count) as progress:
            doctor = Doctor(replayer, progress, agent, source)
            doctor.examine(*first)
    diagnosis = doctor.diagnosis
    if request.saved_faults and not diagnosis.faults:
        diagnosis.notes.append(
            f"The saved answer showed {', '.join(request.saved_faults)}. That failure did not repeat."
        )
    if diagnosis.successes and not diagnosis.faults:
        diagnosis.unseen += _beyond_one_request(agent)
    faults = [
        write_up(fault, replayer, output.expanduser(), options.api_key_env, agent)
        for fault in diagnosis.faults
    ]
    if as_json:
        document = {
            "format": 1,
            "api": request.api.name,
            "requests": replayer.requests,
            "tokens": replayer.tokens,
            "faults": [*map(dataclasses.asdict, faults)],
            "notes": [*notes, *diagnosis.notes],
            "stopped": diagnosis.stopped,
            "served": diagnosis.successes,
            "served_when_mended": diagnosis.succeeds_after_fix,
            "served_without_tools": diagnosis.succeeds_without_tools,
            "checked": diagnosis.checked,
            "not_seen": diagnosis.unseen,
        }
        click.echo(json.dumps(document))
    else:
        _print(diagnosis_lines(diagnosis, faults, agent))
        click.echo(f"{count()}, {counted(replayer.tokens, 'token')}")
    if faults:
        raise SystemExit(ExitCode.SERVER_FAILED)
    could_tell = diagnosis.successes and (diagnosis.is_over_budget or not diagnosis.stopped)
    raise SystemExit(ExitCode.OK if could_tell else ExitCode.COULD_NOT_JUDGE)


def _first_answer(
    replayer: Replayer, bases: Sequence[str], body: Json, model: str | None, notes: list[str]
) -> tuple[Json, Answer]:
    api = replayer.api
    if model and body.get("model") not in (None, "", model):
        notes.append("The model in the file was replaced by that of --model.")
    capped = api.capped(body | ({"model": model} if model else {}), OUTPUT_CAP)
    sent, answer = first_answer(replayer, bases, capped, not model, notes.append)
    if all(body.get(name) is None for name in api.limit_fields):
        sent, answer = with_an_accepted_limit(replayer, sent, answer)
    notes += filter(None, [note_on_the_limit(api, body, sent)])
    return sent, answer


def _beyond_one_request(agent: str | None) -> list[str]:
    run = f"conformance run URL --for {agent}" if agent else "conformance run URL"
    return [
        f"later turns, and calls that the model did not make here; `{run}` tests those",
        "text that reaches the model changed or out of order; `conformance prompt` shows that",
    ]


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(one_line(line))
