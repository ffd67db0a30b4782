"""Judges which parts are in the prompt, in which order and under which role."""

import itertools
from collections.abc import Iterator

from conformance.core.records.prompt import PromptExpectation
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.atoms import is_markup
from conformance.rules.prompt_diff.difference import Difference, differs, named, noun
from conformance.rules.prompt_diff.locate import Item, Located

TEXTS = ("system", "developer", "user", "assistant", "reasoning", "result")
_MISPLACED = "tool result given to another call"
_LONGEST_LEAD, _SLACK = 400, 4


def structure_differences(located: Located, expectation: PromptExpectation) -> Iterator[Difference]:
    yield from _lost(located)
    yield from _repeated(located)
    recast = set()
    for before, item in zip([None, *located.items], located.items, strict=False):
        before = None if before and before.number in recast else before
        if item.found and (role := _other_role(item, located, expectation) or _run_on(before, item, located)):
            recast.add(item.number)
            sentence = f"The prompt shows {named(item.part)} as {noun(role)}."
            kind = f"{noun(item.part.kind)} shown as {noun(role)}"
            yield differs(Level.MUST, kind, sentence, *_in_context(item, located))
    order = list(
        _order([item for item in located.items if item.found and item.number not in recast], located)
    )
    yield from order or _ids(located)
    for item in located.extra:
        level = Level.SHOULD if item.part.kind == "reasoning" else Level.NOTE
        sentence = f"The prompt has {named(item.part)}, which the template leaves out."
        yield differs(level, f"{noun(item.part.kind)} kept", sentence, "", item.piece.text)


def _noun(item: Item) -> str:
    return noun("arguments" if item.part.kind == "name" else item.part.kind)


def _subject(item: Item) -> str:
    return f"the {_noun(item)}" + named(item.part).removeprefix(f"the {noun(item.part.kind)}")


def _content(items: list[Item]) -> list[Item]:
    """Leaves out ids, and any name that only says which call a result is for."""
    return [
        item for item in items if item.part.kind != "id" and not (item.part.kind == "name" and item.is_echo)
    ]


def _lost(located: Located) -> Iterator[Difference]:
    shown = {(item.part.kind, item.part.message) for item in located.items if item.found}
    for is_lost, group in itertools.groupby(_content(located.items), key=lambda item: item.found is None):
        if not is_lost:
            continue
        run = list(group)
        first, last, text = run[0], run[-1], located.expected[run[0].start : run[-1].end]
        if len(run) == 1 and first.part.kind in ("name", "arguments"):
            what = "name" if first.part.kind == "name" else "arguments"
            kind, sentence = f"{what} lost in an earlier call", f"lacks the {what} of {_subject(first)}"
        elif len(run) == 1 and (first.part.kind, first.part.message) in shown:
            kind, sentence = f"{_noun(first)} cut", f"lacks one of the text parts of {_subject(first)}"
        elif len(set(map(_noun, run))) == 1:
            later = "later " * (first.part.kind == "system" and last.part.message > 0)
            kind, sentence = f"{later}{_noun(first)} lost", f"lacks {_subject(first)}"
        else:
            kind, sentence = "several parts lost", f"lacks all from {_subject(first)} to {_subject(last)}"
        yield differs(Level.MUST, kind, f"The prompt {sentence}.", text, "")


def _repeated(located: Located) -> Iterator[Difference]:
    has_results = any(item.part.kind == "result" for item in located.repeated)
    repeated = [item for item in located.repeated if not (has_results and item.part.kind == "name")]
    for item in repeated:
        kind = f"{_noun(item)} repeated" if len(set(map(_noun, repeated))) == 1 else "several parts repeated"
        text = item.piece.text
        yield differs(Level.MUST, kind, f"The prompt repeats {_subject(item)}.", text, f"{text} … {text}")


def _role(text: str, end: int, openers: dict[str, str]) -> str | None:
    lead = "".join(text[max(end - _LONGEST_LEAD, 0) : end].replace("\\n", "").split())
    fitting = [opener for opener in openers if lead.endswith(opener)]
    return openers[max(fitting, key=len)] if fitting else None


