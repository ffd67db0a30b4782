"""`conformance run`. It calls the engine itself, and hands over to pytest only for pytest's own options."""

import argparse
import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import click

from conformance.cli.help import Command
from conformance.core.errors import InputError
from conformance.core.options import KEY_ADVICE, OPTIONS, PREFIX, RunOptions, argparse_settings, flag_of

# These options of pytest take a value, which must not be mistaken for the URL.
_PYTEST_VALUES = (
    *("-k", "-m", "-n", "-p", "-o", "-r", "-W", "--junitxml", "--junit-xml", "--maxfail", "--tb"),
    *("--deselect", "--dist", "--numprocesses", "--durations", "--color", "--basetemp", "--tx"),
)
_KEY_FLAG = re.compile(r"--[a-z_-]{0,20}(key|token|secret|auth|authorization|password|bearer)|-H", re.I)


class _Run(Command):
    """argparse reads the options, since it can leave pytest's alone. So click knows them only for the help."""

    def option_rows(self, ctx: click.Context) -> Iterator[tuple[str | None, tuple[str, str]]]:
        from conformance.core.clients.profiles import with_verdicts

        yield "verbose", ("-v", "list each case as it ends, and show every fault in full")
        yield "help", ("-h, --help", "show this message and exit")
        for name, option in OPTIONS.items():
            values = f": {', '.join(with_verdicts())}" if name == "for_" else ""
            yield name, (f"{flag_of(name)} {option.metavar or ''}".strip(), option.help + values)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", "[URL]"]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("url", nargs="?")
    parser.add_argument("-h", "--help", action="store_true")
    for name in OPTIONS:
        parser.add_argument(flag_of(name), **argparse_settings(name))
    for flag in _PYTEST_VALUES:
        with_flag = partial(lambda *words: words, flag)
        parser.add_argument(flag, dest="for_pytest", action="append", type=with_flag, help=argparse.SUPPRESS)
    return parser


@click.command("run", cls=_Run, context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run the cases on a server, and say which clients work on it, why not, and what to do next.

    URL is the same as --endpoint. With neither it nor --runner, the suite's own reference server is built and judged.
    pytest's own options work too: -n, -k, -m, -x, --lf, --junitxml.
    """
    try:
        given, unknown = parser().parse_known_args(arguments)
    except argparse.ArgumentError as error:
        raise click.UsageError(str(error)) from None
    if given.help:
        click.echo(click.get_current_context().get_help())
        return
    # This comes before the URL is looked at, since the word after such a flag would be taken for it.
    if guessed := [flag for word in unknown if _KEY_FLAG.fullmatch(flag := word.partition("=")[0])]:
        raise InputError(f"there is no option {guessed[0]}; {KEY_ADVICE}")
    values = {name: getattr(given, PREFIX + name) for name in OPTIONS}
    if given.url is not None and values["endpoint"] is not None:
        raise click.UsageError("give the URL once: as an argument, or with --endpoint")
    options = RunOptions.parse(**values | ({} if given.url is None else {"endpoint": given.url}))
    # Each way imports much that the other does not need.
    if unknown or given.for_pytest or os.environ.get("PYTEST_ADDOPTS"):
        from conformance.cli.pytest_adapter.flags import run_pytest

        raise SystemExit(
            run_pytest([*chain(*options.as_words().values(), *given.for_pytest or ()), *unknown])
        )
    from conformance.cli.terminal.run import run_in_terminal
    from conformance.engine.plan import make_plans

    raise SystemExit(run_in_terminal(make_plans(options)))
