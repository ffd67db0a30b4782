"""Install CPU builds of servers into the cache, and print the path of each binary.

usage: python -m scripts.install_servers llama.cpp BUILD... | NAME [VERSION]

A BUILD is a number, for conda-forge's build, or `vendored`, to compile the one inside llama-cpp-python.
A NAME is ollama, vllm, mlx-lm or litellm. A BUILD or VERSION may also be `newest`.
"""

import re
import sys
from pathlib import Path

from conformance.core.errors import ConformanceError, LaunchError
from conformance.core.paths import cache_dir
from conformance.servers.conda import install
from scripts.python_servers import NEWEST, PYTHON_SERVERS, install_python_server
from scripts.vendored_llama_cpp import build_vendored

OLLAMA_VERSION = "0.24.0"


def install_llama_cpp(build: int | str) -> Path:
    if build == "vendored":
        return build_vendored()
    if build == NEWEST:
        return install(cache_dir() / "llama.cpp" / NEWEST, "llama.cpp=*=cpu*") / "bin" / "llama-server"
    if not re.fullmatch(r"b?[0-9]+", str(build)):
        raise LaunchError(f"{build!r} is not a llama.cpp build number, such as 9222, or `vendored`")
    number = str(build).removeprefix("b")
    return install(cache_dir() / "llama.cpp" / number, f"llama.cpp={number}=cpu*") / "bin" / "llama-server"


def install_ollama(version: str | None = None) -> Path:
    if version is None:
        return install(cache_dir() / "ollama", f"ollama={OLLAMA_VERSION}=cpu*") / "bin" / "ollama"
    if not re.fullmatch(rf"{NEWEST}|[\d.]+", version):
        raise LaunchError(f"{version!r} is not a version, such as {OLLAMA_VERSION}, or `{NEWEST}`")
    package = f"ollama={'*' if version == NEWEST else version}=cpu*"
    return install(cache_dir() / f"ollama-{version}", package) / "bin" / "ollama"


def install_for(runner: str, version: str | None = None) -> Path | None:
    """The program of a shipped runner; None where the runner builds it, or the user installs it."""
    if runner == "llama-server":
        return install_llama_cpp(version or "vendored")
    if runner in ("ollama", "ollama-jinja"):
        return install_ollama(version)
    package = runner.removesuffix("-to-chat")
    return install_python_server(package, version) if package in PYTHON_SERVERS else None


def main(arguments: list[str]) -> None:
    match arguments:
        case ["llama.cpp", *builds] if builds:
            for build in builds:
                print(install_llama_cpp(build))
        case [name, *version] if name in ("ollama", *PYTHON_SERVERS) and len(version) < 2:
            print(install_for(name, *version))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except ConformanceError as error:
        sys.exit(str(error))
