"""The options of a run, for the commands that take some of them."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from conformance.core.options import OPTIONS, flag_of

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

MAX_COUNT = 100_000
FORMAT = ("dialect", "template")
SERVER = ("runner", "server_binary", "server_arg", "unconfined", *FORMAT)
ACCESS = (
    "model",
    "api_key_env",
    "api_key_header",
    "header",
    "stall_timeout",
    "request_timeout",
    "max_wait",
    "budget",
)


def together(*options: Decorator) -> Decorator:
    """Makes one decorator of several options. The help lists them in this order."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def run_options(*names: str) -> Decorator:
    """The command gets them as keywords for `RunOptions.parse`."""
    return together(*map(_run_option, names))


def _run_option(name: str) -> Decorator:
    option = OPTIONS[name]
    if option.metavar is None:
        return click.option(flag_of(name), name, help=option.help, is_flag=True)
    return click.option(flag_of(name), name, help=option.help, metavar=option.metavar, multiple=option.many)


seed_options = together(
    click.option(
        "--seed",
        type=click.IntRange(0, 2**63),
        default=1,
        help="the same seed gives the same cases (default: 1)",
    ),
    click.option(
        "--count", type=click.IntRange(1, MAX_COUNT), default=500, help="how many cases (default: 500)"
    ),
    click.option("-o", "--output", type=Path, metavar="DIR", required=True, help="the folder to write to"),
)
