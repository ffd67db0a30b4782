"""Runs uv, which finds, installs and compiles Python packages, and says why it failed."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import uv

from conformance.core.cache import Progress
from conformance.core.errors import LaunchError
from conformance.core.text import log_text
from conformance.servers.process import Process

_NINJA_STEP = re.compile(r"\[(\d+)/(\d+)\] ")
# CMake gives its reason last, and starts its next message with two dashes.
_BUILD_ERROR = re.compile(
    r"^.*CMake Error.*(?:\n(?!(?:DEBUG )?-- ).*){0,20}|^.*(?:\S error: |nvcc fatal).*(?:\n.*){0,6}",
    re.MULTILINE,
)
_SECONDS_BETWEEN_REPORTS = 20


def run_uv(
    arguments: Sequence[str],
    log: Path,
    doing: str,
    progress: Progress,
    env: Mapping[str, str] | None = None,
    hints: Mapping[str, str] | None = None,
) -> None:
    """`hints` maps words of uv's errors to the advice that ends such an error."""
    log.unlink(missing_ok=True)
    started, step = time.monotonic(), ""
    # In the log's folder, uv does not pick up the settings of whatever project the user stands in.
    with Process([uv.find_uv_bin(), *arguments], log, {**os.environ, **(env or {})}, log.parent) as process:
        while (status := process.wait(_SECONDS_BETWEEN_REPORTS)) is None:
            if steps := _NINJA_STEP.findall(process.tail(200)):
                step = "step {} of {}, ".format(*steps[-1])
            progress(f"{doing}: {step}{time.monotonic() - started:.0f} s")
        if status:
            cause = first_build_error(log) or process.tail()
            advice = [hint for words, hint in (hints or {}).items() if words in cause]
            raise LaunchError("\n".join([f"{doing} failed; from {log}:", cause, *advice]))


def first_build_error(log: Path) -> str | None:
    """Finds the first error of CMake or a compiler, because the end of the log holds only warnings."""
    found = _BUILD_ERROR.search(log.read_text(errors="replace"))
    if not found:
        return None
    lines = (line.removeprefix("DEBUG").strip()[-200:] for line in log_text(found[0]).split("\n"))
    return "\n".join(filter(None, lines))
