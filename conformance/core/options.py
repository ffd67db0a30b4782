"""The options of a run, defined once for `run_suite`, `conformance run` and `pytest`."""

import argparse
import dataclasses
import datetime
import difflib
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from conformance.core.errors import InputError

PREFIX = "conformance_"
KEY_ADVICE = (
    "a key is never given on the command line; put it in a variable, and name that with --api-key-env"
)
DEFAULT_RUNNER = "reference-cpu"
ALL_CLIENTS = "all"
_RUNNER_ONLY = ("server_binary", "server_arg", "gguf")


def _above_zero(kind: type[int] | type[float], what: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if 0 < (value := kind(text)) < math.inf:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"needs {what} above 0")

    return parse


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("needs a port, from 1 to 65535")
    return int(text)


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()


def program_path(text: str) -> Path:
    """A bare word that names no file stays as it is, since it may be a version."""
    return Path(text) if "/" not in text and not _path(text).exists() else _path(text)


def _word(text: str) -> str:
    return text.strip().lower()


def _mode(text: str) -> str:
    if _word(text) not in ("scripted", "any-model"):
        raise argparse.ArgumentTypeError("needs scripted or any-model")
    return _word(text)


def _date(text: str) -> str:
    try:
        return datetime.date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError("needs a date, as YYYY-MM-DD") from None


_count, _amount = _above_zero(int, "a whole number"), _above_zero(float, "a number")


@dataclass(frozen=True)
class _Option:
    metavar: str | None
    """A switch has none."""
    help: str
    parse: Callable[[str], Any]
    many: bool


def _one(metavar: str, help_text: str, parse: Callable[[str], Any] = str, default: Any = None) -> Any:
    help_text += f" (default: {default})" if default else ""
    return dataclasses.field(
        default=default, metadata={"option": _Option(metavar, help_text, parse, many=False)}
    )


def _many(metavar: str, help_text: str, parse: Callable[[str], Any] = str) -> Any:
    return dataclasses.field(default=(), metadata={"option": _Option(metavar, help_text, parse, many=True)})


def _switch(help_text: str) -> Any:
    return dataclasses.field(default=False, metadata={"option": _Option(None, help_text, bool, many=False)})


# These have no repr, because the endpoint, the headers and the server's arguments can hold secrets.
@dataclass(frozen=True, repr=False)
class Settings:
    """The options that are plain values once parsed. A plan takes them over as they are."""

    model: str | None = _one("NAME", "the model to ask for; needed where the endpoint lists several")
    api_key_env: str | None = _one("VAR", "the environment variable that holds the key")
    api_key_header: str | None = _one("NAME", "send the key in this header, such as Azure's api-key")
    header: tuple[str, ...] = _many("K:V", "a header for every request; its value reaches no output")
    upstream_port: int | None = _one(
        "N", "the endpoint is a gateway: start its upstream on this loopback port", _port
    )
    server_binary: Path | None = _one(
        "PATH", "the runner's program, or the version of an installed one", program_path
    )
    server_arg: tuple[str, ...] = _many(
        "ARG", "one more argument for the runner's server, as --server-arg=ARG"
    )
    gguf: Path | None = _one("FILE", "a model for the runner, in place of the scripted one", _path)
    api: tuple[str, ...] = _many("NAME", "run only this API, and fail if the server lacks it", _word)
    for_: tuple[str, ...] = _many(
        "CLIENT", "run only what decides the verdict of `all` clients, or of one", _word
    )
    mode: str | None = _one("MODE", "stop unless the server is in this mode: scripted or any-model", _mode)
    client: tuple[str, ...] = _many(
        "NAME", "also have the real codex, opencode or claude-code do a task; scripted model only"
    )
    unconfined: bool = _switch(
        "agree to start a server that listens on every interface, or a real client, where it cannot be confined"
    )
    costly: bool = _switch("run costly cases on a real model too")
    stored: bool = _switch("also send each Responses case of several turns by previous_response_id")
    repeat: int = _one("N", "run each case N times, and report one that flips as flaky", _count, 1)
    budget: int | None = _one("TOKENS", "stop once this many tokens are used", _count)
    report: Path | None = _one("DIR", "write results.json and the exchanges here", _path)
    target_name: str | None = _one("NAME", "the server's name in the results")
    target_version: str | None = _one("VERSION", "the server's version in the results")
    target_released: str | None = _one("DATE", "when that version was released, as YYYY-MM-DD", _date)
    baseline: Path | None = _one("FILE", "known failures; only a change from them fails the run", _path)
    update_baseline: bool = _switch("write this run's failures to the baseline, keeping its reasons")
    regressions_only: bool = _switch("fail only on what got worse; a missing baseline is written")
    snapshots: Path | None = _one(
        "DIR", "hold the server to snapshots of your own; see --snapshot-update", _path
    )
    snapshot_update: bool = _switch("write the snapshots, in place of comparing with them")
    stall_timeout: float = _one("SECONDS", "the longest silence", _amount, 120)
    request_timeout: float = _one("SECONDS", "the longest request", _amount, 600)
    max_body: float = _one("MIB", "the largest answer", _amount, 32)
    max_wait: float = _one("SECONDS", "the longest wait on a rate limit", _amount, 120)


