"""`conformance doctor`."""

import dataclasses
import json
from pathlib import Path
from typing import Any

import click

from conformance.apis import APIS
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.cli.terminal.doctor import diagnosis_lines
from conformance.cli.terminal.flags import ACCESS, run_options
from conformance.cli.terminal.given_request import request_in
from conformance.core.errors import ExitCode
from conformance.core.options import RunOptions
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, one_line, say
from conformance.engine.access import Access
from conformance.tools.doctor.diagnosis import Doctor
from conformance.tools.doctor.first_contact import first_answer
from conformance.tools.doctor.inputs import GivenRequest
from conformance.tools.doctor.replay import Replayer
from conformance.tools.doctor.write_up import write_up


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
    "--start-servers", is_flag=True, help="start the servers of an MCP configuration without asking"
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
    **flags: Any,
) -> None:
    """Find what in FILE makes the server at URL fail. Exits with 1 if it found a fault.

    FILE is a request's body, a HAR file, a curl command, saved exchanges, a list of tools,
    or the MCP configuration of Codex, opencode or Claude Code.
    """
    options = RunOptions.parse(endpoint=url, **flags)
    access, api, notes = Access(options), APIS[api_name] if api_name else None, list[str]()
    request = request_in(file, api, number, start_servers, notes.append)
    body = request.api.capped(request.body | ({"model": options.model} if options.model else {}), OUTPUT_CAP)
    replayer = Replayer(access, request.api, request.headers, options.budget)
    doctor = Doctor(replayer, say)
    with stopping_on_signals():
        doctor.examine(*first_answer(replayer, access.bases, body, not options.model, notes.append))
    diagnosis = doctor.diagnosis
    diagnosis.notes[:0] = filter(None, [request.note, *notes])
    if not diagnosis.faults:
        diagnosis.notes += _why_it_may_not_show(request)
    faults = [
        write_up(fault, replayer, output.expanduser(), index, options.api_key_env)
        for index, fault in enumerate(diagnosis.faults, 1)
    ]
    if as_json:
        about = {
            "format": 1,
            "api": request.api.name,
            "requests": replayer.requests,
            "tokens": replayer.tokens,
        }
        click.echo(json.dumps(about | vars(diagnosis) | {"faults": [*map(dataclasses.asdict, faults)]}))
    else:
        for line in diagnosis_lines(diagnosis, faults):
            click.echo(one_line(line))
        click.echo(f"{counted(replayer.requests, 'request')}, {counted(replayer.tokens, 'token')}")
    if faults:
        raise SystemExit(ExitCode.SERVER_FAILED)
    raise SystemExit(ExitCode.OK if diagnosis.served else ExitCode.COULD_NOT_JUDGE)


def _why_it_may_not_show(request: GivenRequest) -> list[str]:
    notes = []
    if request.saved_faults:
        notes.append(
            f"The saved answer showed {', '.join(request.saved_faults)}. That failure did not repeat."
        )
    if (asked := request.api.read_constraints(request.body).max_tokens or 0) > OUTPUT_CAP:
        notes.append(
            f"The output limit was lowered from {asked:,} to {OUTPUT_CAP:,} tokens. "
            "A failure that needs more does not show here; `conformance proxy` would see it."
        )
    return notes
