"""Builds a runner's Python environment, and the compiled library that several environments can share."""

import json
import os
import platform
import re
import shlex
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import uv

from conformance.core.cache import Progress, is_finished, make_once
from conformance.core.errors import LaunchError
from conformance.core.paths import cache_dir
from conformance.core.records.runner import Build, Device, Runner
from conformance.core.text import digest, log_text
from conformance.servers.machine import cpu_features, missing_tools, probe, wrong_system
from conformance.servers.process import Process, output_of

_LEAN = Path(__file__).with_name("lean.cmake")
_NINJA_STEP = re.compile(r"\[(\d+)/(\d+)\] ")
_BUILD_ERROR = re.compile(r"^.*(?:CMake Error|\S error: |nvcc fatal).*(?:\n.*){0,6}", re.MULTILINE)
_SECONDS_BETWEEN_REPORTS = 20


def library_folder(build: Build, device: Device | None = None) -> Path:
    # ggml is compiled for this CPU, so a cache that is restored on another one must miss.
    machine = [sys.platform, platform.machine(), platform.libc_ver(), cpu_features()]
    # CUDA and ROCm compile for the installed card too, and link against the toolkit.
    machine += [output_of([need.program, "--version"]) or "" for need in build.needs]
    machine += [probe(device) or ""] if device and device.probe else []
    key = digest(json.dumps([_cmake_args(build), machine]), 12)
    return cache_dir() / "libraries" / f"llama-cpp-python-{build.llama_cpp_python}-{key}"


def needs_compiling(runner: Runner) -> bool:
    return runner.build is not None and not is_finished(library_folder(runner.build, runner.device))


def prepare(runner: Runner, progress: Progress) -> Path:
    """Builds whatever the runner lacks, and gives its interpreter."""
    if problem := wrong_system(runner):
        raise LaunchError(f"{runner.name} needs {problem}")
    if not (runner.requirements or runner.build):
        return Path(sys.executable)
    library = _library(runner.name, runner.build, runner.device, progress) if runner.build else None
    inputs = [sorted(runner.requirements), str(library), sys.version, sys.base_prefix]
    folder = cache_dir() / "environments" / digest(json.dumps(inputs), 12)
    python = folder / "bin" / "python"

    def install() -> None:
        doing = f"installing the Python packages of {runner.name}"
        progress(doing)
        _uv(["venv", "--no-project", "--python", sys.executable, str(folder)], folder, doing, progress)
        if runner.requirements:
            arguments = ["pip", "install", "--python", str(python), "--", *runner.requirements]
            _uv(arguments, folder, doing, progress)
        if library:
            (packages,) = folder.glob("lib/*/site-packages")
            (packages / "library.pth").write_text(os.path.relpath(library / "packages", packages) + "\n")

    make_once(folder, install, progress)
    return python


def _library(name: str, build: Build, device: Device | None, progress: Progress) -> Path:
    folder = library_folder(build, device)

    def compile_it() -> None:
        if missing := missing_tools(build):
            raise LaunchError(f"{name} cannot be built without {'; and '.join(missing)}")
        doing = f"compiling llama-cpp-python {build.llama_cpp_python} for {name}"
        progress(f"{doing}, once; it takes minutes (log: {folder}.log)")
        # The scratch folder lies inside, so the remains of an interrupted build are removed with the rest.
        scratch = folder / "scratch"
        scratch.mkdir(parents=True)
        arguments = [
            *("pip", "install", "--verbose", "--no-deps", "--python", sys.executable),
            # uv's own cache would answer with a wheel made with other flags.
            *("--no-cache", "--no-binary", "llama-cpp-python"),
            *("--config-setting", f"cmake.define.CMAKE_PROJECT_INCLUDE={_LEAN}"),
            *("--target", str(folder / "packages"), f"llama-cpp-python=={build.llama_cpp_python}"),
        ]
        env = {"CMAKE_ARGS": _cmake_args(build), "TMPDIR": str(scratch)}
        _uv(arguments, folder, doing, progress, env)
        shutil.rmtree(scratch)

    make_once(folder, compile_it, progress)
    return folder


def _cmake_args(build: Build) -> str:
    # With video, libmtmd would hand ffmpeg any upload that is no image.
    return f"{shlex.join(['-DMTMD_VIDEO=OFF', *build.cmake_args])} {os.environ.get('CMAKE_ARGS', '')}".strip()


def _uv(
    arguments: Sequence[str],
    folder: Path,
    doing: str,
    progress: Progress,
    env: Mapping[str, str] | None = None,
) -> None:
    log = Path(f"{folder}.log")
    log.unlink(missing_ok=True)
    started = time.monotonic()
    # In the cache, uv does not pick up the settings of whatever project the user stands in.
    with Process(
        [uv.find_uv_bin(), *arguments], log, {**os.environ, **(env or {})}, folder.parent
    ) as process:
        while (status := process.wait(_SECONDS_BETWEEN_REPORTS)) is None:
            steps = _NINJA_STEP.findall(process.tail(200))
            step = "step {} of {}, ".format(*steps[-1]) if steps else ""
            progress(f"{doing}: {step}{time.monotonic() - started:.0f} s")
        if status:
            raise LaunchError(f"{doing} failed; from {log}:\n{_cause(log) or process.tail()}")


def _cause(log: Path) -> str | None:
    """Finds the first error of CMake or a compiler, because the end of the log holds only warnings."""
    found = _BUILD_ERROR.search(log.read_text(errors="replace"))
    if not found:
        return None
    lines = log_text(found[0]).split("\n")
    return "\n".join(line.removeprefix("DEBUG").strip()[-200:] for line in lines).strip()
