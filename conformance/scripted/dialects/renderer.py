"""Renders a chat template. Jinja's sandbox bounds neither time nor memory, so a user's runs in its own process."""

import contextlib
import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json
from conformance.core.text import one_line

MAX_SECONDS = 10
BUILT_IN = Path(__file__).parent / "builtin"


class TemplateRefusal(Exception):
    """The template raised on this conversation."""


@dataclass(frozen=True)
class Renderer:
    path: Path
    begin: str
    end: str
    ask: Callable[[str], Json]

    def render(self, messages: Sequence[Json], tools: Sequence[Json] | None, for_generation: bool) -> str:
        variables = {"messages": messages, "tools": tools or None, "add_generation_prompt": for_generation}
        return self.render_variables(variables | {"enable_thinking": True})

    def render_variables(self, variables: Json) -> str:
        return str(self._answer({"bos_token": self.begin, "eos_token": self.end} | variables)["text"])

    def variables(self) -> dict[str, list[Any]]:
        """Maps each variable that the template reads to the constants that it is compared with."""
        return dict(self._answer(None)["variables"])

    def _answer(self, request: Json | None) -> Json:
        answer = self.ask(json.dumps(request))
        if "line" in answer:
            raise InputError(
                f"{self.path}:{answer['line']}: not a Jinja template: {one_line(answer['error'])}"
            )
        if "limit" in answer:
            raise InputError(f"{self.path}: the template {answer['limit']} for one prompt")
        if "error" in answer:
            raise TemplateRefusal(one_line(answer["error"]))
        return answer


def built_in_renderer(path: Path, source: str, begin: str, end: str) -> Renderer:
    # Jinja is slow to import, and a run on an endpoint may render nothing.
    from conformance.scripted.dialects.environment import render

    return Renderer(path, begin, end, lambda request: render(source, request))


@contextlib.contextmanager
def open_renderer(path: Path, source: str, begin: str, end: str) -> Iterator[Renderer]:
    if path.parent == BUILT_IN:
        yield built_in_renderer(path, source, begin, end)
        return
    command = [sys.executable, "-P", str(Path(__file__).with_name("environment.py"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            print(json.dumps(source), file=process.stdin, flush=True)
            yield Renderer(path, begin, end, lambda request: _ask(process, request))
        finally:
            process.kill()


def _ask(process: subprocess.Popen[str], request: str) -> Json:
    assert process.stdout
    timer = threading.Timer(MAX_SECONDS, process.kill)
    timer.start()
    try:
        print(request, file=process.stdin, flush=True)
        line = process.stdout.readline()
    finally:
        timer.cancel()
    return json.loads(line) if line.endswith("\n") else {"limit": f"takes more than {MAX_SECONDS} seconds"}