def _other_role(item: Item, located: Located, expectation: PromptExpectation) -> str | None:
    if item.part.kind not in TEXTS:
        return None
    openers: dict[str, str] = {"".join(opener.split()): role for opener, role in expectation.openers.items()}
    role = _role(located.observed, located.span(item)[0], openers)
    own = {item.part.kind, _role(located.expected, located.ours.starts[item.atoms.start], openers)}
    return None if role in own or (role == "system" and "developer" in own) else role


def _run_on(before: Item | None, item: Item, located: Located) -> str | None:
    """A text that has lost all the markup before it goes on in the role of the text before."""
    if not (before and before.found and item.found and before.found.stop == item.found.start):
        return None
    kinds = {before.part.kind, item.part.kind}
    had_markup = any(map(is_markup, located.ours.keys[before.atoms.stop : item.atoms.start]))
    return (
        before.part.kind
        if had_markup and len(kinds) == 2 and kinds <= {"user", "assistant", "result"}
        else None
    )


def _in_context(item: Item, located: Located) -> tuple[str, str]:
    start, seen = located.ours.starts[item.atoms.start], located.span(item)[0]
    return located.expected[max(start - 30, 0) : start + 30], located.observed[max(seen - 30, 0) : seen + 30]


def _order(items: list[Item], located: Located) -> Iterator[Difference]:
    content = _content(items)
    # Equal texts can stand for each other, so they take their places in order.
    places: dict[tuple[str, ...], list[range]] = {}
    for item in sorted(content, key=lambda item: -located.span(item)[0]):
        places.setdefault((item.part.kind, *item.keys), []).append(item.found or range(0))
    for item in content:
        item.found = places[item.part.kind, *item.keys].pop()
    seen = sorted(content, key=located.span)
    moved = [(ours, theirs) for ours, theirs in zip(content, seen, strict=True) if ours is not theirs]
    if not moved:
        return
    (ours, theirs), nouns = moved[0], {_noun(item) for item, _ in moved}
    sentence = f"The prompt has {_subject(theirs)} where the template has {_subject(ours)}."
    others = [located.span(item) for item in content if item.part.kind != "tools"]
    level, kind = Level.MUST, "messages in another order"
    if others == sorted(others):
        level, kind = Level.SHOULD, "tool list moved"
    elif nouns == {"tool result"} and len({item.part.call for item, _ in moved}) > 1:
        kind = "tool results in another order" if _has_its_id(theirs, located) else _MISPLACED
    elif nouns == {"earlier call"}:
        kind = "earlier calls in another order"
    yield differs(level, kind, sentence, ours.piece.text, theirs.piece.text)


def _has_its_id(result: Item, located: Located) -> bool:
    """A result that took its id along still belongs to its call."""
    ids = [item for item in located.items if item.part.kind == "id" and item.part.call == result.part.call]
    if not ids:
        return False
    text = located.observed[slice(*located.span(ids[0]))] if ids[0].found and ids[1:] else ids[0].piece.text
    (start, end), own = located.span(result), ids[-1]
    if own.start < result.start:
        return text in located.observed[max(start - (result.start - own.end) - len(text) - _SLACK, 0) : start]
    return text in located.observed[end : end + own.start - result.end + len(text) + _SLACK]


def _ids(located: Located) -> Iterator[Difference]:
    """A server may rename ids, as long as no result gets the id of another call."""
    ids = [item for item in located.items if item.part.kind == "id" and item.found]
    seen = [(item, located.observed[slice(*located.span(item))]) for item in ids]
    of_calls: dict[int | None, str] = {}
    for item, text in seen:
        of_calls.setdefault(item.part.call, text)
    known = set(of_calls.values())
    for item, text in seen:
        if text != of_calls[item.part.call] and text in known:
            sentence = (
                f"The prompt gives the tool result in message {item.part.message + 1} the id of another call."
            )
            yield differs(Level.MUST, _MISPLACED, sentence, of_calls[item.part.call], text)
