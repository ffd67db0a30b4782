"""The llama.cpp inside llama-cpp-python's source distribution, which is newer than conda-forge's."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

from conformance.core.cache import make_once
from conformance.core.errors import LaunchError
from conformance.core.paths import cache_dir
from conformance.core.text import say
from conformance.servers.machine import cores
from conformance.servers.process import Process, output_of
from conformance.servers.runner import load_runner

# The server's web page is downloaded, and TLS is not needed on loopback.
_CMAKE_OPTIONS = {
    "CMAKE_BUILD_TYPE": "Release",
    **dict.fromkeys(("LLAMA_BUILD_UI", "LLAMA_USE_PREBUILT_UI", "LLAMA_OPENSSL"), "OFF"),
    **dict.fromkeys(("BUILD_SHARED_LIBS", "LLAMA_BUILD_TESTS", "LLAMA_BUILD_EXAMPLES"), "OFF"),
}


def vendored_source() -> Path:
    """Of the version that the reference is built on."""
    build = load_runner("reference-cpu").build
    assert build
    folder = cache_dir() / "sources" / f"llama-cpp-python-{build.llama_cpp_python}"

    def download() -> None:
        folder.mkdir()
        package = f"llama-cpp-python=={build.llama_cpp_python}"
        options = ["--no-deps", "--no-binary=llama-cpp-python", f"--dest={folder}"]
        _run(f"downloading {package}", [sys.executable, "-m", "pip", "download", *options, package], folder)
        (archive,) = folder.glob("*.tar.gz")
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        archive.unlink()

    make_once(folder, download, say)
    (source,) = folder.glob("*/vendor/llama.cpp")
    return source


def build_vendored() -> Path:
    source = vendored_source()
    folder = cache_dir() / "llama.cpp" / "vendored"

    def compile_it() -> None:
        if not shutil.which("cmake"):
            raise LaunchError("cmake is not on PATH")
        (folder / "bin").mkdir(parents=True)
        build = folder / "build"
        options = [f"-D{name}={value}" for name, value in _CMAKE_OPTIONS.items()]
        _run("configuring llama.cpp", ["cmake", "-S", str(source), "-B", str(build), *options], folder)
        command = ["cmake", "--build", str(build), "--target", "llama-server", "--parallel", str(cores())]
        _run("compiling llama-server, once; it takes about 12 CPU minutes", command, folder)
        shutil.move(build / "bin" / "llama-server", folder / "bin")
        shutil.rmtree(build)
        # Its version, 1.0.0-dev, cannot be ordered among build numbers.
        if date := output_of(["git", "-C", str(source), "log", "-1", "--format=%cs"]):
            (folder / "released").write_text(date)

    make_once(folder, compile_it, say)
    return folder / "bin" / "llama-server"


def _run(doing: str, command: list[str], folder: Path) -> None:
    say(doing)
    with Process(command, folder / "install.log", os.environ) as process:
        if process.wait():
            raise LaunchError(f"{doing} failed:\n{process.tail()}")
