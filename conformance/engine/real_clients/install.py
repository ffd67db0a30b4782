"""Installs a release of a client into a folder of its own in the cache. No script of a package is run."""

import os
import platform
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import uv

from conformance.core.cache import make_once
from conformance.core.errors import InputError, LaunchError
from conformance.core.paths import cache_dir
from conformance.core.records.client import ClientFile
from conformance.core.records.drive import PLACEHOLDER, Drive
from conformance.core.text import digest, say
from conformance.servers import conda
from conformance.servers.confinement import PYTHON
from conformance.servers.process import Process, output_of

INSTALL_SECONDS = 1200
NODE_FROM_CONDA = 24
_PROCESSORS = {"x86_64": "x64", "aarch64": "arm64"}


@dataclass(frozen=True)
class Release:
    client: str
    label: str
    version: str
    drive: Drive
    source: Path
    """The folder of the client's file."""

    @classmethod
    def of(cls, client: ClientFile, version: str) -> Self:
        if client.drive is None:
            raise InputError(f"{client.path} has no `drive`, so the client cannot be given a task")
        return cls(client.name, client.label, version, client.drive, client.path.parent)

    @property
    def title(self) -> str:
        return f"{self.label} {self.version}"


@dataclass(frozen=True)
class Installed:
    release: Release
    folder: Path
    program: Path | None = None
    node: Path | None = None

    @property
    def python(self) -> Sequence[str]:
        return (
            (str(self.folder / "venv/bin/python"), "-I") if self.release.drive.registry == "pypi" else PYTHON
        )


def clients_folder() -> Path:
    return cache_dir() / "clients"


def install(release: Release) -> Installed:
    drive, packages = release.drive, _packages(release)
    # A virtual environment leads to the Python that made it, and a sandbox shows only the running one.
    made_of = " ".join([*packages, PYTHON[0] if drive.registry == "pypi" else ""])
    folder = clients_folder() / f"{release.client}-{release.version}-{digest(made_of)}"
    node = _node(drive.node, release.title) if drive.node else None

    def program() -> Path | None:
        found = sorted(folder.glob(f"node_modules/{drive.program}")) if drive.program else [None]
        if not found:
            raise LaunchError(f"{release.title} has no {drive.program} in {folder / 'node_modules'}")
        return found[0]

    def make() -> None:
        if drive.registry == "npm" and not (shutil.which("node") and shutil.which("npm")):
            raise LaunchError(f"{release.title} is installed with npm; put Node.js and npm on PATH")
        say(f"installing {release.title} into {folder}")
        folder.mkdir()
        for command in (_with_npm if drive.registry == "npm" else _with_uv)(packages, folder):
            _run(command, folder, release.title)
        program()

    make_once(folder, make, say)
    return Installed(release, folder, program(), node)


def _packages(release: Release) -> list[str]:
    drive = release.drive
    at = "@" if drive.registry == "npm" else "=="
    main = f"{drive.package}{at}{release.version}"
    if drive.build:
        if (processor := _PROCESSORS.get(platform.machine())) is None:
            raise LaunchError(f"{release.title} is not built for {platform.machine()}")
        machine = {
            "version": release.version,
            "processor": processor,
            "baseline": "-baseline" if processor == "x64" else "",  # Bun's baseline build needs no AVX2.
            "libc": "" if platform.libc_ver()[0] == "glibc" else "-musl",
        }
        main = PLACEHOLDER.sub(lambda found: machine[found[1]], drive.build)
    return [main, *(f"{name}{at}{version}" for name, version in drive.companions.items())]


def _with_npm(packages: list[str], folder: Path) -> list[list[str]]:
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--prefix", str(folder)]
    return [["npm", "install", *flags, *packages]]


def _with_uv(packages: list[str], folder: Path) -> list[list[str]]:
    program, venv = uv.find_uv_bin(), str(folder / "venv")
    # In the sandbox the folder is read-only, so Python would compile each module at every start.
    flags = ["--python", venv, "--only-binary", ":all:", "--compile-bytecode"]
    return [
        [program, "venv", "--no-project", "--python", PYTHON[0], venv],
        [program, "pip", "install", *flags, *packages],
    ]


def _run(command: list[str], folder: Path, title: str) -> None:
    log = folder / "install.log"
    with Process(command, log, os.environ, folder) as installer:
        if (status := installer.wait(INSTALL_SECONDS)) != 0:
            how = f"took over {INSTALL_SECONDS} s" if status is None else installer.ending()
            raise LaunchError(
                f"{title} is not installed: {Path(command[0]).name} {how}; its output is in {log}"
            )


def _node(oldest: int, title: str) -> Path:
    """Gives the Node.js on PATH if it will do, and else conda-forge's."""
    # What is on PATH may be a version manager's shim, which would not work in the sandbox.
    said = output_of(["node", "--print", "process.versions.node + ' ' + process.execPath"]) or ""
    if (found := re.search(r"^(\d+)\.\S+ (/.+)$", said, re.M)) and int(found[1]) >= oldest:
        return Path(found[2])
    major = max(oldest, NODE_FROM_CONDA)
    prefix = clients_folder() / f"node-{major}"
    if not (prefix / "bin/node").exists() and not shutil.which("micromamba"):
        raise LaunchError(
            f"{title} needs Node.js {oldest} or later; put it on PATH, or micromamba to install it"
        )
    return conda.install(prefix, f"nodejs={major}") / "bin/node"
