"""Writes a neutral script in a dialect, as the pieces that the case wants for tokens."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.core.records.script import Call, Cut, Part, Raw, Reasoning, Text, Write
from conformance.scripted.dialects.dialect import Dialect, Frame, ReasoningFrame
from conformance.scripted.dialects.grouping import group_of, grouped
from conformance.scripted.dialects.pieces import Piece, joined, without_first
from conformance.scripted.dialects.probes import call_id
from conformance.scripted.dialects.slips import with_correction, with_slip
from conformance.scripted.dialects.template import Thinking
from conformance.scripted.dialects.values import argument_form, json_text, spelling

# llama-cpp-python's server drops a token of more bytes than this from its output.
LONGEST_TOKEN = 32
_WORD = re.compile(r"\s*\S+|\s+")
_PLACEHOLDER = re.compile(r"\$(name|arguments|index|id|number|key|value)")


def write(parts: Sequence[Part], dialect: Dialect, thinking: Thinking) -> list[Piece]:
    """Writes a whole turn, with its end token."""
    if all(isinstance(part, Reasoning) for part in parts):
        parts = [*parts, Text(text="")]
    correct = slipped = [plain_pieces(parts, index, dialect) for index in range(len(parts))]
    for index, part in enumerate(parts):
        if not isinstance(part, Raw) and part.write.slip:
            slipped = with_slip(slipped, index, part.write.slip)
    pieces = _turn(parts, slipped, dialect, thinking)
    return pieces if slipped is correct else with_correction(pieces, _turn(parts, correct, dialect, thinking))


def _turn(
    parts: Sequence[Part], written: Sequence[list[Piece]], dialect: Dialect, thinking: Thinking
) -> list[Piece]:
    pieces = [piece for part, own in zip(parts, written, strict=True) for piece in _resplit(own, part)]
    if thinking is Thinking.OPENED and dialect.reasoning:
        pieces = _inside_open_block(pieces, dialect.reasoning, dialect)
    if group := group_of(parts):
        pieces = grouped(pieces, group)
    calls_last = isinstance(parts[-1], Call)
    end = (calls_last and dialect.calls.end) or dialect.end
    return [*pieces, Piece(end.encode(), special=True)]


def write_part(parts: Sequence[Part], index: int, dialect: Dialect) -> list[Piece]:
    """Writes one part with no slip, and with the token boundaries that it asks for."""
    return _resplit(plain_pieces(parts, index, dialect), parts[index])


def plain_pieces(parts: Sequence[Part], index: int, dialect: Dialect) -> list[Piece]:
    """Writes one part with its markers apart from its values."""
    part = parts[index]
    if isinstance(part, Raw):
        return [Piece(token.encode(), token in dialect.special) for token in part.raw[dialect.name] if token]
    if isinstance(part, Reasoning):
        frame: Frame = dialect.reasoning or Frame()
        thought = _value(part.reasoning, part.write)
        pieces = [*_fixed(frame.open, dialect), *thought, *_fixed(frame.close, dialect)]
    elif isinstance(part, Text):
        before_call = any(isinstance(later, Call) for later in parts[index:])
        frame = (before_call and dialect.calls.preamble) or dialect.text
        before, after = _joins(parts, index)
        opener, closer = "" if before else frame.open, "" if after else frame.close
        if part.text[-1:].isspace() and closer.isspace():
            closer = ""  # The case has its own white space there.
        pieces = [*_fixed(opener, dialect), *_value(part.text, part.write), *_fixed(closer, dialect)]
    else:
        pieces = _call(parts, index, part, dialect)
    return pieces


def _resplit(pieces: list[Piece], part: Part) -> list[Piece]:
    how = Write() if isinstance(part, Raw) else part.write
    pieces = _of_one_size(pieces, how.split) if isinstance(how.split, int) else pieces
    return _cut(pieces, how.cut) if how.cut else pieces


def _joins(parts: Sequence[Part], index: int) -> tuple[bool, bool]:
    """Tells whether the part before, and the part after, are of this one's kind."""
    kind = type(parts[index])
    before, after = parts[:index][-1:], parts[index + 1 : index + 2]
    return any(isinstance(p, kind) for p in before), any(isinstance(p, kind) for p in after)


