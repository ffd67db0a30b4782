"""The grammar of arguments in Gemma 4's syntax, which is JSON's only for numbers, booleans and null."""

import json
from typing import Any

from ..conversation import Json, Tool
from ..grammar import Grammar, check_enforceable, either, literal, unenforceable
from ..schemas import TYPE_NAMES, branches
from .tagged_grammar import string_grammar

QUOTE = '<|"|>'
_NOT_ENFORCED = ("enum", "prefixItems", "patternProperties", "minProperties", "maxProperties")


def arguments_grammar(grammar: Grammar, tool: Tool) -> str:
    if tool.strict:
        check_enforceable(tool.parameters)
    root = {"type": "object"} | (tool.parameters if tool.strict else {})
    return _Values(grammar, root).of(root)


class _Values:
    def __init__(self, grammar: Grammar, root: Json) -> None:
        self._grammar, self._root = grammar, root
        self._root_key = json.dumps(root)

    def of(self, schema: Any) -> str:
        return self._grammar.recursive((self._root_key, json.dumps(schema)), lambda: self._options(schema))

    def _options(self, schema: Any) -> str:
        options = [
            self._typed(branch | {"type": kind})
            for branch in branches(schema, self._root)
            for kind in ([branch["type"]] if "type" in branch else TYPE_NAMES.values())
        ]
        if not any(options):
            raise unenforceable("no value fits it")
        return either(filter(None, options))

    def _typed(self, schema: Json) -> str | None:
        if schema["type"] == "string":
            text = string_grammar(schema, QUOTE)
            return text and self._grammar.shortest(f"{literal(QUOTE)} {text} {literal(QUOTE)}")
        if schema["type"] not in ("array", "object"):
            return self._grammar.json({k: v for k, v in schema.items() if v != [] or k != "allOf"})
        if found := next((keyword for keyword in _NOT_ENFORCED if keyword in schema), None):
            raise unenforceable(f"`{found}` on an {schema['type']} has no grammar in this model's format")
        return self._array(schema) if schema["type"] == "array" else self._object(schema)

    def _array(self, schema: Json) -> str:
        least, most = int(schema.get("minItems", 0)), schema.get("maxItems")
        if most == 0 or schema.get("items") is False:
            return '"[" "]"'
        item = self.of(schema.get("items", {}))
        more = f"{{{max(least - 1, 0)},{'' if most is None else int(most) - 1}}}"
        items = item if most == 1 else f'{item} ("," {item}){more}'
        return f'"[" ({items}){"" if least else "?"} "]"'

    def _object(self, schema: Json) -> str:
        declared, others = schema.get("properties", {}), schema.get("additionalProperties", {})
        if not declared and others is not False:
            member = f'/[^:,{{}}<]+/ ":" {self.of(others)}'
            return f'"{{" ({member} ("," {member})*)? "}}"'
        # The template sorts keys, so a model has seen that order as well as the schema's.
        orders = dict.fromkeys([tuple(declared), tuple(sorted(declared, key=str.lower))])
        return f'"{{" {either(self._members(schema, keys) for keys in orders)} "}}"'

    def _members(self, schema: Json, keys: tuple[str, ...]) -> str:
        """Works back from the last key. Only a member that follows another has a comma."""
        opening = following = '""'
        for key in reversed(keys):
            member = f"{literal(key + ':')} {self.of(schema['properties'][key])}"
            is_required = key in schema.get("required", [])
            opening = self._grammar.rule(f"{member} {following}" + ("" if is_required else f" | {opening}"))
            following = self._grammar.rule(f'("," {member}){"" if is_required else "?"} {following}')
        return opening
