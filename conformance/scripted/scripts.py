"""Builds the script of one turn, with a version for each prompt that changes it."""

import itertools
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from conformance.catalog.case import Case
from conformance.core.records.case import TurnSpec
from conformance.core.records.script import END_OF_TURN, Call, Part, Raw, Reasoning, Text
from conformance.core.records.tools import Tool
from conformance.core.text import digest
from conformance.scripted.dialects.dialect import Dialect, Format
from conformance.scripted.dialects.pieces import Piece, joined
from conformance.scripted.dialects.template import Thinking, analyse_template
from conformance.scripted.dialects.writing import write
from conformance.scripted.each_value import in_one_piece, trying_each_value
from conformance.scripted.phrases import NAMESPACE_DROPPED, tripped

# Raise this when the same scripts compile to a model that behaves differently.
COMPILER_VERSION = 5

# A server that flattens a namespace for the template joins it to the function's name with one of these.
SEPARATORS = ("__", ".", "::", "/", ":", "-", "_", "")
_PLAIN_RUN = re.compile(r"[ !#-%(-;=?-\[\]-~]{8,}")


class PromptFlag(NamedTuple):
    """A fact about the prompt that the model can see: it is set when any of the flag's phrases is there."""

    name: str
    is_tripwire: bool = False


DESCRIBED = PromptFlag("namespace described")
_SPELT = tuple(PromptFlag(f"namespace joined by {separator!r}") for separator in SEPARATORS)


@dataclass(frozen=True)
class Script:
    versions: dict[frozenset[PromptFlag], tuple[Piece, ...]]
    """The key is a set of flags. The model says the version with the largest set that the prompt lacks."""
    flags: dict[PromptFlag, set[str]]
    starts_anywhere: bool
    """The prompt may end in the middle of an assistant's message."""
    landmarks: frozenset[bytes] = frozenset()
    """These tokens come once, and what follows one does not depend on what came before it."""


def has_script(turn: TurnSpec) -> bool:
    return "model" in turn.model_fields_set


def plain_script(text: str, dialect: Dialect, thinking: Thinking) -> Script:
    return Script({frozenset(): _sentence(text, dialect, thinking)}, {}, starts_anywhere=True)


def turn_script(case: Case, index: int, dialect: Dialect, thinking: Thinking) -> Script:
    turn = case.spec.turns[index]
    if case.spec.schema_forms and case.spec.schema_forms.is_strict and turn.contrary:
        whole = _with_optional_gap(_with_optional_fence(in_one_piece(turn.model), dialect, thinking), dialect)
        each, keys = trying_each_value(whole, turn.model[0], turn.contrary[0])
        return Script({frozenset(): each}, {}, starts_anywhere=False, landmarks=keys)
    flags = _namespace_flags(turn, case.tools[index])
    versions = {}
    for lacking, separator in _spellings() if flags else [(frozenset[PromptFlag](), None)]:
        dropped = DESCRIBED in lacking
        pieces = _with_optional_fence(_spell(turn.model, separator, dropped), dialect, thinking)
        if turn.contrary is not None:
            tried = _spell(_after_the_same_reasoning(turn.contrary, turn.model), separator, dropped)
            pieces = _contrary(write(tried, dialect, thinking), pieces)
        # Several versions have to share their first pieces.
        if _may_be_constrained(turn) and not (flags or turn.tripwire):
            pieces = _with_optional_gap(pieces, dialect)
        versions[lacking] = tuple(pieces)
    if wire := turn.tripwire:
        wired = {PromptFlag(f"phrase {phrase}", is_tripwire=True): phrase for phrase in wire.phrases}
        flags |= {flag: spellings_of(phrase, dialect) for flag, phrase in wired.items()}
        alarms = {
            flag: dict.fromkeys(versions, _sentence(tripped(phrase, bool(wire.found)), dialect, thinking))
            for flag, phrase in wired.items()
        }
        absent = [some for n in range(len(wired)) for some in itertools.combinations(wired, n + 1)]
        # Where several phrases are missing, the model names the first.
        versions = (alarms[absent[0][0]] if wire.found else versions) | {
            lacking.union(some): pieces
            for some in absent
            for lacking, pieces in (versions if wire.found else alarms[some[0]]).items()
        }
    last = turn.history[-1] if turn.history and turn.user is None else None
    return Script(versions, flags, starts_anywhere=bool(last and last.user is None and last.results is None))


def spoken(case: Case, turn_index: int, dialect: Dialect) -> str:
    """The text that the model writes after the dialect's own template, without its end token."""
    pieces = write(case.spec.turns[turn_index].model, dialect, analyse_template(dialect).thinking)
    return joined(pieces[:-1]).decode()


def scripts_digest(cases: Sequence[Case], dialect: Dialect) -> str:
    """Two models have the same digest exactly when they have the same scripts, whatever their templates."""
    turns = {id(turn): turn for case in cases for turn in case.spec.turns if has_script(turn)}
    scripts = {
        ascii((turn.cue_phrase, turn.model_dump(include={"model", "contrary", "tripwire"})))
        for turn in turns.values()
    }
    whole = [
        str(COMPILER_VERSION),
        dialect.model_dump_json(include=set(Format.model_fields)),
        *sorted(scripts),
    ]
    return digest("\n".join(whole), 12)


