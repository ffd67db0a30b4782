"""The options of a run, typed and checked against each other."""

import functools
import shlex
import urllib.request
from pathlib import Path
from typing import Self

import pytest
from pydantic import BaseModel, Field

from conformance.catalog import Case
from conformance.errors import InputError
from conformance.files import MIB
from conformance.options import PREFIX
from conformance.wire.address import parse_address
from conformance.wire.client import Endpoint, Limits
from conformance.wire.secrets import gather_secrets

_RUNNER_ONLY = ("server_binary", "server_arg", "template", "gguf")
_TO_START = ("runner", "server_binary", "dialect", "template", "gguf", "cases")


class RunConfig(BaseModel):
    endpoint: str | None = Field(repr=False)
    model: str | None
    api_key_env: str | None
    header: list[str] = Field(repr=False)
    runner: str | None
    server_binary: Path | None
    server_arg: list[str]
    dialect: str | None
    template: Path | None
    gguf: Path | None
    cases: list[Path]
    case: list[str]
    client: list[str]
    costly: bool
    repeat: int
    budget: int | None
    report: Path | None
    target_name: str | None
    target_version: str | None
    baseline: Path | None
    update_baseline: bool
    snapshots: Path | None
    stall_timeout: float
    request_timeout: float
    max_body: float
    max_wait: float

    @classmethod
    def of(cls, config: pytest.Config) -> Self:
        run = cls(**{name: getattr(config.option, PREFIX + name) for name in cls.model_fields})
        if run.endpoint is not None and run.runner is not None:
            raise InputError("give an endpoint or --runner, not both")
        for name in _RUNNER_ONLY:
            if run.runner is None and getattr(run, name):
                raise InputError(f"{_flag(name)} needs --runner; an endpoint already has its model")
        if run.gguf and run.template:
            raise InputError("--template is for the scripted model, and cannot go with --gguf")
        if run.update_baseline and not run.baseline:
            raise InputError("--update-baseline needs --baseline FILE")
        return run

    def applies(self, case: Case) -> bool:
        """A real client's task belongs to a run only when `--client` names it."""
        driver = case.spec.driver
        return driver is None or any(names_driver(name, driver) for name in self.client)

    @functools.cached_property
    def uses_proxies(self) -> bool:
        return self.runner is None and bool(urllib.request.getproxies())

    def reach(self, url: str) -> Endpoint:
        secrets = gather_secrets(parse_address(self.endpoint or url), self.api_key_env, self.header)
        limits = Limits(self.stall_timeout, self.request_timeout, int(self.max_body * MIB), self.max_wait)
        return Endpoint(url, secrets, limits, use_proxies=self.uses_proxies)

    def rerun_command(self, url: str, model: str) -> str:
        """Runs the same target again. A header's value is left for the user to fill in."""
        target = [url, f"--model={model}"] if self.endpoint else []
        headers = [f"--header={header.partition(':')[0]}:…" for header in self.header]
        words = self._words(*_TO_START, "server_arg", "api_key_env", "snapshots", "client", "costly")
        return shlex.join(["conformance", "run", *target, *words, *headers])

    def serve_command(self, port: int | None) -> str | None:
        """Brings a runner's server back where the curl line expects it."""
        return (
            shlex.join(["conformance", "serve", *self._words(*_TO_START), f"--port={port}"])
            if self.runner
            else None
        )

    def _words(self, *names: str) -> list[str]:
        words = []
        for name in names:
            given = getattr(self, name)
            for value in given if isinstance(given, list) else [given] if given else []:
                words.append(_flag(name) if value is True else f"{_flag(name)}={value}")
        return words


def names_driver(name: str, driver: str) -> bool:
    """`codex` names every version, and `codex@0.144.1` that one."""
    return name.lower() in (driver, driver.partition("@")[0])


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
