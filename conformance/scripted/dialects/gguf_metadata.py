"""Reads a GGUF file's metadata, and never its tensors.

The `gguf` package's reader needs the whole file, and takes many seconds on a real vocabulary.
"""

import struct
from pathlib import Path
from typing import Any, BinaryIO

from conformance.core.errors import InputError
from conformance.core.files import MIB

MAGIC = b"GGUF"
MAX_METADATA = 256 * MIB
_STRING, _ARRAY = 8, 9
_NUMBERS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}


def read_metadata(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            reader = _Reader(file)
            _, version, _, count = struct.unpack("<4sIQQ", reader.take(24))
            if version not in (2, 3):
                raise ValueError("only little-endian GGUF of version 2 or 3 is read")
            return {reader.text(): reader.value(reader.number("I")) for _ in range(count)}
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: cannot read its GGUF metadata: {error}") from None


class _Reader:
    def __init__(self, file: BinaryIO) -> None:
        self._file, self._left = file, MAX_METADATA

    def take(self, size: int) -> bytes:
        self._left -= size
        if self._left < 0:
            raise ValueError(f"it is larger than {MAX_METADATA // MIB} MiB")
        if len(data := self._file.read(size)) < size:
            raise ValueError("the file is cut short")
        return data

    def number(self, code: str) -> Any:
        return struct.unpack(f"<{code}", self.take(struct.calcsize(code)))[0]

    def text(self) -> str:
        return self.take(self.number("Q")).decode(errors="replace")

    def value(self, kind: int) -> Any:
        if kind == _STRING:
            return self.text()
        if kind in _NUMBERS:
            return self.number(_NUMBERS[kind])
        if kind != _ARRAY:
            raise ValueError(f"a value has the unknown type {kind}")
        kind, count = self.number("I"), self.number("Q")
        if kind == _STRING:
            return [self.text() for _ in range(count)]
        if kind not in _NUMBERS:
            raise ValueError(f"an array has elements of the type {kind}")
        data = self.take(count * struct.calcsize(_NUMBERS[kind]))
        # A tuple of Python's numbers would take ten times the memory.
        return memoryview(data).cast(_NUMBERS[kind])  # type: ignore[call-overload]
