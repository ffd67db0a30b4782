"""The cells of the nightly matrix. Run as a script, it prints the workflow's matrix.

Only the standard library is used, so that the workflow can plan before it installs anything.
"""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

_BUILT_IN = Path(__file__).parents[1] / "conformance" / "scripted" / "dialects" / "builtin"
MAIN_DIALECTS = ("hermes", "qwen-xml", "glm")
ALL_DIALECTS = tuple(sorted(path.stem for path in _BUILT_IN.glob("*.toml")))
# A hosted Mac's GPU is paravirtual, and leaves most operations to the CPU.
SELF_HOSTED = ("cuda", "vulkan", "rocm", "sycl", "metal")
LINUX = ("ubuntu-24.04",)
NEWEST = "newest"
SERVERS = {
    "llama-server": MAIN_DIALECTS,
    "ollama": MAIN_DIALECTS,
    "vllm": MAIN_DIALECTS,
    "mlx-lm": MAIN_DIALECTS,
    "litellm": ("qwen-xml",),
    "litellm-to-chat": ("qwen-xml",),
}
_TASKS = Path(__file__).parents[1] / "cases" / "tasks"
DRIVEN_CLIENTS = tuple(sorted(path.stem.removesuffix("-shell") for path in _TASKS.glob("*-shell.yaml")))
_CLIENT_TASKS = ("--case=tasks", *(f"--client={name}" for name in DRIVEN_CLIENTS))


@dataclass(frozen=True)
class Cell:
    target: str
    runner: str
    dialect: str
    runs_on: tuple[str, ...]
    options: tuple[str, ...] = ()
    version: str | None = None
    """The server's version, or None for the pinned one."""

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.target, self.version, self.dialect]))

    @property
    def group(self) -> str:
        """The cells of one group wait for the same machines."""
        return self.runs_on[1] if "self-hosted" in self.runs_on else "hosted"


def _backend(
    name: str, runner: str, runs_on: tuple[str, ...], dialects: tuple[str, ...], *options: str
) -> list[Cell]:
    target, runner = f"reference-{name}", f"reference-{runner}"
    flash = [
        Cell(
            f"{target}-flash-{mode}",
            runner,
            "hermes",
            runs_on,
            (*options, "-m=arithmetic", f"--server-arg=--flash-attn={mode}"),
        )
        for mode in ("on", "off")
    ]
    return [*(Cell(target, runner, dialect, runs_on, options) for dialect in dialects), *flash]


CELLS = [
    *_backend("cpu", "cpu", LINUX, ALL_DIALECTS),
    *_backend("lavapipe", "vulkan", LINUX, MAIN_DIALECTS, "-m=smoke or arithmetic", "--stall-timeout=600"),
    *(cell for gpu in SELF_HOSTED for cell in _backend(gpu, gpu, ("self-hosted", gpu), MAIN_DIALECTS)),
    *(
        Cell(server, server, dialect, LINUX, version=version)
        for server, dialects in SERVERS.items()
        for dialect in dialects
        for version in (None, NEWEST)
    ),
    *(Cell("ollama-jinja", "ollama-jinja", dialect, LINUX, version=NEWEST) for dialect in MAIN_DIALECTS),
    *(
        Cell(f"{server}-clients", server, "qwen-xml", LINUX, _CLIENT_TASKS)
        for server in ("reference-cpu", "llama-server", "ollama")
    ),
]


def matrix(gpu_runners: str) -> list[dict[str, object]]:
    """A job for a label that no machine has would wait for a day, so those cells are left out."""
    labels = set(gpu_runners.lower().replace(",", " ").split())
    if unknown := labels - set(SELF_HOSTED):
        sys.exit(f"GPU_RUNNERS takes {', '.join(SELF_HOSTED)}, not {', '.join(sorted(unknown))}")
    return [
        {"name": cell.name, "runner": cell.runner, "runs-on": cell.runs_on, "group": cell.group}
        for cell in CELLS
        if cell.group in ("hosted", *labels)
    ]


def groups(gpu_runners: str) -> list[dict[str, object]]:
    """Each group publishes when its own cells end, so a machine that is offline delays no other's results."""
    cells = matrix(gpu_runners)
    names = dict.fromkeys(cell["group"] for cell in cells)
    return [{"name": name, "cells": [cell for cell in cells if cell["group"] == name]} for name in names]


if __name__ == "__main__":
    print(f"groups={json.dumps(groups(os.environ.get('GPU_RUNNERS', '')))}")
