"""Reads and writes a dialect as a TOML file."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

import pydantic
import tomli_w

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_toml
from conformance.core.records.base import first_error
from conformance.scripted.dialects.dialect import NAME_PATTERN, Dialect, DialectFile
from conformance.scripted.dialects.source import read_source

_HEADING = "How this model writes. Edit it, and give it to --dialect, which checks it against its template."
_NAME_IN_WORDS = "takes up to 60 small letters, digits, - and _"
_COMMENT_WIDTH = 110


def read_dialect(path: Path, template: Path | None = None) -> Dialect:
    """`template` replaces the file's own."""
    table = {"name": path.stem.lower()} | read_toml(path, 4 * MIB)
    try:
        file = DialectFile.model_validate(table)
    except pydantic.ValidationError as invalid:
        location, message = first_error(invalid, {NAME_PATTERN: _NAME_IN_WORDS})
        raise InputError(
            ": ".join(filter(None, [str(path), ".".join(map(str, location)), message]))
        ) from None
    if template is None and not file.template.text:
        template = path.parent / (file.template.file or path.with_suffix(".jinja").name)
    source = read_source(template).text if template else file.template.text
    return Dialect.model_validate(
        dict(file) | {"template": template or path, "template_source": source, "origin": "file"}
    )


def dialect_toml(dialect: Dialect) -> str:
    fields = [name for name in DialectFile.model_fields if name != "template"]
    lines = [*_comment(_HEADING), "", *_table(dialect, fields, "")]
    source = tomli_w.dumps({"template": {"text": dialect.template_source}}, multiline_strings=True)
    return "\n".join([*lines, "", *_comment(DialectFile.model_fields["template"].description), source])


def _table(model: pydantic.BaseModel, names: list[str], prefix: str) -> Iterator[str]:
    """Writes plain values first, since a key after a table's heading belongs to that table."""
    fields = type(model).model_fields
    given = [name for name in names if getattr(model, name) != fields[name].default or name == "format"]
    for name in sorted(given, key=lambda name: isinstance(getattr(model, name), pydantic.BaseModel | dict)):
        value, key = getattr(model, name), fields[name].serialization_alias or name
        if isinstance(value, pydantic.BaseModel):
            yield from ("", *_comment(fields[name].description), f"[{prefix}{key}]")
            yield from _table(value, list(type(value).model_fields), f"{prefix}{key}.")
        elif isinstance(value, dict):
            nested = {prefix.rstrip("."): {key: value}} if prefix else {key: value}
            yield from ("", *_comment(fields[name].description), tomli_w.dumps(nested).rstrip("\n"))
        else:
            yield from (*_comment(fields[name].description), tomli_w.dumps({key: value}).rstrip("\n"))


def _comment(text: str | None) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text or "", _COMMENT_WIDTH)]