def _sentence(text: str, dialect: Dialect, thinking: Thinking) -> tuple[Piece, ...]:
    return tuple(write([Text(text=text)], dialect, thinking))


def _with_optional_fence(parts: Sequence[Part], dialect: Dialect, thinking: Thinking) -> list[Piece]:
    pieces = write(parts, dialect, thinking)
    fence, answer = dialect.json_fence, parts[-1] if parts else None
    if fence and isinstance(answer, Text) and answer.text.startswith(("{", "[")):
        fenced = write(
            [*parts[:-1], Text(text=fence.open), answer, Text(text=fence.close)], dialect, thinking
        )
        at = _shared_length(pieces, fenced)
        pieces[at] = replace(pieces[at], otherwise=(tuple(fenced[at:]),))
    return pieces


def _may_be_constrained(turn: TurnSpec) -> bool:
    # A slip has second choices of its own. Another before them would double its steps, and slow the whole model.
    if turn.has_slip:
        return False
    return turn.contrary is not None or any(
        isinstance(part, Call) or (isinstance(part, Text) and part.text.startswith(("{", "[")))
        for part in turn.model
    )


def _with_optional_gap(pieces: list[Piece], dialect: Dialect) -> list[Piece]:
    """A grammar that starts where the reasoning ends may forbid the blank line there. A real model does without."""
    closer = dialect.reasoning.close.strip().encode() if dialect.reasoning else None
    for at, (before, gap, first) in enumerate(zip(pieces, pieces[1:], pieces[2:], strict=False), 1):
        if before.data == closer and gap.is_markup and gap.data.isspace() and not gap.otherwise:
            without = (replace(first, otherwise=()), *pieces[at + 2 :])
            return [*pieces[:at], replace(gap, otherwise=(without, *first.otherwise)), *pieces[at + 1 :]]
    return pieces


def _shared_length(first: Sequence[Piece], second: Sequence[Piece]) -> int:
    return sum(1 for _ in itertools.takewhile(bool, map(operator.eq, first, second)))


def _after_the_same_reasoning(contrary: Sequence[Part], model: Sequence[Part]) -> list[Part]:
    """Starts `contrary` with the reasoning of `model`, so that the two differ only where a server can object."""
    has_its_own = any(isinstance(part, Reasoning) for part in contrary)
    shared = itertools.takewhile(lambda part: isinstance(part, Reasoning) and not has_its_own, model)
    return [*shared, *contrary]


def _contrary(tried: list[Piece], fallback: list[Piece]) -> list[Piece]:
    """Past the first difference each run of text is one token, so a server takes it whole or not at all."""
    shared = _shared_length(tried, fallback)
    if shared == len(fallback):
        return fallback
    first, *later = fallback[shared:]
    rest, otherwise = tried[:shared], ((replace(first, otherwise=()), *later), *first.otherwise)
    for special, run in itertools.groupby(tried[shared:], key=lambda piece: piece.special):
        pieces = list(run)
        pieces = pieces if special else [Piece(joined(pieces))]
        rest += [replace(piece, firm=True, otherwise=otherwise) for piece in pieces]
    return rest


def _spellings() -> Iterator[tuple[frozenset[PromptFlag], str | None]]:
    """A separator is used when the prompt shows none of those before it; None stands for the bare name."""
    for count, separator in enumerate([*SEPARATORS, None]):
        yield frozenset(_SPELT[:count]), separator
    yield frozenset((*_SPELT, DESCRIBED)), None


def _spell(parts: Sequence[Part], separator: str | None, dropped: bool) -> list[Part]:
    spelt: list[Part] = []
    for part in parts:
        if isinstance(part, Call) and part.namespace and dropped:
            before = [earlier for earlier in spelt if not isinstance(earlier, Call | Raw)]
            return [*before, Text(text=NAMESPACE_DROPPED)]
        if isinstance(part, Call) and part.namespace and separator is not None:
            part = part.model_copy(update={"call": f"{part.namespace}{separator}{part.call}"})
        spelt.append(part)
    return spelt


def _namespace_flags(turn: TurnSpec, tools: Sequence[Tool]) -> dict[PromptFlag, set[str]]:
    flags: dict[PromptFlag, set[str]] = {}
    for call in (*turn.model, *(turn.contrary or ())):
        if isinstance(call, Call) and call.namespace:
            for flag, separator in zip(_SPELT, SEPARATORS, strict=True):
                flags.setdefault(flag, set()).add(f"{call.namespace}{separator}{call.call}")
            functions = [f for t in tools if t.name == call.namespace for f in t.tools if f.name == call.call]
            runs = [run.strip() for f in functions for run in _PLAIN_RUN.findall(f.description or "")]
            flags.setdefault(DESCRIBED, set()).add(max(runs, key=len, default="")[:120] or call.call)
    return flags


def spellings_of(phrase: str, dialect: Dialect) -> set[str]:
    before, closes, after = phrase.partition(END_OF_TURN)
    if not closes:
        return {phrase}
    # Templates and servers differ on whether they trim a turn's last white space.
    endings = {before, *(before.rstrip() + space for space in ("", " ", "\n", "\n\n"))}
    return {ending + closer + after for ending in endings for closer in dialect.closers}
