"""Writes a client's settings, starts it, and reads what it printed, all as its `drive` section says."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from conformance.core.errors import InputError
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import parse_object, same_json
from conformance.core.records.drive import PLACEHOLDER, Drive, Output
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.install import Installed
from conformance.servers.process import Process

# Clients shape their requests by the model's name, so they get a neutral one. The relay puts the real one in.
MODEL = "local-model"


@dataclass(frozen=True)
class Launch:
    installed: Installed
    folder: Path
    """The only one that the client may write to. It holds `home` and `workspace`."""
    api: str
    stream: bool
    base_url: str
    mcp_command: Sequence[str] = ()
    confine: bool = True

    @property
    def drive(self) -> Drive:
        return self.installed.release.drive

    def write_settings(self) -> None:
        (self.folder / "home").mkdir(exist_ok=True)
        files = _merged(self.drive.files, self.drive.mcp_files if self.mcp_command else {})
        for path, content in self._filled(files).items():
            if isinstance(content, dict):
                content = tomli_w.dumps(content) if path.endswith(".toml") else json.dumps(content)
            write_atomically(self.folder / "home" / path, content)

    def start(self, prompt: str) -> Process:
        """Starts the client on one task."""
        if self.drive.command:
            return self._start(self._filled(self.drive.command, prompt))
        write_atomically(self.folder / sandbox.INPUT, json.dumps(prompt) + "\n")
        return self.start_loop()

    def start_loop(self) -> Process:
        """Starts the loop program, which reads its tasks from the folder's INPUT."""
        installed, source = self.installed, self.installed.release.source / str(self.drive.loop)
        if not source.is_file():
            raise InputError(f"the loop program of {installed.release.label} is missing: {source}")
        # The copy's name hides no package, and Node.js looks for packages beside the program.
        loop = shutil.copyfile(source, self.folder / f"loop{source.suffix}")
        if not (packages := self.folder / "node_modules").is_symlink():
            packages.symlink_to(installed.folder / "node_modules")
        settings = {
            key: value for key, value in self._values().items() if key not in ("mcp_program", "mcp_arguments")
        }
        interpreter = installed.python if source.suffix == ".py" else [str(installed.node)]
        return self._start([*interpreter, str(loop), json.dumps(settings | {"stream": self.stream})])

    def shown(self) -> "Shown":
        """Reads what the client printed for its one task."""
        printed = (self.folder / sandbox.OUTPUT).read_text(encoding="utf-8", errors="replace")
        return read_output(printed, self.drive.answers, self.drive.errors)

    def _start(self, command: Sequence[str]) -> Process:
        node, variables = self.installed.node, self._filled(self.drive.variables)
        if node:
            variables = {"PATH": f"{node.parent}{os.pathsep}{os.defpath}"} | variables
        readable = [node, node.parents[1] / "lib"] if node else []
        return sandbox.start(
            command, variables, self.folder, self.folder / "workspace", readable, self.confine
        )

    def _values(self) -> dict[str, Any]:
        is_root = self.api in self.drive.api_roots
        return {
            "program": str(self.installed.program or ""),
            "node": str(self.installed.node or ""),
            "model": MODEL,
            "api": self.drive.api_names.get(self.api, self.api),
            "base_url": self.base_url.removesuffix("/v1") if is_root else self.base_url,
            "mcp_command": list(self.mcp_command),
            "mcp_program": next(iter(self.mcp_command), ""),
            "mcp_arguments": list(self.mcp_command[1:]),
        }

    def _filled(self, data: Any, prompt: str = "") -> Any:
        return _filled(data, self._values() | {"prompt": prompt})


def _filled(data: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(data, dict):
        return {_filled(key, values): _filled(inner, values) for key, inner in data.items()}
    if isinstance(data, list):
        return [_filled(inner, values) for inner in data]
    if not isinstance(data, str):
        return data
    if whole := PLACEHOLDER.fullmatch(data):
        return values[whole[1]]
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), data)


def _merged(base: Any, more: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(more, dict)):
        return more
    return base | {key: _merged(base.get(key), inner) for key, inner in more.items()}


@dataclass(frozen=True)
class Shown:
    """The last answer and the last error that a client printed."""

    answer: str | None
    error: str | None


def read_output(printed: str, answers: Output, errors: Sequence[Output]) -> Shown:
    lines = [event for line in printed.split("\n") if (event := parse_object(line))]

    def last(outputs: Sequence[Output]) -> str | None:
        texts = (text for line in reversed(lines) for each in outputs if (text := _text_in(line, each)))
        return next(texts, None)

    return Shown(last([answers]), last(errors))


def _text_in(line: dict[str, Any], output: Output) -> str:
    for path, wanted in output.where.items():
        if not any(same_json(found, wanted) for found in _values_at(line, path.split("."))):
            return ""
    return "".join(found for found in _values_at(line, output.at.split(".")) if isinstance(found, str))


def _values_at(value: Any, path: Sequence[str]) -> Iterator[Any]:
    if isinstance(value, list):
        for element in value:
            yield from _values_at(element, path)
    elif not path:
        yield value
    elif isinstance(value, dict) and path[0] in value:
        yield from _values_at(value[path[0]], path[1:])
