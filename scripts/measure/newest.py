"""Asks a client's registry for its newest release."""

import dataclasses
import re
import subprocess
import sys
from collections.abc import Sequence

import uv

from conformance.core.errors import LaunchError
from conformance.engine.real_clients.install import Release

NEWEST = "newest"
SECONDS = 300


def newest_release(pinned: Release) -> Release:
    drive = pinned.drive
    packages = [drive.package, *drive.companions]
    version, *others = _on_npm(packages) if drive.registry == "npm" else _on_pypi(packages)
    companions = dict(zip(drive.companions, others, strict=True))
    return dataclasses.replace(
        pinned, version=version, drive=drive.model_copy(update={"companions": companions})
    )


def _on_npm(packages: Sequence[str]) -> list[str]:
    return [_output(["npm", "view", package, "version"]).strip() for package in packages]


def _on_pypi(packages: Sequence[str]) -> list[str]:
    """The newest versions that go together."""
    options = [
        "--no-config",
        "--no-annotate",
        "--no-header",
        "--only-binary",
        ":all:",
        "--python",
        sys.executable,
    ]
    pins = _output([uv.find_uv_bin(), "pip", "compile", *options, "-"], "\n".join(packages))
    versions = dict(re.findall(r"^([\w.-]+)==(\S+)", pins, re.M))
    return [versions[re.sub(r"[-_.]+", "-", package.partition("[")[0]).lower()] for package in packages]


def _output(command: list[str], given: str = "") -> str:
    try:
        return subprocess.run(
            command, input=given, capture_output=True, text=True, timeout=SECONDS, check=True
        ).stdout
    except subprocess.CalledProcessError as error:
        raise LaunchError(f"the newest release cannot be looked up: {error.stderr.strip()[-500:]}") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise LaunchError(f"the newest release cannot be looked up: {error}") from None
