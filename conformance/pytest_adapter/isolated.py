"""pytest, set up so that nothing in the current folder changes the run."""

import os
from collections.abc import Sequence
from pathlib import Path

import pytest

from conformance.core.paths import pytest_cache


def run_pytest(words: Sequence[str]) -> int:
    isolated = [
        "-c",
        os.devnull,
        f"--rootdir={Path.cwd()}",
        "--noconftest",
        "-o",
        f"cache_dir={pytest_cache()}",
    ]
    plugins = ["--disable-plugin-autoload", "-p", "xdist.plugin", "-p", "conformance.plugin"]
    return pytest.main([*isolated, *plugins, "--assert=plain", "-rN", "--tb=no", *words])