def _call(parts: Sequence[Part], index: int, call: Call, dialect: Dialect) -> list[Piece]:
    form, how = dialect.calls, call.write
    if form.argument is None:
        arguments = _value(json_text(call.arguments, form, how), how)
    else:
        arguments = []
        for place, (key, value) in enumerate(call.arguments.items()):
            texts = spelling(value, form, how)
            spelt = [
                piece
                for text, own in texts
                for piece in (_fixed(text, dialect) if own else _value(text, how))
            ]
            whole = (form.between_arguments if place else "") + argument_form(value, form)
            arguments += _fill(whole, {"key": _value(key, how), "value": spelt}, dialect, how)
    before, after = _joins(parts, index)
    number = sum(isinstance(part, Call) for part in parts[:index])
    words = {"name": call.call, "index": str(number), "number": str(number + 1), "id": call_id(number)}
    fields = {name: _value(text, how) for name, text in words.items()} | {"arguments": arguments}
    whole = (form.between if before else form.open) + form.call + ("" if after else form.close)
    return list(_fill(whole, fields, dialect, how))


def _fill(form: str, fields: dict[str, list[Piece]], dialect: Dialect, how: Write) -> Iterator[Piece]:
    for text, name in itertools.zip_longest(*[iter(_PLACEHOLDER.split(form))] * 2):
        for piece in _fixed(text, dialect):
            finely = how.split in ("every-character", "every-byte") and not piece.special
            yield from _value(piece.data.decode(), how) if finely else [piece]
        yield from fields.get(name) or () if name else ()


def _fixed(text: str, dialect: Dialect) -> list[Piece]:
    return [Piece(run.encode(), run in dialect.special, is_markup=True) for run in dialect.split(text)]


def _value(text: str, how: Write) -> list[Piece]:
    if how.split == "every-byte":
        return [Piece(bytes([byte])) for byte in text.encode()]
    if how.split == "words" or isinstance(how.split, int):
        return [piece for word in _WORD.findall(text) for piece in _short_pieces(word)]
    return [Piece(run.encode()) for run in ([text] if how.split == "whole" else text) if run]


def _short_pieces(text: str) -> Iterator[Piece]:
    data = b""
    for character in map(str.encode, text):
        if len(data + character) > LONGEST_TOKEN:
            yield Piece(data)
            data = b""
        data += character
    yield Piece(data)


def _of_one_size(pieces: list[Piece], size: int) -> list[Piece]:
    resized: list[Piece] = []
    for special, group in itertools.groupby(pieces, key=lambda piece: piece.special):
        data = joined(run := list(group))
        resized += run if special else [Piece(data[at : at + size]) for at in range(0, len(data), size)]
    return resized


def _cut(pieces: list[Piece], cut: Cut) -> list[Piece]:
    start = joined(pieces).find(cut.inside.encode())
    if start < 0:
        return pieces
    at, result = start + cut.after, []
    for piece in pieces:
        if 0 < at < len(piece.data):
            result += [Piece(piece.data[:at], firm=True), Piece(piece.data[at:])]
        else:
            result.append(replace(piece, firm=True) if at == len(piece.data) else piece)
        at -= len(piece.data)
    return result


def _inside_open_block(pieces: list[Piece], block: ReasoningFrame, dialect: Dialect) -> list[Piece]:
    """Drops the opener that the prompt already holds, or closes a block that the script has no use for."""
    written = joined(pieces)
    for opener in ((block.in_prompt or block.open).encode(), block.open.strip().encode()):
        if written.startswith(opener):
            # The model could not tell a repeated opener from the prompt's own.
            repeats = 2 if written.startswith(opener * 2) else 1
            return without_first(repeats * len(opener), pieces)
    raw_closer = Piece(block.close.strip().encode(), special=True)
    if raw_closer in pieces and block.open.strip().encode() not in written:
        return pieces
    return [*_fixed(block.close.lstrip(), dialect), *pieces]
