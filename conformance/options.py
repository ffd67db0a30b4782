"""The options of a run, shared by `pytest` and `conformance run`."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

PREFIX = "conformance_"


def _positive(kind: type[int] | type[float]) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if 0 < (value := kind(text)) < math.inf:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"needs a {'whole ' * (kind is int)}number above 0")

    return parse


def _path(text: str) -> str:
    # Text, because xdist sends the options to its workers.
    return str(Path(text).expanduser().absolute())


_MANY: dict[str, Any] = {"action": "append", "default": []}
_FLAG: dict[str, Any] = {"action": "store_true"}
_COUNT: dict[str, Any] = {"type": _positive(int)}
_AMOUNT: dict[str, Any] = {"type": _positive(float)}
_OPTIONS: list[tuple[str, str | None, str, dict[str, Any]]] = [
    ("--endpoint", "URL", "the server to judge, such as localhost:8080", {}),
    ("--model", "NAME", "the model to ask for; needed where the endpoint lists several", {}),
    ("--api-key-env", "VAR", "the environment variable that holds the key", {}),
    ("--header", "K:V", "a header for every request; its value reaches no output", _MANY),
    ("--runner", "NAME", "build, start and judge this server; a name or a TOML file", {}),
    ("--server-binary", "PATH", "the runner's program", {"type": _path}),
    ("--server-arg", "ARG", "one more argument for the runner's server, as --server-arg=ARG", _MANY),
    ("--dialect", "D", "the tool-call format of the runner's scripted model (default: hermes)", {}),
    ("--template", "FILE", "a chat template for the runner's scripted model", {"type": _path}),
    ("--gguf", "FILE", "a model for the runner, in place of the scripted one", {"type": _path}),
    ("--cases", "DIR", "a folder of cases, in place of the shipped ones", _MANY | {"type": _path}),
    ("--case", "ID", "run only this case, family or expansion", _MANY),
    ("--client", "NAME", "also have the real codex or opencode do a task; scripted model only", _MANY),
    ("--costly", None, "run costly cases on a real model too", _FLAG),
    ("--repeat", "N", "play each case N times, and report one that flips as flaky", _COUNT | {"default": 1}),
    ("--budget", "TOKENS", "stop once this many tokens are used", _COUNT),
    ("--report", "DIR", "write results.json and the exchanges here", {"type": _path}),
    ("--target-name", "NAME", "the server's name in the results", {}),
    ("--target-version", "VERSION", "the server's version in the results", {}),
    ("--baseline", "FILE", "known failures; only a change from them fails the run", {"type": _path}),
    ("--update-baseline", None, "write this run's failures to the baseline, keeping its reasons", _FLAG),
    ("--snapshots", "DIR", "hold the server to snapshots of your own; see --snapshot-update", {"type": _path}),
    ("--stall-timeout", "SECONDS", "the longest silence (default: 120)", _AMOUNT | {"default": 120}),
    ("--request-timeout", "SECONDS", "the longest request (default: 600)", _AMOUNT | {"default": 600}),
    ("--max-body", "MIB", "the largest answer (default: 32)", _AMOUNT | {"default": 32}),
    ("--max-wait", "SECONDS", "the longest wait on a rate limit (default: 120)", _AMOUNT | {"default": 120}),
]  # fmt: skip


def add_options(add: Callable[..., object]) -> None:
    for flag, metavar, help_text, more in _OPTIONS:
        named = {"metavar": metavar} if metavar else {}
        add(flag, dest=PREFIX + flag[2:].replace("-", "_"), help=help_text, **named, **more)
