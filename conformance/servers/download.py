"""Fills a folder with the sources and wheels that a runner needs to build with no network."""

import hashlib
import importlib.metadata
import io
import re
import sys
import tarfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import httpx
import zstandard

from conformance.core.cache import Progress
from conformance.core.errors import InputError, LaunchError
from conformance.core.files import check_writable, write_atomically
from conformance.core.paths import cache_dir
from conformance.core.records.runner import Runner
from conformance.core.text import digest
from conformance.servers.installer import run_uv
from conformance.servers.offline import (
    CHECKSUMS,
    FILE_NAME,
    PLATFORMS,
    SOURCE_SUFFIX,
    read_checksums,
    sha256_of,
)

# The build asks for these only where the machine has none, which cannot be known from here.
# CMake is half of the folder, and its later wheels are larger.
_BUILD_TOOLS = ["cmake>=4.2,<4.3", "ninja"]
_SUITE_BUILD_BACKEND = "hatchling"
_NOT_BUILT = re.compile(
    r"""[^/]+/(vendor/llama\.cpp/)?(
        (\.git|\.github|benches|conversion|docs|examples|gguf-py|media|models|scripts|tests|ui)/
        | tools/(?!mtmd/) | tools/mtmd/test
        | ggml/src/ggml-(cann|et|hexagon|opencl|openvino|webgpu)/  # No runner can name these backends.
    )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class _Published:
    """A file on the package index."""

    name: str
    url: str
    sha256: str


class Downloader:
    """Adds to a folder of downloads, for one Python and platform. Each is this machine's if it is None."""

    def __init__(self, folder: Path, python: str | None, platform: str | None, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._target = ["--python-version", python] if python else []
        self._target += ["--python-platform", PLATFORMS[platform]] if platform else []
        check_writable(folder)
        if not (folder / CHECKSUMS).exists() and any(
            not each.name.startswith(".") for each in folder.iterdir()
        ):
            raise InputError(
                f"{folder} has files that `conformance download` did not write; name another folder"
            )
        self._checksums = read_checksums(folder) if (folder / CHECKSUMS).exists() else {}

    def add_runner(self, runner: Runner) -> None:
        self._add_wheels(runner.requirements, runner.name)
        if runner.build:
            source = self._add_source(runner.build.llama_cpp_python)
            self._add_wheels([*_build_requirements(source), *_BUILD_TOOLS], "the build")

    def add_suite(self) -> None:
        """Adds what `pip install .` needs in a clone."""
        needs = [
            each for each in importlib.metadata.requires("llm-conformance") or [] if "extra ==" not in each
        ]
        self._add_wheels([*needs, _SUITE_BUILD_BACKEND], "the suite")

    def files(self) -> list[Path]:
        """Gives the folder's files, and raises if one from an earlier download is still missing or damaged."""
        if bad := [name for name, sha256 in self._checksums.items() if not self._has(name, sha256)]:
            raise InputError(
                f"{self._folder}: {', '.join(bad)} from an earlier download is missing or damaged; "
                "download into an empty folder"
            )
        return [self._folder / name for name in self._checksums]

    def _add_wheels(self, requirements: Sequence[str], whose: str) -> None:
        for package in self._resolve(requirements, whose, "--only-binary=:all:") if requirements else []:
            # uv lists only the wheels that fit the target.
            wheel = _published(package["name"], package.get("wheels", [{}])[0])
            if not self._has(wheel.name, wheel.sha256):
                self._store(wheel.name, self._fetch(wheel))

    def _add_source(self, version: str) -> Path:
        name = f"llama_cpp_python-{version}{SOURCE_SUFFIX}"
        if not self._has(name, self._checksums.get(name)):
            requirement = f"llama-cpp-python=={version}"
            (package,) = self._resolve(
                [requirement], "the source", "--no-deps", "--no-binary=llama-cpp-python"
            )
            self._store(name, _trimmed(self._fetch(_published(requirement, package.get("sdist", {})))))
        return self._folder / name

    def _resolve(self, requirements: Sequence[str], whose: str, *options: str) -> list[dict[str, Any]]:
        """Gives the `packages` of a pylock.toml."""
        work = cache_dir() / "downloads" / digest(str([self._folder.absolute(), self._target]), 12)
        wanted, lock = work / "requirements.in", work / "pylock.toml"
        write_atomically(wanted, "\n".join(requirements))
        lock.unlink(missing_ok=True)  # uv would keep the versions in it.
        arguments = ["pip", "compile", "--quiet", "--python", sys.executable, *self._target, *options]
        arguments += [wanted.name, "--output-file", lock.name]
        run_uv(arguments, work / "uv.log", f"finding the packages of {whose}", self._progress)
        packages: list[dict[str, Any]] = tomllib.loads(lock.read_text(encoding="utf-8")).get("packages", [])
        return packages

    def _fetch(self, file: _Published) -> bytes:
        self._progress(f"downloading {file.name}")
        # The URL may hold a token, so no message shows it.
        try:
            response = httpx.get(file.url, follow_redirects=True, timeout=60)
        except httpx.HTTPError as error:
            raise LaunchError(f"cannot download {file.name}: {str(error) or type(error).__name__}") from None
        if not response.is_success:
            raise LaunchError(f"cannot download {file.name}: HTTP {response.status_code}")
        if hashlib.sha256(response.content).hexdigest() != file.sha256:
            raise LaunchError(f"{file.name} does not have the SHA-256 that the package index lists")
        return response.content

    def _has(self, name: str, sha256: str | None) -> bool:
        file = self._folder / name
        return self._checksums.get(name) == sha256 and file.is_file() and sha256_of(file) == sha256

    def _store(self, name: str, data: bytes) -> None:
        # The list comes first, so that an interrupted download leaves a folder that the next one knows.
        self._checksums[name] = hashlib.sha256(data).hexdigest()
        lines = [f"{sha256}  {each}\n" for each, sha256 in sorted(self._checksums.items())]
        write_atomically(self._folder / CHECKSUMS, "".join(lines))
        write_atomically(self._folder / name, data)


def _published(package: str, entry: dict[str, Any]) -> _Published:
    url, sha256 = entry.get("url", ""), entry.get("hashes", {}).get("sha256")
    name = unquote(urlsplit(url).path).rpartition("/")[2]
    if not (sha256 and re.fullmatch(FILE_NAME, name)):
        raise LaunchError(f"cannot download {package}: it is not on a package index that lists its SHA-256")
    return _Published(name, url, sha256)


def _trimmed(sdist: bytes) -> bytes:
    """Repacks llama-cpp-python's source distribution without what no build reads."""
    kept = io.BytesIO()
    with tarfile.open(fileobj=io.BytesIO(sdist)) as whole, tarfile.open(fileobj=kept, mode="w") as trimmed:
        for member in whole:
            if member.isfile() and not _NOT_BUILT.match(member.name):
                trimmed.addfile(member, whole.extractfile(member))
    return zstandard.compress(kept.getvalue(), 19)


def _build_requirements(source: Path) -> list[str]:
    with zstandard.open(source, "rb") as data, tarfile.open(fileobj=data, mode="r|") as archive:
        for member in archive:
            if member.name.partition("/")[2] == "pyproject.toml" and (file := archive.extractfile(member)):
                return list(tomllib.load(file)["build-system"]["requires"])
    raise LaunchError(f"{source} has no pyproject.toml")
