"""`conformance serve`: keep a runner's server up, to try by hand or with a client."""

import contextlib
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from conformance.catalog.load import load_catalog
from conformance.cli.terminal.flags import SERVER, run_options
from conformance.core.options import RunOptions
from conformance.core.signals import stopping_on_signals
from conformance.core.text import say
from conformance.engine.launching import launch_of, upstream_of
from conformance.servers import Supervisor, Watch


@click.command("serve")
@run_options(*SERVER, "cases", "gguf", "api_key_env")
@click.option(
    "--port", type=click.IntRange(0, 65535), required=True, help="On 127.0.0.1; 0 picks a free one."
)
def command(port: int, **given: Any) -> None:
    """Start a server, by default the reference; print its URL, and keep it up until Ctrl-C."""
    options = RunOptions.parse(**given)
    if options.gguf and options.cases:
        raise click.UsageError("--cases is for the scripted model, and cannot go with --gguf")
    catalog = [] if options.gguf else load_catalog(options.cases)
    launch = launch_of(options, catalog, port)
    if launch.key and not options.api_key_env:
        raise click.UsageError(
            f"{launch.runner.name} needs a key; put one in a variable, and give --api-key-env VAR"
        )
    with (
        contextlib.suppress(KeyboardInterrupt),
        stopping_on_signals(),
        tempfile.TemporaryDirectory(prefix="conformance-") as folder,
        upstream_of(options, catalog, Path(folder), say) as upstream,
        Supervisor(replace(launch, upstream=f"{upstream}/v1"), Path(folder), say) as supervisor,
    ):
        server = supervisor.start()
        say(f"serving the model {server.model!r} until Ctrl-C; log: {folder}/server.log")
        watch = Watch(Path(folder))
        while True:
            click.echo(server.url)
            say(watch.crash(server.generation, grace=float("inf")) or "")
            server = watch.current()
