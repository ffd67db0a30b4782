"""Picks the fair rendering that is nearest to a prompt, and returns how the prompt differs from it."""

import functools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from conformance.core.errors import InputError
from conformance.core.records.prompt import PromptExpectation, PromptPiece, Rendering
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.difference import LEVELS, Difference, differs, one_of_each_kind
from conformance.rules.prompt_diff.gaps import GENERATION_PROMPT, WORDING_KINDS
from conformance.rules.prompt_diff.rendering import differences_from

MAX_PROMPT = 1_000_000
_MOST_TRIED = 6
_REACH = 60
_WORD = re.compile(r"\\++(?:u[0-9a-fA-F]{4}|[nrt])?|([^\W\d]+)")


@dataclass(frozen=True)
class Nearest:
    rendering: Rendering
    differences: list[Difference]
    distance: int = 0


def compare_prompt(
    expectation: PromptExpectation,
    observed: str,
    *,
    control_at: Collection[int] | None = None,
    shows_start: bool = True,
) -> list[Difference]:
    """Returns one difference of each kind, the gravest first.

    `control_at` has the offset of each control token that the model got as that token, where that is known.
    Set `shows_start` to False for a server's own account of its prompt, before its tokenizer adds a start token.
    """
    found = nearest(expectation, observed)
    differences = [*found.differences, *_start_token(expectation, found.rendering, observed, shows_start)]
    if _has_its_own_place_for_a_system_message(expectation, found.rendering, observed):
        differences = [each for each in differences if each.kind not in ("markup changed", "reasoning kept")]
    if control_at is not None:
        differences += _spelt_out(expectation, found.rendering, observed, set(control_at))
    return one_of_each_kind(differences)


def _has_its_own_place_for_a_system_message(
    expectation: PromptExpectation, rendering: Rendering, observed: str
) -> bool:
    """A server's own renderer may keep one where the template cannot. No rendering then has the right markup."""
    ours, theirs = ("".join(text.split()) for text in (expectation.text_of(rendering), observed))
    openers = ("".join(opener.split()) for opener, role in expectation.openers.items() if role == "system")
    return rendering.later_system == "user" and any(theirs.count(each) > ours.count(each) for each in openers)


def nearest(expectation: PromptExpectation, observed: str) -> Nearest:
    if len(observed) > MAX_PROMPT:
        raise InputError(
            f"the prompt has {len(observed):,} characters, and at most {MAX_PROMPT:,} are compared"
        )
    text = without_start(observed, expectation.begin)
    fair = [each for each in expectation.renderings if not each.ignores]
    for rendering in fair:
        if without_start(expectation.text_of(rendering), expectation.begin) == text:
            return Nearest(rendering, [])
    best = _best(expectation, fair, text)
    wrong = [each for each in expectation.renderings if each.ignores]
    if wrong and best.differences:
        other = _best(expectation, wrong, text)
        if {each.kind for each in other.differences} < {each.kind for each in best.differences}:
            name = other.rendering.ignores
            sentence = (
                f"The prompt is the one that the template gives where {name} is not as the request sets it."
            )
            texts = (expectation.text_of(each.rendering) for each in (best, other))
            if field := expectation.extensions.get(name):
                sentence += f" No specification has the field {field}, which sets it."
            ignored = differs(
                Level.NOTE if field else Level.SHOULD,
                f"extension {field} ignored" if field else f"{name} ignored",
                sentence,
                *texts,
            )
            return Nearest(best.rendering, [*other.differences, ignored])
    return best


def without_start(text: str, begin: str) -> str:
    """A tokenizer may add the start token whether or not the template writes it, so it is judged by itself."""
    return text[len(begin) * _starts(text, begin) :]


def _starts(text: str, begin: str) -> int:
    found = re.match(f"(?:{re.escape(begin)})*", text)
    return found.end() // len(begin) if found else 0


