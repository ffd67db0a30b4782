"""Judges what stands between the parts: the template's markup and wording, and whatever a server adds."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from conformance.core.records.prompt import PromptExpectation
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.align import align
from conformance.rules.prompt_diff.atoms import Lexer, is_markup, unescaped
from conformance.rules.prompt_diff.difference import Difference, differs, named
from conformance.rules.prompt_diff.locate import Item
from conformance.rules.prompt_diff.structure import TEXTS

MARKUP, GENERATION_PROMPT = "markup changed", "generation prompt changed"
WORDING_KINDS = ("template wording changed", "template wording lost")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = re.compile(rf"(?<!\d)(?:\d{{4}}-\d\d-\d\d|\d\d? {_MONTH} \d{{4}})|{_MONTH} \d\d?,? \d{{4}}")
_TIME = re.compile(r"(?<!\d)(?:\d\d?:\d\d:\d\d(?:\.\d+)?|\d\d:\d\d|1\d{9}(?:\d{3})?)(?!\d)")
LISTED_PARTS = "text parts shown as a list"
_LISTED_PART = re.compile(r"""["']type["']: ?["']text["']""")
_LIST_END = re.compile(r"""["']\}\]""")
DATE, TIME = "0date0", "0time0"
# These words name roles, channels and calls. They are markup wherever a server puts them.
_MARKUP_WORDS = frozenset({
    "system", "developer", "user", "assistant", "model", "tool", "ipython", "observation", "function", "functions",
    "analysis", "commentary", "final", "json", "to", "name", "arguments", "parameters", "parameter", "id", "type",
})  # fmt: skip
# A few other words are another version of the wording, and a few words around a date are its label.
_FEW_WORDS, _LONGEST_LABEL = 2, 8
_LONGEST_INTRODUCTION = 25


@dataclass(frozen=True)
class Gap:
    expected: str | None
    """This is None where the two parts are no neighbours in the rendering."""
    observed: str
    before: Item | None
    after: Item | None

    @property
    def place(self) -> str:
        if self.after:
            return f"before {named(self.after.part)}"
        return f"after {named(self.before.part)}" if self.before else "in it"

    def touches(self, *kinds: str) -> tuple[bool, bool]:
        """Tells whether the part before, and the part after, is of one of these kinds."""
        before, after = (bool(item and item.part.kind in kinds) for item in (self.before, self.after))
        return before, after


def without_dates(text: str, times: bool = True) -> str:
    text = _DATE.sub(f" {DATE} ", text)
    return _TIME.sub(f" {TIME} ", text) if times else text


