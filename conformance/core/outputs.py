"""The rule for every command that writes: it replaces only what the same command wrote and can make again.

A file that somebody has edited since, and captured traffic, cannot be made again.
"""

import contextlib
import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text, write_atomically


def check_replaceable(path: Path, command: str, is_its_own: Callable[[Path], bool]) -> None:
    """`is_its_own` tells whether an existing file is one that `command` wrote."""
    if os.path.lexists(path) and not is_its_own(path):
        raise InputError(
            f"{path} exists, and is not as `conformance {command}` wrote it; move it, or write somewhere else"
        )


def keep_new_files_private() -> None:
    """From now on, only its owner can read what this process writes. It is for commands that hold users' prompts."""
    os.umask(0o077)


class OutputFolder:
    """A folder that a command shares with the user. A hidden file in it lists what the command wrote, with hashes."""

    def __init__(self, folder: Path, command: str) -> None:
        self._folder, self._command = folder, command
        self._manifest = folder / f".{command}-files"
        self._written: dict[str, set[str]] = defaultdict(set)
        for line in read_text(self._manifest, 256 * MIB).splitlines() if self._manifest.is_file() else ():
            name, _, digest = line.partition("\t")
            self._written[name].add(digest)

    def is_free(self, name: str) -> bool:
        """Says whether writing this file would lose nothing."""
        return not os.path.lexists(self._folder / name) or self._is_unchanged(self._folder / name)

    def write_all(self, files: Mapping[str, str | bytes]) -> None:
        """Writes all the files, or refuses before it has written any."""
        contents = {
            name: data.encode(errors="backslashreplace") if isinstance(data, str) else data
            for name, data in files.items()
        }
        digests = {name: _digest(data) for name, data in contents.items()}
        for name, digest in digests.items():
            self._written[name].add(digest)
            check_replaceable(self._folder / name, self._command, self._is_unchanged)
        # The list comes first, so that a command that is interrupted can be repeated.
        self._save_manifest()
        for name, data in contents.items():
            write_atomically(self._folder / name, data)
            self._written[name] = {digests[name]}
        self._save_manifest()

    def replace_all(self, files: Mapping[str, str | bytes]) -> None:
        """Also removes what the command wrote earlier and has not written now."""
        self.write_all(files)
        self.remove(*(self._written.keys() - files.keys()))

    def remove(self, *names: str) -> None:
        folder = self._folder.resolve()
        for name in names:
            with contextlib.suppress(OSError, ValueError):
                if (
                    self._is_unchanged(self._folder / name)
                    and folder in (path := (folder / name).resolve()).parents
                ):
                    path.unlink()
                    while (path := path.parent) != folder:
                        path.rmdir()
            self._written.pop(name, None)
        self._save_manifest()

    def _is_unchanged(self, path: Path) -> bool:
        known = self._written.get(path.relative_to(self._folder).as_posix(), set())
        try:
            # The first lists had names alone.
            return "" in known or (bool(known) and _digest(path.read_bytes()) in known)
        except OSError:
            return False

    def _save_manifest(self) -> None:
        lines = (
            f"{name}\t{each}\n" for name, digests in sorted(self._written.items()) for each in sorted(digests)
        )
        write_atomically(self._manifest, "".join(lines))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
