"""A folder of downloads, from which a runner builds with no network. `CONFORMANCE_DOWNLOADS` names it."""

import contextlib
import gzip
import hashlib
import os
import platform
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import zstandard

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text
from conformance.core.paths import RUNNERS
from conformance.core.records.runner import Runner

VARIABLE = "CONFORMANCE_DOWNLOADS"
CHECKSUMS = "conformance.sha256"
SOURCE_SUFFIX = "-trimmed.tar.zst"
FILE_NAME = r"\w[\w.+!-]*"
# The values are uv's names. llguidance has no wheel for a glibc before 2.31.
PLATFORMS = {
    "linux-x86_64": "x86_64-manylinux_2_31",
    "linux-aarch64": "aarch64-manylinux_2_31",
    "macos-arm64": "aarch64-apple-darwin",
}

_CHECKSUM_LINE = re.compile(rf"([0-9a-fA-F]{{64}}) [ *]({FILE_NAME})")


@dataclass(frozen=True)
class PackageSource:
    """Where uv takes packages from, and what to advise if it finds none there."""

    options: list[str]
    hints: dict[str, str]


@contextlib.contextmanager
def package_source(runner: Runner) -> Iterator[PackageSource]:
    """Gives the folder of downloads once its files are checked, or the package index if no folder is named."""
    if not os.environ.get(VARIABLE):
        hint = "To build with no network, see `conformance download --help`."
        yield PackageSource([], {"Failed to fetch": hint})
        return
    folder = Path(os.environ[VARIABLE]).expanduser().absolute()
    refill = f"on a machine with a network, run `{_download_command(runner)}`, and copy the whole folder"
    files = _checked_files(folder, refill)
    # uv sees only this copy, so it cannot install a file that has no checksum.
    with tempfile.TemporaryDirectory(prefix="conformance-downloads-") as checked:
        for file in files:
            _offer(file, Path(checked))
        yield PackageSource(
            ["--offline", "--no-index", "--no-config", "--no-cache", "--find-links", checked],
            {"No solution found": f"{folder} lacks a package for this runner, Python or platform; {refill}."},
        )


def sha256_of(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()


def read_checksums(folder: Path) -> dict[str, str]:
    """Maps each file's name to its SHA-256. The list is in the format of `sha256sum`."""
    checksums = {}
    for number, line in enumerate(read_text(folder / CHECKSUMS, MIB).splitlines(), 1):
        if found := _CHECKSUM_LINE.fullmatch(line.strip()):
            checksums[found[2]] = found[1].lower()
        elif line.strip():
            raise InputError(f"{folder / CHECKSUMS}:{number}: not a SHA-256 and a file's name")
    return checksums


def _checked_files(folder: Path, refill: str) -> list[Path]:
    try:
        if not folder.is_dir():
            raise InputError(f"{VARIABLE} names {folder}, which is not a folder")
        if not (folder / CHECKSUMS).exists():
            raise InputError(f"{VARIABLE} names {folder}, which has no {CHECKSUMS}; {refill}")
        checksums = read_checksums(folder)
        if missing := [name for name in checksums if not (folder / name).is_file()]:
            raise InputError(f"{folder} lacks {', '.join(missing)}; {refill}")
        if damaged := [name for name, wanted in checksums.items() if sha256_of(folder / name) != wanted]:
            raise InputError(f"{folder}: the SHA-256 is not as listed for {', '.join(damaged)}; {refill}")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    return [folder / name for name in checksums]


def _offer(file: Path, checked: Path) -> None:
    try:
        if not file.name.endswith(SOURCE_SUFFIX):
            (checked / file.name).symlink_to(file)
            return
        # uv takes a source distribution only as gzip, which is much larger.
        sdist = checked / f"{file.name.removesuffix(SOURCE_SUFFIX)}.tar.gz"
        with zstandard.open(file, "rb") as source, gzip.open(sdist, "wb", compresslevel=1) as target:
            shutil.copyfileobj(source, target)
    except (OSError, zstandard.ZstdError) as error:
        raise InputError(f"cannot read {file} into {checked}: {error}") from None


def _download_command(runner: Runner) -> str:
    name = runner.name if runner.here == RUNNERS.absolute() else f"{runner.name}.toml"
    here = f"{'macos' if sys.platform == 'darwin' else sys.platform}-{platform.machine()}"
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    command = f"conformance download --runner {shlex.quote(name)} --python-version {python}"
    return f"{command}{f' --platform {here}' if here in PLATFORMS else ''} -o FOLDER"
