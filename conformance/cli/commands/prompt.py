"""`conformance prompt`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from conformance.apis.common.api import Api
from conformance.cli.help import Command
from conformance.cli.terminal.flags import ACCESS, SERVER, run_options
from conformance.cli.terminal.given_request import request_in, request_options, what_was_read
from conformance.core.errors import ExitCode
from conformance.core.mirror_reply import MIRROR_CUE
from conformance.core.options import RunOptions
from conformance.core.records.terms import Level
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, one_line, printable, say
from conformance.engine.plan import one_plan
from conformance.engine.selection import Selection
from conformance.reports.text import describe_finding, describe_target
from conformance.tools.doctor.preparing import without_hosted_tools
from conformance.tools.prompt import ShownPrompt, show_prompt


@click.command("prompt", cls=Command)
@click.argument("arguments", nargs=-1, required=True, metavar="[URL] FILE")
@request_options
@run_options("endpoint", *SERVER, "upstream_port", *(name for name in ACCESS if name != "budget"))
def command(
    arguments: tuple[str, ...], number: int | None, api: Api | None, start_servers: bool, **given: Any
) -> None:
    """Show how the prompt that a server makes of your request differs from the chat template's rendering.

    FILE is anything that `conformance doctor` takes. The server at URL has to serve the scripted model; --runner
    starts one that does. Exits with 1 on a `must`.
    """
    *urls, file = arguments
    if len(urls := [*urls, *filter(None, [given["endpoint"]])]) > 1:
        raise click.UsageError("give one FILE, and at most one URL before it")
    plan = one_plan(RunOptions.parse(**given | {"endpoint": next(iter(urls), None)}), Selection())
    with stopping_on_signals():
        request = request_in(Path(file), api, number, start_servers)
        notes = list(request.notes)
        body = without_hosted_tools(request.body, notes.append)
        notes.append(f"It is sent to the scripted model unstreamed, with `{MIRROR_CUE}` added to its text.")
        for line in (what_was_read(request.api, request.body, "/v1"), *notes):
            click.echo(one_line(line))
        shown = show_prompt(plan, request.api, body, request.headers, say)
    click.echo("\n".join(_lines(shown)))
    if any(each.level is Level.MUST for each in shown.findings):
        raise SystemExit(ExitCode.SERVER_FAILED)
    raise SystemExit(ExitCode.OK if shown.prompt else ExitCode.COULD_NOT_JUDGE)


def _lines(shown: ShownPrompt) -> Iterator[str]:
    yield f"conformance: {describe_target(shown.target)}"
    if shown.diff:
        # The bar keeps a line of the prompt from passing for a CI runner's command.
        yield from ("", *(f"| {line}" for line in printable(shown.diff).split("\n")))
    for finding in shown.findings:
        yield from ("", describe_finding(finding, with_bytes=False))
    yield ""
    if shown.prompt is None:
        yield one_line(f"There is no prompt to compare: {shown.reason}.")
    elif shown.findings:
        yield f"The prompt differs from the template's rendering in {counted(len(shown.findings), 'way')}."
    elif shown.diff:
        yield "The prompt differs from the template's rendering only where a server may choose."
    else:
        yield "The prompt is the template's own rendering of the request."
