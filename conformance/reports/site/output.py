"""Writes a site into a folder. It replaces an earlier site there, and nobody else's file."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text, write_atomically

MANIFEST = ".scorecard-files"


def write_site(folder: Path, files: Mapping[str, str | bytes]) -> None:
    manifest = folder / MANIFEST
    earlier = set(read_text(manifest, 64 * MIB).splitlines()) if manifest.is_file() else set()
    for name in sorted(files.keys() - earlier):
        if (folder / name).exists():
            raise InputError(
                f"{folder / name} is not from an earlier scorecard; move it, or choose another folder"
            )
    # Written first too, so that an interrupted build can be repeated.
    write_atomically(manifest, "\n".join(sorted(earlier | files.keys())))
    for name, content in files.items():
        write_atomically(folder / name, content)
    for name in earlier - files.keys():
        _remove(folder.resolve(), name)
    write_atomically(manifest, "\n".join(sorted(files)))


def _remove(folder: Path, name: str) -> None:
    with contextlib.suppress(OSError, ValueError):
        path = (folder / name).resolve()
        if folder in path.parents:
            path.unlink()
            while (path := path.parent) != folder:
                path.rmdir()
