"""Holds a dialect to its template: on each probe turn, it has to write what the template renders."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.core.errors import InputError
from conformance.core.jsonvalues import show
from conformance.core.records.script import Call, Part
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.features import FEATURES
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.probes import ANSWER, CALLS, KEYS, NAMES, REASONING, TEXT, THOUGHT, Probes
from conformance.scripted.dialects.template import Thinking, output_of
from conformance.scripted.dialects.writing import write, write_part

SEVERAL_CALLS, TEXT_BESIDE_A_CALL = "several calls", "text beside a call"
_TURNS: dict[str, Sequence[Part]] = {
    "an answer": [ANSWER],
    "a call": CALLS[:1],
    "two arguments": [Call(call=NAMES[0], arguments=dict.fromkeys(KEYS, "v"))],
    "reasoning and an answer": [REASONING, ANSWER],
    "reasoning and a call": [REASONING, CALLS[0]],
    SEVERAL_CALLS: CALLS,
    TEXT_BESIDE_A_CALL: [ANSWER, CALLS[0]],
    **{name: [Call(call=NAMES[0], arguments=feature.probe)] for name, feature in FEATURES.items()},
}


@dataclass(frozen=True)
class Mismatch:
    turn: str
    written: str
    rendered: str | None

    def __str__(self) -> str:
        theirs = "refuses it" if self.rendered is None else f"renders {show(self.rendered, 300)}"
        return f"for {self.turn}, the dialect writes {show(self.written, 300)}, and the template {theirs}"


def mismatches(dialect: Dialect, probes: Probes) -> Iterator[Mismatch]:
    """Yields each probe turn that the dialect claims to write, and writes otherwise than the template."""
    calls = dialect.calls
    claims = {
        SEVERAL_CALLS: calls.parallel,
        TEXT_BESIDE_A_CALL: calls.with_text and not dialect.moves_preamble,
    }
    for name in _TURNS:
        claimed = claims.get(name, name not in calls.cannot_write)
        if claimed and (mismatch := _compare(name, dialect, probes)):
            yield mismatch


def call_mismatch(dialect: Dialect, probes: Probes) -> Mismatch | None:
    """Compares only the calls, since another template of the family may have another think block or end token."""
    for name in ("a call", "two arguments"):
        texts, turn = _call_texts(dialect, _TURNS[name]), probes.turn(*_TURNS[name])
        if not any(text in (turn or "") for text in texts):
            return Mismatch(name, texts[0], turn)
    return None


def writes_the_same_calls(dialect: Dialect, other: Dialect) -> bool:
    turns = [CALLS[:1], _TURNS["two arguments"], _TURNS["an object"]]
    return all(_call_texts(dialect, parts)[0] in _call_texts(other, parts) for parts in turns)


def _call_texts(dialect: Dialect, parts: Sequence[Part]) -> list[str]:
    return [joined(write_part(parts, 0, each)).decode().strip() for each in _spellings(dialect)]


def _spellings(dialect: Dialect) -> list[Dialect]:
    """Returns the dialect as the model writes calls, and as the template shows earlier ones."""
    calls = dialect.calls.model_copy(update={"call": dialect.calls.in_history or dialect.calls.call})
    return [dialect, dialect.model_copy(update={"calls": calls})]


def within_its_limits(dialect: Dialect, probes: Probes) -> Dialect:
    """Narrows a derived dialect, so that it claims only what it writes as the template does."""
    wrong = {mismatch.turn: mismatch for mismatch in mismatches(dialect, probes)}
    limits = {
        "parallel": dialect.calls.parallel and not wrong.pop(SEVERAL_CALLS, None),
        "with_text": dialect.calls.with_text and not wrong.pop(TEXT_BESIDE_A_CALL, None),
        "cannot_write": [name for name in FEATURES if wrong.pop(name, None)],
    }
    if wrong:
        raise InputError(
            f"{dialect.template}: no dialect can be derived from the template: {next(iter(wrong.values()))}"
        )
    return dialect.model_copy(update={"calls": dialect.calls.model_copy(update=limits)})


def _compare(name: str, dialect: Dialect, probes: Probes) -> Mismatch | None:
    parts, reasons = _TURNS[name], _TURNS[name][0] is REASONING
    turn = probes.turn(*parts)
    if reasons and not (dialect.reasoning and THOUGHT in (turn or "")):
        return None  # A template need not show earlier reasoning.
    candidates = [write(parts, each, Thinking.OPTIONAL) for each in _spellings(dialect)]
    output = None if turn is None else output_of(turn, probes.prompt, dialect.reasoning, reasons)
    for *pieces, end in candidates if output else ():
        for rendered in _as_the_model_writes(output or "", parts[-1]):
            found = re.match(_pattern(joined(pieces).decode(), dialect), rendered)
            rest = rendered[found.end() :].lstrip() if found else None
            # The last turn of a history may lack its end token.
            if rest is not None and (not rest or rest.startswith((end.data.decode(), *dialect.closers))):
                return None
    return Mismatch(name, joined(candidates[0]).decode(), turn if output is None else output)


def _pattern(written: str, dialect: Dialect) -> str:
    """The pattern is exact, except for white space after reasoning and before a call, which no format fixes."""
    closer = THOUGHT + dialect.reasoning.close.rstrip() if dialect.reasoning else THOUGHT
    head, found, rest = written.partition(closer)
    runs = [head + found, rest.lstrip()] if found else [written]
    before, text, behind = runs.pop().partition(TEXT)
    runs += [before + text, behind.lstrip()] if NAMES[0] in behind else [before + text + behind]
    return r"\s*".join(map(re.escape, runs))


def _as_the_model_writes(output: str, last: Part) -> Iterator[str]:
    """A template that prints a value with Python's `str` has `False` and `None`, where the model writes JSON."""
    yield output
    if isinstance(last, Call):
        values: list[Any] = [value for value in last.arguments.values() if isinstance(value, list | dict)]
        # In JSON, an escape is only another spelling.
        yield output.replace(json.dumps(last.arguments), json.dumps(last.arguments, ensure_ascii=False))
        for value in values:
            output = output.replace(str(value), json.dumps(value, ensure_ascii=False))
        yield re.sub(r"\b(True|False|None)\b", lambda word: word[0].lower().replace("none", "null"), output)
