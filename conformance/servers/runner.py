"""Finds and reads a runner file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_toml
from conformance.core.paths import RUNNERS
from conformance.core.records.base import first_error
from conformance.core.records.runner import PATTERN_IN_WORDS, PLACEHOLDER, Runner


def fill(template: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda match: values[match[1]], template)


def shipped_runners() -> list[str]:
    return sorted(path.stem for path in RUNNERS.glob("*.toml"))


def load_runner(name_or_toml_path: str) -> Runner:
    """Loads a shipped runner by its name, or the user's own by its path."""
    if name_or_toml_path.lower().endswith(".toml") or "/" in name_or_toml_path:
        path = Path(name_or_toml_path).expanduser()
    else:
        path = _shipped(name_or_toml_path)
    table = _read(path)
    for derived in ("name", "here"):
        if derived in table:
            raise InputError(f"{path}: {derived}: this comes from the file's path; remove it")
    try:
        return Runner.model_validate(table | {"name": path.stem, "here": path.parent.absolute()})
    except ValidationError as error:
        location, message = first_error(error, PATTERN_IN_WORDS)
        raise InputError(
            ": ".join(filter(None, [str(path), ".".join(map(str, location)), message]))
        ) from None


def _shipped(name: object) -> Path:
    known = shipped_runners()
    if str(name).strip().lower() not in known:
        raise InputError(f"no runner is named {name!r}; give a .toml file or one of: {', '.join(known)}")
    return RUNNERS / f"{str(name).strip().lower()}.toml"


def _read(path: Path) -> dict[str, Any]:
    table = read_toml(path, MIB)
    if "extends" not in table:
        return table
    try:
        merged = _read(_shipped(table.pop("extends")))
    except InputError:
        raise InputError(f"{path}: extends: must be one of {', '.join(shipped_runners())}") from None
    # The new file may set the server up otherwise, and a wrong default would be held against the server.
    merged.pop("default_temperature", None)
    for key, value in table.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merged[key] | value if both_tables else value
    return merged
