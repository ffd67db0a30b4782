"""Builds a runner's Python environment, and the compiled library that several environments can share."""

import json
import os
import platform
import shlex
import shutil
import sys
from pathlib import Path

from conformance.core.cache import Progress, is_finished, make_once
from conformance.core.errors import LaunchError
from conformance.core.paths import cache_dir
from conformance.core.records.runner import Build, Device, Runner
from conformance.core.text import digest
from conformance.servers.installer import run_uv
from conformance.servers.machine import cpu_features, missing_tools, probe, wrong_system
from conformance.servers.offline import PackageSource, package_source
from conformance.servers.process import output_of

_LEAN = Path(__file__).with_name("lean.cmake")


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
    build = runner.build
    library = library_folder(build, runner.device) if build else None
    must_compile = library is not None and not is_finished(library)
    if build and must_compile and (missing := missing_tools(build)):
        raise LaunchError(f"{runner.name} cannot be built without {'; and '.join(missing)}")
    inputs = [sorted(runner.requirements), str(library), sys.version, sys.base_prefix]
    folder = cache_dir() / "environments" / digest(json.dumps(inputs), 12)
    if must_compile or not is_finished(folder):
        with package_source(runner) as source:
            # The packages come first, so that nobody waits for a compile to learn that one cannot be had.
            make_once(folder, lambda: _install(runner, folder, library, source, progress), progress)
            if build and library:
                make_once(library, lambda: _compile(runner.name, build, library, source, progress), progress)
    return folder / "bin" / "python"


def _install(
    runner: Runner, folder: Path, library: Path | None, source: PackageSource, progress: Progress
) -> None:
    doing, log = f"installing the Python packages of {runner.name}", Path(f"{folder}.log")
    progress(doing)
    run_uv(["venv", "--no-project", "--python", sys.executable, str(folder)], log, doing, progress)
    if runner.requirements:
        arguments = ["pip", "install", *source.options, "--python", str(folder / "bin" / "python")]
        run_uv([*arguments, "--", *runner.requirements], log, doing, progress, hints=source.hints)
    if library:
        (packages,) = folder.glob("lib/*/site-packages")
        (packages / "library.pth").write_text(os.path.relpath(library / "packages", packages) + "\n")


def _compile(name: str, build: Build, folder: Path, source: PackageSource, progress: Progress) -> None:
    doing, log = f"compiling llama-cpp-python {build.llama_cpp_python} for {name}", Path(f"{folder}.log")
    progress(f"{doing}, once; it takes minutes (log: {log})")
    # The scratch folder lies inside, so the remains of an interrupted build are removed with the rest.
    scratch = folder / "scratch"
    scratch.mkdir(parents=True)
    arguments = [
        *("pip", "install", "--verbose", "--no-deps", "--python", sys.executable, *source.options),
        *("--no-binary", "llama-cpp-python"),
        *("--config-setting", f"cmake.define.CMAKE_PROJECT_INCLUDE={_LEAN}"),
        *("--target", str(folder / "packages"), f"llama-cpp-python=={build.llama_cpp_python}"),
    ]
    # uv's own cache would answer with a wheel made with other flags.
    env = {"CMAKE_ARGS": _cmake_args(build), "TMPDIR": str(scratch), "UV_NO_CACHE": "1"}
    run_uv(arguments, log, doing, progress, env, source.hints)
    shutil.rmtree(scratch)


def _cmake_args(build: Build) -> str:
    # With video, libmtmd would hand ffmpeg any upload that is no image.
    return f"{shlex.join(['-DMTMD_VIDEO=OFF', *build.cmake_args])} {os.environ.get('CMAKE_ARGS', '')}".strip()
