"""From a vendor's template to a model of the whole catalogue, beside the same from a built-in dialect."""

import os
import statistics
import sys
import tempfile
from collections.abc import Iterator
from unittest import mock

from scripts.benchmark import Row
from scripts.benchmark.harness import cost_of
from scripts.vendored_llama_cpp import vendored_source

ROUNDS = 3
TEMPLATES = ("Qwen3.5-4B", "google-gemma-4-31B-it", "MiniMax-M3")


def measure() -> Iterator[Row]:
    for name in TEMPLATES:
        template = vendored_source() / "models" / "templates" / f"{name}.jinja"
        rounds = [(_seconds(f"--template={template}"), _seconds("--dialect=qwen-xml")) for _ in range(ROUNDS)]
        derived, built_in = map(statistics.median, zip(*rounds, strict=True))
        times = f"{derived:.1f} s, against {built_in:.1f} s"
        yield Row(
            f"a model from the template of {name}, against `qwen-xml`", times, derived / built_in, 2, True
        )


def _seconds(option: str) -> float:
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, CONFORMANCE_CACHE=empty):
        return cost_of(
            sys.executable, "-m", "conformance", "model", option, f"--output={empty}/m.gguf"
        ).seconds
