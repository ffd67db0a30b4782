"""Reads the files that users write, and writes files that are never seen half-done."""

import re
import tempfile
import tomllib
import uuid
from pathlib import Path
from typing import Any

from conformance.core.errors import InputError

MIB = 1024 * 1024
# This finds one in a line's indentation, around its key, or between the quoted parts of its value.
_NO_BREAK_SPACE = re.compile(
    r"""^[ -]*+(?:[\w.-]++ *+(?=[:=]|\xa0 *=))?+(?:[ :=,\[\]{}]|"[^"\n]*+"|'[^'\n]*+')*+\xa0""", re.M
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // MIB} MiB")
    return data


def read_text(path: Path, limit: int = 8 * MIB) -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8; save the file as UTF-8") from None


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    return parse_toml(read_text(path, limit), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        refuse_no_break_space(path, text)
        raise InputError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply") from None


def refuse_no_break_space(path: Path, text: str, first_line: int = 1) -> None:
    """Web pages and chat programs put one where a space was typed, and no editor shows it."""
    if found := _NO_BREAK_SPACE.search(text):
        line = first_line + text.count("\n", 0, found.end())
        raise InputError(
            f"{path}:{line}: a no-break space (U+00A0) stands where a plain space has to; retype it"
        )


def write_atomically(path: Path, data: str | bytes) -> None:
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data.encode(errors="backslashreplace") if isinstance(data, str) else data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def check_writable(folder: Path) -> None:
    """Makes the folder, so that a run does not find out at its end."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from None
