"""The handshake carries the format, so a run on an endpoint needs no dialect's file.

A template is a program, so it is never taken from a server. The handshake has only its digest, by which a run finds it
among those that were compiled on this machine.
"""

import base64
import contextlib
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Literal, Self

from conformance.core.errors import EndpointError, InputError, ScriptError
from conformance.core.files import write_atomically
from conformance.core.paths import cache_dir
from conformance.core.records.base import StoredModel
from conformance.core.text import digest
from conformance.scripted.dialects.dialect import Dialect, Format
from conformance.scripted.dialects.template import Template
from conformance.scripted.unseen import UNSEEN

# With the rest of the handshake it has to fit 100 tokens of 32 bytes.
MAX_PACKED = 2400
MAX_UNPACKED = 100_000


class ServedFormat(StoredModel):
    """It comes from a server, so it is only data and holds no template."""

    format: Format
    origin: Literal["built-in", "derived", "file"]
    file_name: str
    template: Template
    template_digest: str = ""
    unseen: list[str]
    """These cases are about a part of the prompt that the template itself leaves out."""
    unsayable: list[str]
    """These cases have a script that could not be split into this format's tokens."""

    @classmethod
    def of(cls, dialect: Dialect, template: Template, unseen: list[str], unsayable: list[str]) -> Self:
        return cls(
            format=Format(**{name: getattr(dialect, name) for name in Format.model_fields}),
            origin=dialect.origin,
            file_name=dialect.template.name,
            template=replace(template, sample=""),
            template_digest=template_digest(dialect.template_source),
            unseen=unseen,
            unsayable=unsayable,
        )

    @property
    def dialect(self) -> Dialect:
        return Dialect(
            **dict(self.format), origin=self.origin, template=Path(self.file_name), template_source=""
        )

    @property
    def left_out(self) -> dict[str, str]:
        """The reason for each case that the model has no script for, by the case's name."""
        unseen = dict.fromkeys(self.unseen, UNSEEN)
        return unseen | dict.fromkeys(self.unsayable, "its script cannot be split into this format's tokens")

    def pack(self) -> str:
        data = zlib.compress(self.model_dump_json(exclude_defaults=True).encode(), 9)
        if len(packed := base64.urlsafe_b64encode(data).decode()) > MAX_PACKED:
            raise ScriptError(
                f"{self.file_name}: its forms and special tokens are too many for the handshake"
            )
        return packed

    @classmethod
    def unpack(cls, packed: str) -> Self:
        try:
            data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), MAX_UNPACKED)
            return cls.model_validate_json(data)
        except (ValueError, zlib.error):
            raise EndpointError(
                "the scripted model's handshake cannot be read: the server changed it, or it is of another release"
            ) from None


def template_digest(source: str) -> str:
    return digest(source, 16)


def keep_template(source: str) -> None:
    with contextlib.suppress(OSError, InputError):  # The cache may be read-only.
        write_atomically(cache_dir() / "templates" / template_digest(source), source.encode())


def kept_template(wanted: str) -> str:
    """Gives an empty text if there is none."""
    kept = cache_dir().glob("templates/*")
    return next((path.read_bytes().decode() for path in kept if path.name == wanted), "")
