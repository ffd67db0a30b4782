"""Runs pytest so that nothing in the current folder changes the run."""

import os
from collections.abc import Sequence
from pathlib import Path

import pytest

from conformance.core.paths import pytest_cache

ISOLATED = (
    "--noconftest",
    "--disable-plugin-autoload",
    "-p",
    "xdist.plugin",
    "-p",
    "llm_conformance_pytest",
    "--assert=plain",
)


def run_pytest(words: Sequence[str]) -> int:
    here = [f"--config-file={os.devnull}", f"--rootdir={Path.cwd()}", "-o", f"cache_dir={pytest_cache()}"]
    return pytest.main([*here, *ISOLATED, "-rN", "--tb=no", *words])
