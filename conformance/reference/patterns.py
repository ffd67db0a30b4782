"""JSON Schema has JavaScript's patterns, and llguidance reads Rust's."""

import re

_ATOM = re.compile(r"\\[pPu]\{[^}]*\}|\\c[A-Za-z]|\\.|\[(?:\\.|[^]\\])*\]|\{\d+(?:,\d*)?\}|.", re.DOTALL)
_IN_A_CLASS = re.compile(r"\\[pPu]\{[^}]*\}|\\c[A-Za-z]|\\.|.", re.DOTALL)
_CLASS_ESCAPE = re.compile(r"\\[dDsSwWpP]")
_WHOLE_ATOMS = {"[^]": "(?s:.)", "[]": "[a&&b]", "{": r"\{", "}": r"\}", "]": r"\]"}


def atoms_of(pattern: str) -> list[str]:
    """The pattern's atoms, operators and anchors, each in Rust's syntax. What Rust cannot say is left as it is."""
    return [
        _WHOLE_ATOMS.get(atom) or (_class(atom[1:-1]) if atom[0] == "[" and len(atom) > 1 else _escape(atom))
        for atom in _ATOM.findall(pattern)
    ]


def _class(inside: str) -> str:
    """In Rust a class can hold another, and `&&`, `~~` and `--` are operators."""
    negation = "^" if inside.startswith("^") else ""
    members = _IN_A_CLASS.findall(inside.removeprefix(negation))
    written: list[str] = []
    for index, member in enumerate(members):
        neighbours = members[max(index - 1, 0) : index + 2]
        is_range = len(neighbours) == 3 and not any(map(_CLASS_ESCAPE.match, neighbours))
        if member in ("[", "&", "~") or (member == "-" and (not is_range or "-" in written[-2:])):
            written.append(_code(ord(member)))
        else:
            written.append(_code(8) if member == r"\b" else _escape(member))
    return f"[{negation}{''.join(written)}]"


def _escape(atom: str) -> str:
    if len(atom) == 3 and atom.startswith(r"\c"):
        return _code(ord(atom[2]) % 32)
    if atom == r"\0":
        return _code(0)
    # Rust gives `\<` and `\>` a meaning.
    return _code(ord(atom[1])) if len(atom) == 2 and atom[0] == "\\" and not atom[1].isalnum() else atom


def _code(number: int) -> str:
    return f"\\x{{{number:x}}}"
