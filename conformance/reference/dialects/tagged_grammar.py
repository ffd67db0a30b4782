"""The grammar of arguments written as raw text between tags."""

from dataclasses import dataclass
from typing import Any

from llguidance import regex_to_lark

from ..conversation import Json, Tool
from ..errors import RequestError
from ..grammar import GAP, Grammar, check_enforceable, either, lacking, literal
from ..patterns import atoms_of
from ..schemas import branches

_DATE = r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
_TIME = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)"
_HOST = r"[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\.[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*"
_OCTET = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_FORMATS = {
    "date": _DATE,
    "time": _TIME,
    "date-time": f"{_DATE}T{_TIME}",
    "duration": r"P(\d+W|(\d+[YMD])+(T(\d+[HMS])+)?|T(\d+[HMS])+)",
    "hostname": _HOST,
    "email": rf"[a-zA-Z0-9_%+-]+(\.[a-zA-Z0-9_%+-]+)*@{_HOST}",
    "ipv4": rf"{_OCTET}(\.{_OCTET}){{3}}",
    "ipv6": r"[0-9a-fA-F]{0,4}(:[0-9a-fA-F]{0,4}){2,7}",
    "uuid": r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "uri": r"[a-zA-Z][a-zA-Z0-9+.-]*:[!-~]*",
}


@dataclass(frozen=True)
class Tags:
    before_key: str
    after_key: str
    before_value: str
    after_value: str
    padding: str = ""  # It frames a value on both sides.
    # A format may say before each value which of the two it is.
    before_string: str = ""
    before_json: str = ""


def arguments_grammar(grammar: Grammar, tool: Tool, tags: Tags) -> str:
    """The tool's arguments, each followed by optional white space."""

    def argument(key: str, value: str) -> str:
        opening = f"{GAP} {literal(tags.before_value)}" if tags.before_value else ""
        head = grammar.terminal(f"{literal(tags.before_key)} {key} {literal(tags.after_key)} {opening}")
        return grammar.rule(f"{head} {value} {GAP}")

    anything = argument(rf"/[^<>\n{tags.after_key[0]}]+/", grammar.through(tags.after_value)) + "*"
    if not tool.strict:
        return anything
    check_enforceable(tool.parameters)
    shapes = []
    for shape in branches(tool.parameters, tool.parameters):
        declared, required = shape.get("properties", {}), shape.get("required", [])
        if not isinstance(declared, dict) or not isinstance(required, list):
            raise RequestError(f"{tool.name} has malformed `properties` or `required`", "tools")
        sequence = [
            argument(literal(key), _value(grammar, schema, tool.parameters, tags))
            + ("" if key in required else "?")
            for key, schema in declared.items()
        ]
        is_map = not declared and shape.get("additionalProperties") is not False
        shapes.append(anything if is_map else " ".join(sequence) or '""')
    return grammar.rule(either(shapes))


def _value(grammar: Grammar, schema: Any, root: Json, tags: Tags) -> str:
    padding, closer = literal(tags.padding), literal(tags.after_value)
    options = []
    for branch in branches(schema, root):
        if branch.get("type", "string") == "string":
            if text := string_grammar(branch, tags.after_value):
                options.append(
                    grammar.shortest(
                        f"{literal(tags.before_string + tags.padding)} {text} {padding} {closer}"
                    )
                )
            continue
        value = grammar.json(
            {key: item for key, item in branch.items() if item != [] or key != "allOf"}, root
        )
        if branch["type"] == "boolean" and "enum" not in branch and not tags.before_json:
            value = either([value, '"True"', '"False"'])
        lead = tags.before_json + tags.padding
        options.append(f"{literal(lead) if lead else ''} {value} {GAP} {closer}")
    return either(options)


def string_grammar(schema: Json, closer: str) -> str | None:
    """Raw text that fits `schema` and lacks `closer`, or None if no string fits."""
    demands = [_sized(schema.get("minLength", 0), schema.get("maxLength"), closer)]
    if isinstance(schema.get("enum"), list):
        words = [literal(word) for word in schema["enum"] if isinstance(word, str)]
        if not words:
            return None
        demands.append(either(words))
    if isinstance(pattern := schema.get("pattern"), str):
        demands.append(_searched(pattern))
    if known := _FORMATS.get(str(schema.get("format"))):
        demands.append(f"/{regex_to_lark(known)}/")
    return "(" + " & ".join(demands) + ")"


def _sized(least: float, most: float | None, closer: str) -> str:
    def run(low: float, high: float | None) -> str:
        return f"/(?s:.{{{int(low)},{'' if high is None else int(high)}}})/"

    safe = least + 2 * len(closer)
    if most is None or most <= safe:
        return f"({run(least, most)} & {lacking(closer)})"
    # llguidance runs out of fuel on `lacking` under a large bound. It is needed only while the value
    # is too short: after that, the lexeme ends at the first closer.
    short, start = (f"({run(low, safe)} & {lacking(closer)})" for low in (least, safe))
    return f"({short} | {start} {run(0, most - safe)})"


def _searched(pattern: str) -> str:
    """A schema's pattern may match anywhere, unless it is anchored; a lexeme's must match it all."""
    options: list[list[str]] = [[]]
    depth = 0
    for atom in atoms_of(pattern):
        depth += (atom == "(") - (atom == ")")
        if atom == "|" and not depth:
            options.append([])
        else:
            options[-1].append(atom)
    return either(f"/{regex_to_lark(_padded(atoms), 'dw')}/" for atoms in options)


def _padded(atoms: list[str]) -> str:
    starts, ends = atoms[:1] == ["^"], atoms[-1:] == ["$"]
    body = "".join(atoms[starts : len(atoms) - ends])
    return f"{'' if starts else '(?s:.*)'}(?:{body}){'' if ends else '(?s:.*)'}"
