"""`conformance doctor`."""

import dataclasses
import json
from pathlib import Path
from typing import Any

import click

from conformance.apis import APIS
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.cli.terminal.doctor import diagnosis_lines, what_was_read
from conformance.cli.terminal.flags import ACCESS, run_options
from conformance.cli.terminal.given_request import request_in
from conformance.core.errors import ExitCode
from conformance.core.options import RunOptions
from conformance.core.outputs import keep_new_files_private
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, one_line, say
from conformance.engine.access import Access
from conformance.tools.doctor.diagnosis import Doctor
from conformance.tools.doctor.first_contact import first_answer
from conformance.tools.doctor.preparing import note_on_the_limit, without_hosted_tools
from conformance.tools.doctor.replay import Replayer
from conformance.tools.doctor.write_up import write_up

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
@click.option(
    "--request",
    "number",
    type=click.IntRange(1),
    metavar="N",
    help="which request of several (default: the last that failed)",
)
@click.option(
    "--api",
    "api_name",
    type=click.Choice([str(name) for name in APIS], case_sensitive=False),
    help="where the file leaves it open",
)
@click.option(
    "--start-servers",
    is_flag=True,
    help="start or contact the servers of an MCP configuration without asking",
)
@click.option(
    "--hosted-tools", is_flag=True, help="also send the tools that the server runs itself, such as web search"
)
@run_options(*ACCESS)
def command(
    url: str,
    file: Path,
    as_json: bool,
    output: Path,
    number: int | None,
    api_name: str | None,
    start_servers: bool,
    hosted_tools: bool,
    **flags: Any,
) -> None:
    """Find what in FILE makes the server at URL fail. Exits with 1 if it found a fault.

    FILE is a request's body, a HAR file, a curl command, a log that holds one, a proxy's folder,
    a list of tools, or the MCP configuration of an agent or an editor.
    """
    options = RunOptions.parse(endpoint=url, **flags)
    access, notes = Access(options), list[str]()
    with stopping_on_signals():
        request = request_in(file, APIS[api_name] if api_name else None, number, start_servers, notes.append)
        keep_new_files_private()
        show = say if as_json else click.echo
        show(one_line(what_was_read(request.api, request.body, access.bases[0])))
        body = (
            request.body if hosted_tools else without_hosted_tools(request.body, notes.append, _HOSTED_ADVICE)
        )
        if options.model and body.get("model") not in (None, "", options.model):
            notes.append("The model in the file was replaced by that of --model.")
        capped = request.api.capped(body | ({"model": options.model} if options.model else {}), OUTPUT_CAP)
        replayer = Replayer(access, request.api, request.headers, options.budget)
        doctor = Doctor(replayer, say)
        try:
            first = first_answer(replayer, access.bases, capped, not options.model, notes.append)
            notes += filter(None, [note_on_the_limit(request.api, body)])
        finally:
            _print([] if as_json else notes)
        doctor.examine(*first)
    diagnosis = doctor.diagnosis
    if request.saved_faults and not diagnosis.faults:
        diagnosis.notes.append(
            f"The saved answer showed {', '.join(request.saved_faults)}. That failure did not repeat."
        )
    faults = [
        write_up(fault, replayer, output.expanduser(), options.api_key_env) for fault in diagnosis.faults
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
        }
        click.echo(json.dumps(document))
    else:
        _print([*diagnosis.notes, *diagnosis_lines(diagnosis, faults)])
        click.echo(f"{counted(replayer.requests, 'request')}, {counted(replayer.tokens, 'token')}")
    if faults:
        raise SystemExit(ExitCode.SERVER_FAILED)
    raise SystemExit(ExitCode.OK if diagnosis.successes else ExitCode.COULD_NOT_JUDGE)


def _print(lines: list[str]) -> None:
    for line in lines:
        click.echo(one_line(line))
