"""Reads a client's file, and rewrites its measured part."""

import re
import textwrap
from collections.abc import Collection
from pathlib import Path

from pydantic import TypeAdapter

from conformance.core.errors import InputError
from conformance.core.files import read_text, write_atomically
from conformance.core.ids import is_for_each_client
from conformance.core.jsonvalues import Location
from conformance.core.records.client import ClientFile, Measured
from conformance.core.yamlfile import Document, dump_yaml

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,39}")
# The section runs to the next top-level key, or to the end.
_MEASURED = re.compile(r"^measured:.*\n?(?:(?![^\s#]).*\n?)*", re.M)
_INLINE_BELOW = 90


def name_of(path: Path) -> str:
    if not _NAME.fullmatch(name := path.stem.lower()):
        raise InputError(f"{path}: a client is named after its file; use letters, digits, `.`, `_` and `-`")
    return name


def read_client(document: Document) -> ClientFile:
    client = document.parse(ClientFile).read_from(document.path)
    sections = [f"{api}{mode}" for api in client.apis for mode in ("", "-stream", "-plain")]
    for name, shape in client.requests.items():
        _check(document, ("requests", name, "api"), shape.api, client.apis, "apis")
        if shape.version:
            _check(document, ("requests", name, "version"), shape.version, client.versions, "versions")
    for version, measurements in client.measured.items():
        for key in measurements:
            _check(document, ("measured", version, key), key, sections, "apis")
    if shared := [name for need in client.needs for name in need.cases if is_for_each_client(name)]:
        for name in filter(lambda name: "[" in name, shared):
            raise document.error(("needs",), f"{name} runs on each API of the client; leave out the brackets")
        for api in filter(lambda api: not client.usual_request(api), client.apis):
            raise document.error(
                ("requests",), f"needs a shape for the {api} API, in which {shared[0]} is sent"
            )
    if both := client.breaks.keys() & client.copes.keys():
        raise document.error(("copes", min(both)), "is in `breaks` too")
    return client


def _check(document: Document, at: Location, value: str, known: Collection[str], key: str) -> None:
    if value not in known:
        raise document.error(at, f"should be {' or '.join(map(repr, known))}, by the file's `{key}`")


def write_measured(path: Path, measured: Measured) -> None:
    """Puts `measured` at the end of the file. What a person wrote stays as it is, with its comments."""
    data = TypeAdapter(Measured).dump_python(measured, mode="json", exclude_defaults=True)
    written = _MEASURED.sub("", read_text(path)).rstrip("\n")
    write_atomically(path, f"{written}\nmeasured:\n{textwrap.indent(dump_yaml(data, _INLINE_BELOW), '  ')}")
