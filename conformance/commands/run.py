"""`conformance run`: pytest, set up so that nothing in the current folder changes the run."""

import argparse
import atexit
import gc
import hashlib
import os
from pathlib import Path

import click

from conformance.options import add_options
from conformance.paths import cache_dir

# pytest's own options that take a value, which must not be mistaken for the URL.
_PYTEST_VALUES = (
    *("-k", "-m", "-n", "-p", "-o", "-r", "-W", "--junitxml", "--junit-xml", "--maxfail", "--tb"),
    *("--deselect", "--dist", "--numprocesses", "--durations", "--color", "--basetemp"),
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="conformance run",
        description="Judge a server. With neither a URL nor --runner, build and judge the reference.",
        epilog="pytest's own options work too: -n, -k, -m, -x, --lf, --junitxml, --snapshot-update.",
        allow_abbrev=False,
        exit_on_error=False,
    )
    parser.add_argument("url", nargs="?", metavar="URL", help="the same as --endpoint")
    add_options(parser.add_argument)
    for flag in _PYTEST_VALUES:
        parser.add_argument(flag, help=argparse.SUPPRESS)
    return parser


@click.command("run", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Judge a server: an endpoint, a runner's, or the reference."""
    try:
        given, _ = _parser().parse_known_args(arguments)
    except argparse.ArgumentError as error:
        raise click.UsageError(str(error)) from None
    words = list(arguments)
    if given.url is not None:
        if given.conformance_endpoint is not None:
            raise click.UsageError("give the URL once: as an argument, or with --endpoint")
        words[words.index(given.url)] = f"--endpoint={given.url}"
    elif given.conformance_endpoint is None and given.conformance_runner is None:
        words.append("--runner=reference-cpu")

    import pytest

    here = Path.cwd()
    last_failed = cache_dir() / "pytest" / hashlib.sha256(os.fsencode(here)).hexdigest()[:12]
    isolated = ["-c", os.devnull, f"--rootdir={here}", "--noconftest", "-o", f"cache_dir={last_failed}"]
    plugins = ["--disable-plugin-autoload", "-p", "xdist.plugin", "-p", "syrupy", "-p", "conformance.plugin"]
    # pytest's unraisableexception plugin, and then Python itself, would end a run with sweeps of the whole heap.
    plugins += ["-p", "no:unraisableexception"]
    atexit.register(gc.freeze)
    raise SystemExit(pytest.main([*isolated, *plugins, "--assert=plain", "-rN", *words]))
