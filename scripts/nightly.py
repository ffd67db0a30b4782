"""The cells of the nightly matrix. Run as a module, it prints the workflow's matrix."""

import json
import os
import sys
from dataclasses import dataclass

from conformance.core.paths import CASES
from conformance.scripted.dialects.load import DIALECTS
from conformance.servers.runner import load_runner
from scripts.dialects_of import dialects_of
from scripts.github import NEWEST

ALL_DIALECTS = tuple(sorted(DIALECTS))
BACKEND_DIALECTS = ("hermes", "qwen-xml", "glm")
MAIN_DIALECTS = (*BACKEND_DIALECTS, "gemma4", "deepseek-v4")
# A hosted Mac's GPU is paravirtual, and leaves most operations to the CPU.
SELF_HOSTED = ("cuda", "vulkan", "rocm", "sycl", "metal")
LINUX = ("ubuntu-24.04",)
OLLAMA_RELEASE = "0.40.4"
SERVERS = {
    "llama-server": None,
    **dict.fromkeys(("ollama", "ollama-default", "ollama-jinja"), OLLAMA_RELEASE),
    **dict.fromkeys(("vllm", "mlx-lm", "litellm", "litellm-to-chat")),
}
"""The runners whose server a script can install, each with its pinned version if that is not the script's."""
DRIVEN_CLIENTS = tuple(sorted(path.stem.removesuffix("-shell") for path in CASES.glob("tasks/*-shell.yaml")))
_CLIENT_TASKS = ("--case=tasks", *(f"--client={name}" for name in DRIVEN_CLIENTS))
# Ollama reads much of a prompt that is too long, in silence.
_OLLAMA_OPTIONS = ("--stall-timeout=240",)


@dataclass(frozen=True)
class Cell:
    target: str
    runner: str
    dialect: str
    runs_on: tuple[str, ...]
    options: tuple[str, ...] = ()
    version: str | None = None
    """The server's version, or None for the one that `install_for` pins."""

    @property
    def name(self) -> str:
        return "-".join([self.target, *[NEWEST] * (self.version == NEWEST), self.dialect])

    @property
    def group(self) -> str:
        """The cells of one group wait for the same machines."""
        return self.runs_on[1] if "self-hosted" in self.runs_on else "hosted"

    @property
    def compiles(self) -> str:
        """Names what it would compile without a cache. It is empty if all is downloaded."""
        runner = load_runner(self.runner)
        if runner.uses("upstream"):
            return "reference-cpu"
        return self.runner if runner.build or (self.runner, self.version) == ("llama-server", None) else ""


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


def _dialects_of(name: str) -> list[str]:
    if load_runner(name).uses("upstream"):
        return ["qwen-xml"]  # A gateway never sees the dialect.
    return [each for each in dialects_of(name) if each in MAIN_DIALECTS]


CELLS = [
    *_backend("cpu", "cpu", LINUX, ALL_DIALECTS),
    *_backend("lavapipe", "vulkan", LINUX, BACKEND_DIALECTS, "-m=smoke or arithmetic", "--stall-timeout=600"),
    *(cell for gpu in SELF_HOSTED for cell in _backend(gpu, gpu, ("self-hosted", gpu), BACKEND_DIALECTS)),
    *(
        Cell(server, server, dialect, LINUX, _OLLAMA_OPTIONS if server.startswith("ollama") else (), version)
        for server, pinned in SERVERS.items()
        for dialect in _dialects_of(server)
        for version in (pinned, NEWEST)
    ),
    *(
        Cell(f"{server}-clients", server, "qwen-xml", LINUX, _CLIENT_TASKS, SERVERS.get(server))
        for server in ("reference-cpu", "llama-server", "ollama")
    ),
]


def matrix(gpu_runners: str) -> list[dict[str, object]]:
    """A job for a label that no machine has would wait for a day, so those cells are left out."""
    labels = set(gpu_runners.lower().replace(",", " ").split())
    if unknown := labels - set(SELF_HOSTED):
        sys.exit(f"GPU_RUNNERS takes {', '.join(SELF_HOSTED)}, not {', '.join(sorted(unknown))}")
    return [
        {"name": cell.name, "compiles": cell.compiles, "runs-on": cell.runs_on, "group": cell.group}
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
