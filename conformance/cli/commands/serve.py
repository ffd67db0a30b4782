"""`conformance serve`: keep a runner's server up, to try by hand or with a client."""

import contextlib
from typing import Any

import click

from conformance.catalog.load import load_catalog
from conformance.cli.help import Command
from conformance.cli.terminal.flags import SERVER, run_options
from conformance.core.options import RunOptions
from conformance.core.signals import stopping_on_signals
from conformance.core.text import say
from conformance.engine.launching import started
from conformance.engine.plan import one_plan
from conformance.engine.selection import Selection
from conformance.servers.state import Watch


@click.command("serve", cls=Command)
@run_options(*SERVER, "cases", "client_file", "gguf", "api_key_env")
@click.option(
    "--port", type=click.IntRange(0, 65535), required=True, help="On 127.0.0.1; 0 picks a free one."
)
def command(port: int, **given: Any) -> None:
    """Start a server, by default the reference; print its URL, and keep it up until Ctrl-C."""
    options = RunOptions.parse(**given)
    if options.gguf and options.cases:
        raise click.UsageError("--cases is for the scripted model, and cannot go with --gguf")
    catalog = [] if options.gguf else load_catalog(options.cases, options.client_file)
    plan = one_plan(options, Selection())
    if plan.runner and plan.runner_key and not plan.api_key_env:
        raise click.UsageError(
            f"{plan.runner.name} needs a key; put one in a variable, and give --api-key-env VAR"
        )
    with (
        contextlib.suppress(KeyboardInterrupt),
        stopping_on_signals(),
        started(plan, catalog, say, port) as (folder, server, _),
    ):
        assert server
        say(f"serving the model {server.model!r} until Ctrl-C; log: {folder}/server.log")
        watch = Watch(folder)
        while True:
            click.echo(server.url)
            say(watch.crash(server.generation, grace=float("inf")) or "")
            server = watch.current()
