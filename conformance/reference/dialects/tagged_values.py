"""Arguments written as raw text between tags. Only the tool's schema can tell `02134` from a number."""

import json
from collections.abc import Callable
from decimal import Decimal

from ..conversation import Json
from ..jsontext import loads
from ..schemas import parameter_branches, properties, type_name
from .turn import Turn

# Templates that print values with Jinja's `string` filter have taught models these.
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}


class ArgumentWriter:
    """Starts a call, and writes its tagged values as one JSON object."""

    def __init__(self, turn: Turn, name: str) -> None:
        self._turn = turn
        self._schema = turn.tools[name].parameters if name in turn.tools else {}
        self._declared = properties(self._schema)
        self._keys: set[str] = set()
        self._branches: list[Json] = []
        self._held: list[str] | None = None
        turn.start_call(name)

    def expects(self, key: str) -> bool:
        return key in self._declared and key not in self._keys

    def start_value(self, key: str) -> Callable[[str], None]:
        self._turn.arguments(f"{', ' if self._keys else '{'}{_quoted(key)}: ")
        self._keys.add(key)
        self._branches = parameter_branches(self._schema, key)
        if self._branches and all(branch.get("type") == "string" for branch in self._branches):
            self._held = None
            self._turn.arguments('"')
            return lambda text: self._turn.arguments(_quoted(text)[1:-1])
        self._held = []
        return self._held.append

    def end_value(self) -> None:
        self._turn.arguments('"' if self._held is None else _typed("".join(self._held), self._branches))

    def end_call(self) -> None:
        self._turn.arguments("}" if self._keys else "")
        self._turn.end_call()


def _typed(raw: str, branches: list[Json]) -> str:
    types = [branch.get("type") for branch in branches]
    if any(isinstance(branch.get("enum"), list) and raw in branch["enum"] for branch in branches):
        return _quoted(raw)
    text = raw.strip()
    if "string" not in types or "boolean" in types:
        text = _PYTHON_WORDS.get(text, text)
    try:
        value = loads(text)
    except ValueError:
        return _quoted(raw)
    kind = type_name(value)
    if kind == "number" and "integer" in types and "number" not in types and value.is_integer():
        return str(int(Decimal(text))) if value else "0"
    fits = kind in types or (kind == "integer" and "number" in types)
    # The text itself is kept, as a float would round it.
    return text if kind != "string" and (fits or "string" not in types) else _quoted(raw)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
