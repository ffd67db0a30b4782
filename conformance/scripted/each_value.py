"""A script in which the model tries a contrary value for each key of one object, whatever became of the last.

Each key is a token that comes only once, so the model needs to remember nothing before it. A contrary value is one
token with the space before it and the comma after it. Where a server forbids that, the model says the space alone,
and then the valid value. Every second choice is thus the same token, which keeps the model narrow.
"""

import itertools
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from conformance.core.errors import ScriptError
from conformance.core.jsonvalues import Json, parse_object
from conformance.core.records.schema_forms import ARGUMENT, FIRST, LAST
from conformance.core.records.script import Call, Part, Text
from conformance.scripted.dialects.pieces import Piece


def in_one_piece(parts: Sequence[Part]) -> list[Part]:
    return [
        part.model_copy(update={"write": part.write.model_copy(update={"split": "whole"})})
        for part in parts
        if isinstance(part, Call | Text)
    ]


def trying_each_value(
    pieces: Sequence[Piece], valid: Part, contrary: Part
) -> tuple[tuple[Piece, ...], frozenset[bytes]]:
    """`pieces` spell `valid`, with its object in one piece. Gives the new pieces, and the tokens of the keys."""
    values, tried = _object_in(valid), _object_in(contrary)
    keys = {name: _token(f'{"" if name == FIRST else " "}"{name}":') for name in values}
    body = []
    for name, following in itertools.pairwise(values):
        right, wrong = (f"{_json(each[name])}," for each in (values, tried))
        instead = () if right == wrong else ((_token(" "), _token(right), keys[following]),)
        body += [keys[name], replace(_token(f" {wrong}"), otherwise=instead)]
    head, tail = _around(pieces)
    # The dialect may have other ways to open the answer, and each has its own way to close it.
    endings: list[tuple[Piece, ...]] = []
    for at, piece in enumerate(head):
        others = [_around(other) for other in piece.otherwise]
        head[at] = replace(piece, otherwise=tuple((*opening, keys[FIRST]) for opening, _ in others))
        endings += [tuple(ending) for _, ending in others if ending != tail]
    if endings:
        at = next(at for at, (one, other) in enumerate(zip(tail, endings[0], strict=False)) if one != other)
        tail[at] = replace(tail[at], otherwise=(endings[0][at:],))
    return (*head, *body, keys[LAST], *tail), frozenset(key.data for key in keys.values())


def _around(pieces: Sequence[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Gives what comes before the first key, and what comes after the last."""
    first, last = (f'"{name}":'.encode() for name in (FIRST, LAST))
    for at, piece in enumerate(pieces):
        if first in piece.data and last in piece.data:
            opening = replace(piece, data=piece.data.partition(first)[0], firm=True)
            return [*pieces[:at], opening], [Piece(piece.data.rpartition(last)[2]), *pieces[at + 1 :]]
    raise ScriptError("the dialect does not write an object as JSON")


def _object_in(part: Part) -> Json:
    found = part.arguments[ARGUMENT] if isinstance(part, Call) else parse_object(getattr(part, "text", ""))
    return found or {}


def _token(text: str) -> Piece:
    return Piece(text.encode(), firm=True)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