def _best(expectation: PromptExpectation, renderings: list[Rendering], observed: str) -> Nearest:
    tried = []
    for rendering in _ranked(expectation, renderings, observed)[:_MOST_TRIED]:
        first, *rest = expectation.pieces_of(rendering)
        pieces = [first.model_copy(update={"text": without_start(first.text, expectation.begin)}), *rest]
        tried.append(Nearest(rendering, *differences_from(expectation, pieces, observed)))
        if not tried[-1].differences:
            break
    closest = min(tried, key=lambda each: (bool(each.differences), each.distance, _gravity(each)))
    # Another rendering may clear the server, but not by taking what was added for another version of the wording.
    return min(
        (each for each in tried if _doubts(each) <= _doubts(closest)),
        key=lambda each: (_gravity(each)[0] > 0, each is not closest),
    )


def _gravity(found: Nearest) -> list[int]:
    return [sum(each.level is level for each in found.differences) for level in LEVELS]


def _doubts(found: Nearest) -> int:
    return sum(each.count for each in found.differences if each.kind in (*WORDING_KINDS, GENERATION_PROMPT))


def _ranked(expectation: PromptExpectation, renderings: list[Rendering], observed: str) -> list[Rendering]:
    """Renderings differ in their markup and in which parts are neighbours, so only their seams are looked at."""
    if len(renderings) == 1:
        return renderings
    present, squeezed = _triples(observed), "".join(observed.split())

    @functools.cache
    def seam(text: str) -> tuple[frozenset[tuple[str, ...]], bool]:
        return frozenset(_triples(text)), "".join(text.split()) in squeezed

    def distance(rendering: Rendering) -> tuple[int, int]:
        pieces = expectation.pieces_of(rendering)
        seams = [seam(text) for text in _seams(pieces)]
        triples = frozenset().union(*(each for each, _ in seams))
        misses = len(triples - present) - len(triples & present) + sum(not is_there for _, is_there in seams)
        return misses, abs(sum(len(piece.text) for piece in pieces) - len(observed))

    return sorted(renderings, key=distance)


def _seams(pieces: Sequence[PromptPiece]) -> Iterator[str]:
    for index in range(0, len(pieces), 2):
        before = pieces[index - 1].text[-_REACH:] if index else ""
        yield (
            before
            + pieces[index].text
            + "".join(piece.text[:_REACH] for piece in pieces[index + 1 : index + 2])
        )


def _triples(text: str) -> set[tuple[str, ...]]:
    words = list(filter(None, _WORD.findall(text)))
    return set(zip(words, words[1:], words[2:], strict=False))


def _start_token(
    expectation: PromptExpectation, rendering: Rendering, observed: str, shows_start: bool
) -> Iterator[Difference]:
    expected, begin = expectation.text_of(rendering), expectation.begin
    ours, theirs = _starts(expected, begin), _starts(observed, begin)
    shown = expected[: 60 + ours * len(begin)], observed[: 60 + theirs * len(begin)]
    if theirs > max(ours, 1):
        yield differs(
            Level.SHOULD, "start token doubled", f"The prompt starts with {begin} more than once.", *shown
        )
    elif ours and not theirs and shows_start:
        sentence = f"The prompt lacks {begin}, with which the template starts."
        yield differs(Level.SHOULD, "start token missing", sentence, *shown)


def _spelt_out(
    expectation: PromptExpectation, rendering: Rendering, observed: str, control_at: set[int]
) -> Iterator[Difference]:
    """A request's own text may spell a control token, and a server may keep that as text."""
    sent = "\0".join(piece.text for piece in expectation.pieces_of(rendering) if piece.part is not None)
    tokens = re.compile("|".join(map(re.escape, sorted(expectation.control, key=len, reverse=True))))
    as_text = [found[0] for found in tokens.finditer(observed) if found.start() not in control_at]
    for token in dict.fromkeys(as_text):
        if as_text.count(token) > sent.count(token):
            sentence = f"The model gets {token} as plain text, and not as its control token."
            yield differs(Level.SHOULD, "control token spelt as text", sentence, token, " ".join(token))
