"""`conformance serve`: keep a runner's server up, to try by hand or with a client."""

import contextlib
import signal
import tempfile
from pathlib import Path

import click

from conformance.launch import Launch, Supervisor, Watch, load_runner

_PATH = click.Path(path_type=Path)


@click.command("serve")
@click.option(
    "--runner", default="reference-cpu", show_default=True, help="A runner's name, or a .toml file."
)
@click.option("--dialect", default="hermes", show_default=True, help="The format of the model's tool calls.")
@click.option("--template", type=_PATH, help="A chat template for the scripted model.")
@click.option("--cases", type=_PATH, multiple=True, help="A folder of cases for the scripted model.")
@click.option("--gguf", type=_PATH, help="Serve this model in place of the scripted one.")
@click.option("--server-binary", type=_PATH, help="The runner's program, if it is not on PATH.")
@click.option(
    "--port", type=click.IntRange(0, 65535), required=True, help="On 127.0.0.1; 0 picks a free one."
)
def command(
    runner: str,
    dialect: str,
    template: Path | None,
    cases: tuple[Path, ...],
    gguf: Path | None,
    server_binary: Path | None,
    port: int,
) -> None:
    """Start a server, print its URL, and keep it up until Ctrl-C."""
    if gguf and (template or cases):
        raise click.UsageError(
            "--template and --cases shape the scripted model, so they cannot go with --gguf"
        )
    chosen = load_runner(runner)
    launch = Launch(chosen, gguf or _scripted_model(cases, dialect, template), dialect, server_binary, port)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        tempfile.TemporaryDirectory(prefix="conformance-") as folder,
        Supervisor(launch, Path(folder), _say) as supervisor,
    ):
        server = supervisor.start()
        _say(f"serving the model {server.model!r} until Ctrl-C; log: {folder}/server.log")
        watch = Watch(Path(folder))
        while True:
            click.echo(server.url)
            _say(watch.death(server.generation, grace=float("inf")) or "")
            server = watch.current()


def _scripted_model(cases: tuple[Path, ...], dialect: str, template: Path | None) -> Path:
    from conformance.catalog import load_catalog
    from conformance.scripted import cached_model

    return cached_model(load_catalog(cases), dialect, template)


def _say(line: str) -> None:
    click.echo(line, err=True)
