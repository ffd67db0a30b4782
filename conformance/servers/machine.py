"""Finds the compilers, servers and devices of this machine."""

import contextlib
import datetime
import json
import os
import platform
import re
import shutil
from pathlib import Path
from typing import Any

from conformance.core.errors import LaunchError
from conformance.core.paths import cache_dir
from conformance.core.records.runner import Binary, Build, Device, Engine, Runner
from conformance.servers.process import output_of


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cpu_features() -> list[str]:
    with contextlib.suppress(OSError):
        if found := re.search(
            r"^(?:flags|Features)\s*:(.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE
        ):
            return sorted(found[1].split())
    return (output_of(["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]) or "").split()


def wrong_system(runner: Runner) -> str | None:
    system = runner.device and runner.device.system
    if not system or system == platform.system():
        return None
    return "macOS" if system == "Darwin" else system


def missing_tools(build: Build) -> list[str]:
    """Lists each tool that the build lacks, with how to get it."""
    missing = [f"{need.program} ({need.install})" for need in build.needs if not shutil.which(need.program)]
    chosen = os.environ.get("CXX", "").split()[:1]
    if chosen and not shutil.which(chosen[0]):
        return [f"a C++ compiler (CXX names {chosen[0]}, which is not installed)", *missing]
    if not any(map(shutil.which, chosen or ["c++", "g++", "clang++"])):
        is_macos = platform.system() == "Darwin"
        how = "xcode-select --install" if is_macos else "apt install g++, or dnf install gcc-c++"
        return [f"a C++ compiler ({how})", *missing]
    return missing


def probe(device: Device) -> str | None:
    """Gives the device that the vendor's tool lists. This is only a hint; the running server's report is the proof."""
    found = device.pattern.search(output_of(device.probe) or "") if device.probe else None
    return (found[found.lastindex or 0].strip() or None) if found else None


def find_binary(binary: Binary, chosen: Path | None = None) -> Path:
    """Takes the user's choice, or else the program on PATH, or else the newest one in the cache."""
    if chosen:
        path = chosen.expanduser()
        for candidate in (path.absolute(), path / binary.name, path / "bin" / binary.name, path):
            if found := shutil.which(candidate):
                return Path(found).absolute()
        builds = installed_builds(binary)
        if named := builds.get(re.sub(r"^[bv](?=\d)", "", str(chosen).lower())):
            return named
        others = f"; installed are: {', '.join(builds)}" if builds and not chosen.is_absolute() else ""
        raise LaunchError(
            f"{chosen}: {'not an executable program' if path.exists() else 'no such file'}{others}"
        )
    if found := shutil.which(binary.name):
        return Path(found).absolute()
    if builds := installed_builds(binary):
        return list(builds.values())[-1]
    hint = f", or {binary.install}" if binary.install else ""
    raise LaunchError(f"{binary.name} is not on PATH; give --server-binary{hint}")


def find_engine(engine: Engine, server: Path | None) -> Path | None:
    """Gives None for a release that bundles no engine, and so computes by itself."""
    if engine.bundled:
        places = [server.resolve().parent / place for place in engine.bundled] if server else []
        return next((path for path in places if path.is_file()), None)
    try:
        return find_binary(engine)
    except LaunchError:
        hint = f"; {engine.install}" if engine.install else ""
        raise LaunchError(f"the server's engine, {engine.name}, is not on PATH{hint}") from None


def installed_builds(binary: Binary) -> dict[str, Path]:
    """Maps each version in the cache to its program, with the oldest first."""
    paths = sorted(
        cache_dir().glob(binary.cached) if binary.cached else (),
        key=lambda path: (release_date(path) or "", [int(n) for n in re.findall(r"\d+", str(path))]),
    )
    return {
        conda_version(path) or path.parents[1].name.removeprefix(f"{binary.name}-"): path for path in paths
    }


def conda_version(binary: Path) -> str | None:
    """conda-forge's llama-server misstates its own build number, so ask the package that installed it."""
    package = _conda_package(binary)
    return str(package["version"]) if "version" in package else None


def release_date(binary: Path) -> str | None:
    """Gives the day on which conda-forge built the program, or the date in a file named `released` beside its `bin`."""
    with contextlib.suppress(OSError, ValueError, TypeError):
        if stamp := _conda_package(binary).get("timestamp"):
            # micromamba writes seconds, and conda milliseconds.
            seconds = stamp / 1000 if stamp > 1e11 else stamp
            return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date().isoformat()
        return datetime.date.fromisoformat(
            (binary.resolve().parents[1] / "released").read_text().strip()
        ).isoformat()
    return None


def _conda_package(binary: Path) -> dict[str, Any]:
    binary = binary.resolve()
    for record in binary.parent.parent.glob(f"conda-meta/{binary.name.split('-')[0]}*.json"):
        with contextlib.suppress(OSError, ValueError, KeyError):
            package: dict[str, Any] = json.loads(record.read_bytes())
            if f"bin/{binary.name}" in package["files"]:
                return package
    return {}
