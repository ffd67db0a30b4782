"""Installs a pinned client from npm into the cache."""

import os
import platform
import shutil
from pathlib import Path

from conformance.core.cache import make_once
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import LaunchError
from conformance.core.paths import cache_dir
from conformance.core.text import say
from conformance.engine.real_clients.agents import Agent
from conformance.servers.process import Process

INSTALL_SECONDS = 1200
_PROCESSORS = {"x86_64": "x64", "aarch64": "arm64"}


def clients_folder() -> Path:
    return cache_dir() / "clients"


def install(agent: Agent, version: str) -> Path:
    """Gives the client's own program, not npm's wrapper around it. No script of the package is run."""
    name = f"{PROFILES[agent.client].label} {version}"
    if (processor := _PROCESSORS.get(platform.machine())) is None:
        raise LaunchError(f"{name} is not built for {platform.machine()}")
    folder = clients_folder() / f"{agent.client}-{version}-{processor}"
    baseline = "-baseline" if processor == "x64" else ""  # opencode's baseline build needs no AVX2.
    libc = "" if platform.libc_ver()[0] == "glibc" else "-musl"

    def program() -> Path:
        if found := sorted(folder.glob(f"node_modules/{agent.program}")):
            return found[0]
        raise LaunchError(f"the program of {name} is not where it is expected; remove {folder} to try again")

    def make() -> None:
        if not (shutil.which("node") and shutil.which("npm")):
            raise LaunchError(f"{name} is installed with npm; put Node.js and npm on PATH")
        say(f"installing {name} into {folder}")
        folder.mkdir()
        _npm_install(
            agent.package.format(version=version, processor=processor, baseline=baseline, libc=libc), folder
        )
        program()

    make_once(folder, make, say)
    return program()


def _npm_install(package: str, folder: Path) -> None:
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--prefix", str(folder)]
    log = folder / "npm.log"
    with Process(["npm", "install", *flags, package], log, os.environ, folder) as npm:
        if (status := npm.wait(INSTALL_SECONDS)) != 0:
            how = f"took over {INSTALL_SECONDS} s" if status is None else npm.ending()
            raise LaunchError(f"npm install {package} {how}; its output is in {log}")
