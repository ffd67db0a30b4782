"""Helpers for writing llguidance's Lark grammars."""

import json
import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from llguidance import LLMatcher

from .conversation import Json, Tool
from .errors import RequestError
from .patterns import atoms_of

ANYTHING = "/(?s:.*)/"
# White space is bounded, or a model that is denied what it wanted could pad for ever.
GAP = r"/[ \t\r\n]{1,20}/?"

_JSON_OPTIONS = {
    "whitespace_pattern": r"[ \t\r\n]{1,80}",
    "json_allow_general_unicode_escapes": True,
}
_KNOWN_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri")
_SCHEMA_MAPS = ("properties", "patternProperties", "$defs", "definitions")
_DATA = ("const", "enum", "default", "examples")


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def either(options: Iterable[str]) -> str:
    return "(" + " | ".join(options) + ")"


def lacking(*markers: str) -> str:
    """A terminal for any text that holds none of the markers."""
    return f"({ANYTHING} & ~({ANYTHING} {either(map(literal, markers))} {ANYTHING}))"


class Grammar:
    """Collects definitions. Each method returns the name of the one that it added."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}
        self._recursive: dict[Hashable, str] = {}
        self._bodies: dict[str, str] = {}

    def rule(self, body: str) -> str:
        return self._define("rule", body)

    def recursive(self, key: Hashable, body: Callable[[], str]) -> str:
        """A rule that has its name before its body is written, so that the body can lead back to it."""
        if key not in self._recursive:
            name = self._recursive[key] = f"recursive_{len(self._recursive)}"
            self._bodies[name] = body()
        return self._recursive[key]

    def terminal(self, body: str) -> str:
        """One lexeme. The lexer is greedy, so free text and the marker that ends it must share one."""
        return self._define("TERMINAL", body)

    def shortest(self, body: str) -> str:
        """One lexeme that ends as soon as it can."""
        return self._define("lazy", body)

    def through(self, marker: str, before: str = "") -> str:
        """Free text, up to and including the first `marker`."""
        return self.terminal(f"{before} {lacking(marker)} {literal(marker)}")

    def json(self, schema: Json, root: Json | None = None) -> str:
        """JSON that fits `schema`, whose references point into `root`."""
        moved = "#" if root is None else "#/$defs/root"
        if (whole := _enforceable(schema, moved)) is False:
            raise unenforceable("no value fits it")
        if root is not None:
            whole |= {"$defs": {"root": _enforceable(root, moved)}}
        return self.rule("%json " + json.dumps(whole | {"x-guidance": _JSON_OPTIONS}))

    def arguments(self, tool: Tool) -> str:
        return self.json({"type": "object"} | (tool.parameters if tool.strict else {}))

    def source(self, start: str) -> str:
        # With forcing on, fixed text would be allowed in only one of its splits into tokens.
        lines = ['%llguidance {"no_forcing": true}', f"start: {start}"]
        for (kind, body), name in self._names.items():
            lines.append(f"{name}{'[lazy]' if kind == 'lazy' else ''}: {body}")
        lines += (f"{name}: {body}" for name, body in self._bodies.items())
        return "\n".join(lines)

    def _define(self, kind: str, body: str) -> str:
        return self._names.setdefault((kind, body), f"{kind}_{len(self._names)}")


def check_enforceable(schema: Json) -> None:
    grammar = Grammar()
    if problem := LLMatcher.validate_grammar(grammar.source(grammar.json(schema))):
        raise unenforceable(problem)


def unenforceable(problem: str) -> RequestError:
    reason = problem.partition("\n")[0][:500]
    return RequestError(f"A schema cannot be enforced: {reason}", code="invalid_json_schema")


def _enforceable(node: Any, base: str) -> Any:
    """Drop keywords that demand nothing but that llguidance would refuse, and move references to `base`."""
    if isinstance(node, list):
        return [_enforceable(item, base) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("not") in ({}, True):  # This is how zod writes a value that is absent.
        return False
    kept: Json = {}
    for key, value in node.items():
        if key in _SCHEMA_MAPS and isinstance(value, dict):
            kept[key] = {name: _enforceable(child, base) for name, child in value.items()}
        elif key == "$ref" and isinstance(value, str):
            kept[key] = re.sub("^#(?=/|$)", base, value)  # An anchor is found wherever it is.
        elif key == "pattern" and isinstance(value, str):
            kept[key] = "".join(atoms_of(value))
        elif not _demands_nothing(key, value):
            kept[key] = value if key in _DATA else _enforceable(value, base)
    return kept


def _demands_nothing(key: str, value: Any) -> bool:
    return (
        key in ("$schema", "$id", "x-guidance")
        or (key == "format" and value not in _KNOWN_FORMATS)
        or (key == "propertyNames" and value == {"type": "string"})
        or (key in ("dependencies", "dependentRequired", "dependentSchemas") and value == {})
        or (key == "uniqueItems" and value is False)
    )
