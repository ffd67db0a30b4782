"""Rewrites a request's history into a client's own form, by the edits in its request shape."""

import re
from collections.abc import Sequence
from typing import Any

from conformance.core.jsonvalues import Json
from conformance.core.records.tools import HistoryEdit

_REFERENCE = re.compile(r"\$(\w+(?:\.\w+)*)")
_ABSENT = object()


def edited(history: Any, edits: Sequence[HistoryEdit]) -> Any:
    """Each edit sees what those before it made."""
    for edit in edits if isinstance(history, list) else ():
        kept = (entry for entry in history if not (edit.omit and _fits(entry, edit)))
        history = [_apply(edit, entry) if _fits(entry, edit) else entry for entry in kept]
    return history


def _fits(entry: Any, edit: HistoryEdit) -> bool:
    if not isinstance(entry, dict):
        return False
    # Null stands for an absent key too.
    values = {path: None if (value := _at(entry, path)) is _ABSENT else value for path in edit.where}
    return values == edit.where


def _apply(edit: HistoryEdit, entry: Json) -> Json:
    kept = {key: value for key, value in entry.items() if key not in edit.drop}
    return {**kept, **_filled(edit.set, entry)}


def _filled(template: Any, entry: Json) -> Any:
    """A reference to what the entry lacks leaves its key out, as a client leaves out what the server did."""
    if isinstance(template, dict):
        pairs = ((key, _filled(value, entry)) for key, value in template.items())
        return {key: value for key, value in pairs if value is not _ABSENT}
    if isinstance(template, list):
        return [value for each in template if (value := _filled(each, entry)) is not _ABSENT]
    found = isinstance(template, str) and _REFERENCE.fullmatch(template)
    return _at(entry, found[1]) if found else template


def _at(value: Any, path: str) -> Any:
    for step in path.split("."):
        if isinstance(value, list):
            value = {str(index): each for index, each in enumerate(value)}
        if not isinstance(value, dict) or step not in value:
            return _ABSENT
        value = value[step]
    return value
