"""Install CPU builds of servers into the cache, and print the path of each binary.

usage: python -m scripts.install_servers llama.cpp BUILD... | NAME [VERSION]

A BUILD is a number, for conda-forge's build, or `vendored`, to compile the one inside llama-cpp-python.
A NAME is ollama, vllm, mlx-lm or litellm. Ollama up to 0.24.0 is conda-forge's, and a later one is its own release.
A BUILD or VERSION may also be `newest`: the project's own latest release.
"""

import platform
import re
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import zstandard

from conformance.core.cache import make_once
from conformance.core.errors import ConformanceError, LaunchError
from conformance.core.paths import cache_dir
from conformance.core.text import say
from conformance.servers.conda import install
from scripts.github import NEWEST, Asset, downloaded, find_asset
from scripts.python_servers import PYTHON_SERVERS, install_python_server
from scripts.vendored_llama_cpp import build_vendored

# This is conda-forge's last.
OLLAMA_VERSION = "0.24.0"
_GPU_LIBRARIES = re.compile(r"lib/ollama/(cuda|vulkan)")


def install_llama_cpp(build: int | str) -> Path:
    if build == "vendored":
        return build_vendored()
    if build == NEWEST:
        # Only its builds have binaries, and they are marked as prereleases.
        name = f"llama-{{tag}}-bin-ubuntu-{_processor(x86_64='x64')}.tar.gz"
        asset = find_asset("ggml-org/llama.cpp", name, NEWEST, prereleases=True)
        folder = cache_dir() / "llama.cpp" / asset.tag
        return _unpack(asset, folder, "llama-server", lambda path: "/".join(["bin", *path.parts[1:]]))
    if not re.fullmatch(r"b?[0-9]+", str(build)):
        raise LaunchError(f"{build!r} is not a llama.cpp build number, such as 9222, or `vendored`")
    number = str(build).removeprefix("b")
    return install(cache_dir() / "llama.cpp" / number, f"llama.cpp={number}=cpu*") / "bin" / "llama-server"


def install_ollama(version: str | None = None) -> Path:
    if version is None:
        return install(cache_dir() / "ollama", f"ollama={OLLAMA_VERSION}=cpu*") / "bin" / "ollama"
    if not re.fullmatch(rf"{NEWEST}|\d+(\.\d+)*", version):
        raise LaunchError(f"{version!r} is not a version, such as {OLLAMA_VERSION}, or `{NEWEST}`")
    if version != NEWEST and [*map(int, version.split("."))] <= [*map(int, OLLAMA_VERSION.split("."))]:
        return install(cache_dir() / f"ollama-{version}", f"ollama={version}=cpu*") / "bin" / "ollama"
    name = f"ollama-linux-{_processor(x86_64='amd64')}.tar.zst"
    asset = find_asset("ollama/ollama", name, version if version == NEWEST else f"v{version}")
    folder = cache_dir() / f"ollama-{asset.tag}"
    return _unpack(asset, folder, "ollama", lambda path: "" if _GPU_LIBRARIES.match(str(path)) else str(path))


def _processor(x86_64: str) -> str:
    """Gives the word for this machine in an asset's name. The projects differ in that for x86-64."""
    names = {("linux", "x86_64"): x86_64, ("linux", "aarch64"): "arm64"}
    if not (name := names.get((sys.platform, platform.machine()))):
        raise LaunchError("this script installs a project's own release only on Linux, for x86-64 or ARM64")
    return name


def _unpack(asset: Asset, folder: Path, program: str, place_of: Callable[[PurePosixPath], str]) -> Path:
    """`place_of` says where in the folder a file of the archive goes. One with no place is left out."""
    binary = folder / "bin" / program

    def placed(member: tarfile.TarInfo, target: str) -> tarfile.TarInfo | None:
        if not (name := place_of(PurePosixPath(member.name))):
            return None
        link = place_of(PurePosixPath(member.linkname)) if member.islnk() else member.linkname
        return tarfile.data_filter(member.replace(name=name, linkname=link), target)

    def create() -> None:
        say(f"downloading {asset.url}")
        with downloaded(asset.url, asset.digest) as file:
            is_zstd = asset.url.endswith(".zst")
            stream = zstandard.ZstdDecompressor().stream_reader(file) if is_zstd else file
            try:
                with tarfile.open(fileobj=stream, mode="r|*") as archive:
                    archive.extractall(folder, filter=placed)
            except (tarfile.TarError, zstandard.ZstdError) as error:
                raise LaunchError(f"{asset.url} cannot be unpacked: {error}") from None
        if not binary.is_file():
            raise LaunchError(f"{asset.url} has no {program} where earlier releases had it")
        (folder / "released").write_text(asset.released)

    make_once(folder, create, say)
    return binary


def install_for(runner: str, version: str | None = None) -> Path | None:
    """The program of a shipped runner; None where the runner builds it, or the user installs it."""
    if runner == "llama-server":
        return install_llama_cpp(version or "vendored")
    if runner.startswith("ollama"):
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