@dataclass(frozen=True, repr=False)
class RunOptions(Settings):
    """Adds the options that name something to look up. `conformance.engine.plan` resolves them, once."""

    endpoint: str | None = _one("URL", "the server to judge, such as localhost:8080")
    runner: str | None = _one("NAME", "build, start and judge this server; a name or a TOML file")
    dialect: tuple[str, ...] = _many(
        "D", "the model's tool-call format: a name, FILE.toml or all (default: hermes)"
    )
    template: tuple[Path, ...] = _many(
        "FILE", "derive the format from this chat template, GGUF file or Hugging Face folder", _path
    )
    cases: tuple[Path, ...] = _many("DIR", "a folder of cases, in place of the shipped ones", _path)
    client_file: tuple[Path, ...] = _many("FILE", "a client of your own, to give a verdict on", _path)
    case: tuple[str, ...] = _many("ID", "run only this case, family or variant; * stands for any text")

    @classmethod
    def parse(cls, **given: Any) -> Self:
        """Checks each value as the command line does. None stands for an option that is not given."""
        if given.get("upstream_port") is not None and not (given.get("endpoint") or given.get("runner")):
            raise InputError("--upstream-port needs the gateway's URL")
        if "for" in given:
            given["for_"] = given.pop("for")
        values = {name: _parse(name, value) for name, value in given.items()}
        if values.get("endpoint") is None and values.get("runner") is None:
            values["runner"] = DEFAULT_RUNNER
        options = cls(**{name: value for name, value in values.items() if value is not None})
        options._check_together()
        return options

    def as_words(self) -> dict[str, list[str]]:
        """Gives each option as a command line would have it. An option that has its default has no words."""
        words = {}
        for name, option in OPTIONS.items():
            given = getattr(self, name)
            values = given if option.many else [given] * (given != getattr(RunOptions, name))
            words[name] = [f"{flag_of(name)}={each}" if option.metavar else flag_of(name) for each in values]
        return words

    def _check_together(self) -> None:
        if self.endpoint is not None and self.runner is not None:
            raise InputError("give an endpoint or --runner, not both")
        for name in _RUNNER_ONLY:
            if self.runner is None and getattr(self, name):
                raise InputError(f"{flag_of(name)} needs --runner; an endpoint already has its model")
        if len(self.template) > 1:
            raise InputError(
                "give one --template; for several, save each with `conformance dialect`, and repeat --dialect"
            )
        if self.gguf and self.template:
            raise InputError("--template is for the scripted model, and cannot go with --gguf")
        if self.api_key_header and not self.api_key_env:
            raise InputError("--api-key-header needs --api-key-env VAR")
        for name in ("update_baseline", "regressions_only"):
            if getattr(self, name) and not self.baseline:
                raise InputError(f"{flag_of(name)} needs --baseline FILE")


# The help starts with the options that name the server and the cases.
_FIELDS = sorted(dataclasses.fields(RunOptions), key=lambda each: hasattr(Settings, each.name))
OPTIONS: dict[str, _Option] = {each.name: each.metadata["option"] for each in _FIELDS}


def flag_of(name: str) -> str:
    return f"--{name.rstrip('_').replace('_', '-')}"


def argparse_settings(name: str) -> dict[str, Any]:
    """Values stay text until `RunOptions.parse`, because xdist sends them to its workers."""
    option = OPTIONS[name]
    settings: dict[str, Any] = {"dest": PREFIX + name, "help": option.help}
    if option.metavar is None:
        return settings | {"action": "store_true"}
    return settings | {"metavar": option.metavar, "action": "append" if option.many else "store"}


def _parse(name: str, value: Any) -> Any:
    if name not in OPTIONS:
        close = difflib.get_close_matches(name, OPTIONS, 1)
        raise InputError(f"no option is named {name}" + (f"; did you mean {close[0]}?" if close else ""))
    option = OPTIONS[name]
    if value is None:
        return None
    try:
        if option.metavar is None:
            if not isinstance(value, bool):
                raise argparse.ArgumentTypeError("needs True or False")
            return value
        if not option.many:
            return option.parse(_as_text(value))
        values = value if isinstance(value, list | tuple | set | frozenset) else [value]
        return tuple(option.parse(_as_text(each)) for each in values)
    except argparse.ArgumentTypeError as error:
        raise InputError(f"argument {flag_of(name)}: {error}") from None


def _as_text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | os.PathLike):
        raise argparse.ArgumentTypeError(f"needs text, a number or a path, not {type(value).__name__}")
    if "\0" in (text := str(value)):
        raise argparse.ArgumentTypeError("holds a NUL character")
    return text
