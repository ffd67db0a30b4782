"""`conformance doctor`."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from conformance.apis.common.api import Api
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.cli.terminal.flags import ACCESS, run_options
from conformance.cli.terminal.given_request import request_in, request_options, what_was_read
from conformance.core.clients.profiles import labels
from conformance.core.errors import ExitCode
from conformance.core.options import RunOptions
from conformance.core.outputs import keep_new_files_private
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, one_line, say
from conformance.engine.access import Access
from conformance.tools.doctor.diagnosis import Diagnosis, Doctor
from conformance.tools.doctor.first_contact import first_answer
from conformance.tools.doctor.preparing import note_on_the_limit, without_hosted_tools
from conformance.tools.doctor.replay import Replayer
from conformance.tools.doctor.write_up import WriteUp, write_up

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
    **flags: Any,
) -> None:
    """Find what in FILE makes the server at URL fail. Exits with 1 if it found a fault.

    FILE is a request's body, a HAR file, a curl command, a log that holds one, a proxy's folder,
    a list of tools, or the MCP configuration of an agent or an editor.
    """
    options = RunOptions.parse(endpoint=url, **flags)
    access = Access(options)
    with stopping_on_signals():
        request = request_in(file, api, number, start_servers)
        notes = list(request.notes)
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
        _print([*diagnosis.notes, *_lines(diagnosis, faults)])
        click.echo(f"{counted(replayer.requests, 'request')}, {counted(replayer.tokens, 'token')}")
    if faults:
        raise SystemExit(ExitCode.SERVER_FAILED)
    raise SystemExit(ExitCode.OK if diagnosis.successes else ExitCode.COULD_NOT_JUDGE)


def _print(lines: list[str]) -> None:
    for line in lines:
        click.echo(one_line(line))


def _lines(diagnosis: Diagnosis, faults: Sequence[WriteUp]) -> Iterator[str]:
    """The caller still has to make each line printable."""
    for number, fault in enumerate(faults, 1):
        yield ""
        yield f"Fault {number}: {fault.rule}: {fault.message}"
        if fault.breaks:
            yield f"  It breaks {labels([*fault.breaks, *fault.releases])}."
        yield f"  {fault.cause}"
        yield from (f"  Try: {advice}" for advice in fault.advice)
        yield "  To see it:"
        yield f"    {fault.curl}"
        yield f"  A bug report, with your text masked: {fault.files['bug_report']}"
        yield f"  A case: {fault.files['case']}"
    if faults:
        yield ""
    elif diagnosis.successes:
        yield f"No fault: the request succeeded {counted(diagnosis.successes, 'time')}, and no answer broke a `must`."
    if diagnosis.succeeds_after_fix:
        yield "With each cause changed wherever it occurs, the server answers the request."
    if tools := diagnosis.succeeds_without_tools:
        names = ", ".join(f"`{name}`" for name in tools)
        yield f"Without the {'tool' if len(tools) == 1 else 'tools'} {names}, the request succeeds."
    if diagnosis.stopped:
        yield f"It stopped early: {diagnosis.stopped}."