class Gaps:
    def __init__(self, expectation: PromptExpectation, gaps: list[Gap], frames: list[str]) -> None:
        """`frames` is all of the rendering's own text."""
        self._expectation, self._gaps = expectation, gaps
        self._special = {*expectation.control, *expectation.markers}
        self._lexer = Lexer(self._special)
        self._frame_words = {
            word for text in {*frames, expectation.default_system} for word in self._words(text)
        }
        changes = (
            self._lost_and_gained(self._without_default(gap.expected, gap), gap.observed)
            for gap in gaps
            if gap.expected
        )
        self._has_own_wording = any(len(lost) > 1 and gained for lost, gained in changes)
        shown = {item.part.kind for gap in gaps if (item := gap.after)}
        unshown = (part for part in expectation.parts if part.kind == "tools" and part.kind not in shown)
        self._unshown_tools = [name for part in unshown for name in part.names]
        """The tools' names, if the template leaves the tools out or spreads them among other parts."""

    def differences(self, is_disturbed: bool) -> Iterator[Difference]:
        """A part that is lost or moved changes markup elsewhere too, such as which turns keep a think block.

        So in a prompt that `is_disturbed`, only new words count.
        """
        for gap in self._gaps:
            if is_disturbed and self._frame_words.issuperset(self._words(gap.observed)):
                continue
            if gap.expected is not None and without_dates(gap.expected) == without_dates(gap.observed):
                continue
            if any(name in (gap.expected or "") for name in self._unshown_tools):
                sentence = f"The prompt differs from the template {gap.place}, where that shows the tools."
                yield differs(Level.SHOULD, "tool list changed", sentence, gap.expected or "", gap.observed)
            elif any(name in gap.observed for name in self._unshown_tools):
                sentence = f"The prompt describes the tools in a way of its own {gap.place}."
                yield differs(Level.NOTE, "tool list kept", sentence, gap.expected or "", gap.observed)
            elif _LISTED_PART.search(gap.observed) and not _LISTED_PART.search(gap.expected or ""):
                sentence = (
                    f"The prompt has the syntax of a list of text parts {gap.place}, and not only their text."
                )
                yield differs(Level.MUST, LISTED_PARTS, sentence, gap.expected or "", gap.observed)
            elif gap.expected is None:
                yield from self._between_strangers(gap)
            elif not self._is_free(gap):
                yield from self._between_neighbours(gap, gap.expected)

    def _is_free(self, gap: Gap) -> bool:
        if gap.before and gap.before.joins_next:
            texts = [gap.expected or "", gap.observed]
            return any(
                len({"".join(each.split()) for each in both}) == 1 for both in (texts, map(unescaped, texts))
            )
        # A counter beside a tool's name is the call's id, as in Kimi's `functions.name:0`.
        numberless = (re.sub(r"(?<=^:)\d+", "", text or "") for text in (gap.expected, gap.observed))
        return gap.touches("name")[0] and len(set(numberless)) == 1

    def _words(self, text: str) -> list[str]:
        for optional in self._expectation.optional:
            text = text.replace(optional, "")
        keys = self._lexer.keys(without_dates(text))
        return [
            key
            for key in keys
            if key.isalnum() and key not in _MARKUP_WORDS and not (key.isdigit() and len(key) < 4)
        ]

    def _lost_and_gained(self, expected: str, observed: str) -> tuple[list[str], list[str]]:
        if expected == observed:
            return [], []
        ours, theirs = Counter(self._words(expected)), Counter(self._words(observed))
        return list((ours - theirs).elements()), list((theirs - ours).elements())

    def _between_strangers(self, gap: Gap) -> Iterator[Difference]:
        """A part was lost, moved or repeated here, which explains any markup but no new words."""
        if new := [word for word in self._words(gap.observed) if word not in self._frame_words]:
            if TIME not in new and any(gap.touches("tools", "id", "name")):
                yield self._reworded(gap)
            else:
                yield _added(gap, new)

    def _between_neighbours(self, gap: Gap, expected: str) -> Iterator[Difference]:
        lost, gained = self._lost_and_gained(expected, gap.observed)
        if gained and not lost and self._labels_instructions(gap, gained):
            return
        if TIME in gained or (gained and self._is_added(gap, expected)):
            yield _added(gap, gained)
        elif gained or (lost and (self._has_own_wording or 2 * len(lost) < len(self._words(expected)))):
            yield self._reworded(gap)
        elif lost:
            sentence = f"The prompt lacks some of the template's own wording {gap.place}."
            yield differs(Level.SHOULD, WORDING_KINDS[1], sentence, expected, gap.observed)
        elif self._extends_a_text(gap, expected) and not _LIST_END.match(gap.observed):
            yield _added(gap, [])
        elif not (
            self._frames_instructions(gap) or any(text in gap.observed for text in self._expectation.optional)
        ):
            yield _other_markup(gap, expected)

    def _labels_instructions(self, gap: Gap, words: list[str]) -> bool:
        """A server that gives a later system message the user's role may say in a few words what it is."""
        before = itertools.takewhile(lambda each: each is not gap, self._gaps)
        is_later = any(each.touches("user")[1] for each in before)
        is_short = len(words) <= _LONGEST_INTRODUCTION and TIME not in words
        return is_later and is_short and any(gap.touches("system", "developer"))

    def _frames_instructions(self, gap: Gap) -> bool:
        """A server may write a later system message as a system turn where the template has no form for one."""
        has_form = any(each.later_system == "in place" for each in self._expectation.renderings)
        return gap.after is not None and any(
            item
            and (
                item.part.kind == "developer"
                or (item.part.kind == "system" and item.part.message > 0 and not has_form)
            )
            for item in (gap.before, gap.after)
        )

    def _extends_a_text(self, gap: Gap, expected: str) -> bool:
        """Even a sign or a digit is content where it is added to a text, inside markup that is otherwise right."""
        ours, theirs = (self._lexer.keys(without_dates(text)) for text in (expected, gap.observed))
        more = len(theirs) - len(ours)
        after_a_text, before_a_text = gap.touches(*TEXTS)
        added = [theirs[:more]] * (after_a_text and theirs[more:] == ours)
        added += [theirs[len(ours) :]] * (before_a_text and theirs[: len(ours)] == ours)
        is_content = (
            not any(map(is_markup, keys)) and not _MARKUP_WORDS & set(keys) and keys != ['"']
            for keys in added
        )
        return more > 0 and any(is_content)

    def _reworded(self, gap: Gap) -> Difference:
        if gap.touches("name", "arguments")[0]:
            return _other_markup(gap, gap.expected or "")
        sentence = f"The prompt has other fixed wording than the template {gap.place}."
        return differs(Level.NOTE, WORDING_KINDS[0], sentence, gap.expected or "", gap.observed)

    def _is_added(self, gap: Gap, expected: str) -> bool:
        """New words are another version of the wording where they replace some, or stand in the middle of it."""
        ours, theirs = self._passages(self._without_default(expected, gap)), self._passages(gap.observed)
        after_tools, before_tools = gap.touches("tools")
        if self._has_own_wording:
            # Servers with a renderer of their own explain the tools in their own words, on either side of them.
            inner = slice(after_tools, -1 if before_tools else None)
            return sum(map(bool, theirs[inner])) > sum(map(bool, ours[inner]))
        sent, seen = (list(itertools.chain(*passages)) for passages in (ours, theirs))
        partner = align(seen, sent)
        new = partner.count(-1)
        if len(sent) > len(seen) - new and new <= _FEW_WORDS:
            return False
        ends = list(itertools.accumulate(len(passage) for passage in theirs if passage))
        return any(partner[at] < 0 for at in [0, *ends[:-1], *(end - 1 for end in ends)])

    def _without_default(self, expected: str, gap: Gap) -> str:
        """A system prompt that a server adds takes the place of the template's default, and is no version of it."""
        words = set(self._words(self._expectation.default_system))
        if 2 * len(words & set(self._words(gap.observed))) >= len(words):
            return expected
        return expected.replace(self._expectation.default_system, "", 1)

    def _passages(self, text: str) -> list[list[str]]:
        """Returns the words between each two control tokens."""
        return [self._words(each) for each in re.split("|".join(map(re.escape, self._turn_tokens())), text)]

    def _turn_tokens(self) -> list[str]:
        return [*self._expectation.control, *(each for each in self._special if each.startswith("<|"))]


def _added(gap: Gap, words: list[str]) -> Difference:
    is_time = TIME in words or (DATE in words and len(words) < _LONGEST_LABEL)
    kind, what = ("timestamp added", "a date or time") if is_time else ("text added", "text")
    sentence = f"The prompt has {what} {gap.place} that neither the request nor the template has."
    return differs(Level.MUST, kind, sentence, gap.expected or "", gap.observed)


def _other_markup(gap: Gap, expected: str) -> Difference:
    if gap.after is None:
        kind, sentence = (
            GENERATION_PROMPT,
            "The prompt ends otherwise than the template's, where the model starts.",
        )
    elif "".join(without_dates(expected).split()) == "".join(without_dates(gap.observed).split()):
        kind, sentence = (
            "spacing of markup changed",
            f"The prompt has other white space than the template {gap.place}.",
        )
    else:
        kind, sentence = MARKUP, f"The prompt has other markup than the template {gap.place}."
    return differs(Level.SHOULD, kind, sentence, expected, gap.observed)
