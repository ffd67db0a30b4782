"""The options of a run, for the commands that take some of them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from conformance.core.options import OPTIONS, flag_of

Function = TypeVar("Function", bound=Callable[..., Any])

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


def run_options(*names: str) -> Callable[[Function], Function]:
    """The command gets them as keywords for `RunOptions.parse`."""

    def add_all(command: Function) -> Function:
        for name in reversed(names):
            option = OPTIONS[name]
            kind: dict[str, Any] = (
                {"metavar": option.metavar, "multiple": option.many} if option.metavar else {"is_flag": True}
            )
            command = click.option(flag_of(name), name, help=option.help, **kind)(command)
        return command

    return add_all


def seed_options(command: Function) -> Function:
    options = (
        click.option(
            "--seed",
            type=click.IntRange(0, 2**63),
            default=1,
            help="the same seed gives the same cases (default: 1)",
        ),
        click.option(
            "--count", type=click.IntRange(1, MAX_COUNT), default=500, help="how many cases (default: 500)"
        ),
        click.option(
            "-o", "--output", type=Path, metavar="DIR", required=True, help="the folder to write to"
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command
