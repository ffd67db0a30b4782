"""Installs conda-forge's builds of programs into the cache."""

import shutil
import subprocess
from pathlib import Path

from conformance.core.cache import make_once
from conformance.core.errors import LaunchError
from conformance.core.text import say


def install(prefix: Path, *packages: str) -> Path:
    """Make a conda environment at `prefix`, once."""

    def create() -> None:
        micromamba = shutil.which("micromamba")
        if not micromamba:
            raise LaunchError("micromamba is not on PATH; see https://mamba.readthedocs.io")
        say(f"installing {' '.join(packages)}")
        options = [
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
            str(prefix),
        ]
        done = subprocess.run([micromamba, "create", *options, *packages], capture_output=True, check=False)
        if done.returncode:
            raise LaunchError(
                f"micromamba could not install {' '.join(packages)}:\n{done.stderr.decode(errors='replace')}"
            )

    make_once(prefix, create, say)
    return prefix
