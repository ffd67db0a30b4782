"""The cells of the nightly matrix. Run as a script, it prints the workflow's matrix.

Only the standard library is used, so that the workflow can plan before it installs anything.
"""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

_BUILT_IN = Path(__file__).parents[1] / "conformance" / "dialects" / "builtin"
MAIN_DIALECTS = ("hermes", "qwen-xml", "glm")
ALL_DIALECTS = tuple(sorted(path.stem for path in _BUILT_IN.glob("*.toml")))
SELF_HOSTED = ("cuda", "vulkan", "rocm", "sycl")
LINUX, MAC = ("ubuntu-24.04",), ("macos-15",)


@dataclass(frozen=True)
class Cell:
    target: str
    runner: str
    dialect: str
    runs_on: tuple[str, ...]
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.target}-{self.dialect}"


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
    *_backend("metal", "metal", MAC, MAIN_DIALECTS),
    *(cell for gpu in SELF_HOSTED for cell in _backend(gpu, gpu, ("self-hosted", gpu), MAIN_DIALECTS)),
    *(
        Cell(server, server, dialect, LINUX)
        for server in ("llama-server", "ollama")
        for dialect in MAIN_DIALECTS
    ),
]


def matrix(gpu_runners: str) -> list[dict[str, object]]:
    """A job for a label that no machine has would wait for a day, so those cells are left out."""
    labels = set(gpu_runners.lower().replace(",", " ").split())
    if unknown := labels - set(SELF_HOSTED):
        sys.exit(f"GPU_RUNNERS takes {', '.join(SELF_HOSTED)}, not {', '.join(sorted(unknown))}")
    return [
        {"name": cell.name, "runner": cell.runner, "runs-on": cell.runs_on}
        for cell in CELLS
        if "self-hosted" not in cell.runs_on or cell.runs_on[1] in labels
    ]


if __name__ == "__main__":
    print(f"cells={json.dumps(matrix(os.environ.get('GPU_RUNNERS', '')))}")
