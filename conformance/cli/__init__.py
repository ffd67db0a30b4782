"""The `conformance` command. Each subcommand is a module of conformance.cli.commands, imported when used."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from conformance import __version__
from conformance.cli import commands
from conformance.cli.help import JOBS, WIDTH, examples_of
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.text import printable


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        command.epilog = examples_of(cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for job, summaries in JOBS.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in summaries.items()])

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # The terminal may not be UTF-8.
        # Imports and the catalogue make many objects that last, and each collection would walk them all.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)  # Python's last collection of garbage would take a quarter of a short run.
        try:
            return super().invoke(ctx)
        except ConformanceError as error:
            click.echo(f"ERROR: {printable(str(error))}", err=True)
            ctx.exit(error.exit_code)
        except click.UsageError as error:
            error.exit_code = ExitCode.BAD_INPUT  # type: ignore[misc]
            raise
        except KeyboardInterrupt:
            ctx.exit(ExitCode.INTERRUPTED)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": WIDTH},
    epilog=examples_of(""),
)
@click.version_option(__version__)
def main() -> None:
    """Will coding agents work on this OpenAI-compatible server, and if not, which bytes are wrong?"""
