"""Finds each part of a rendering in the server's prompt.

There are three passes, from the surest evidence to the weakest. The two prompts are aligned, which finds the parts
that are whole and in place. The others are searched for, which finds those that moved. What is found is masked, and
a second alignment gives each damaged part the place between the markup that should surround it.
"""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from conformance.core.records.prompt import PromptExpectation, PromptPart, PromptPiece
from conformance.rules.prompt_diff.align import align
from conformance.rules.prompt_diff.atoms import Atoms, Lexer
from conformance.rules.prompt_diff.schemas import json_tools
from conformance.rules.prompt_diff.values import read_value

# A text of fewer atoms could be anywhere by chance, so it counts only behind the markup that opens a part.
_TELLING = 8
_CONTEXT = 4
_MOST_TRIES = 200
_LONGEST_ID = 128


@dataclass
class Item:
    """A part, at its place in the rendering and in the server's prompt."""

    number: int
    part: PromptPart
    piece: PromptPiece
    start: int
    """Its offset in the rendering, or -1 for a part that the rendering leaves out."""
    keys: list[str]
    atoms: range = range(0)
    found: range | None = None
    """Its atoms in the server's prompt."""
    is_echo: bool = False
    """The rendering has shown this part before, as when it names the tool again on a call's result."""
    joins_last: bool = False
    joins_next: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.piece.text)


class Located:
    def __init__(self, expectation: PromptExpectation, pieces: Sequence[PromptPiece], observed: str) -> None:
        self.expected, self.observed = "".join(piece.text for piece in pieces), observed
        self._lexer = Lexer([*expectation.control, *expectation.markers])
        self.ours, self.theirs = Atoms(), Atoms()
        self.items: list[Item] = []
        self._read_expected(expectation, pieces)
        for start, end in itertools.pairwise([0, *self._seams(pieces), len(observed)]):
            self._lexer.add(self.theirs, observed, start, end)
        ends = [
            0,
            *(end for item in self.items for end in (item.atoms.start, item.atoms.stop)),
            len(self.ours.keys),
        ]
        self._gaps = [self.ours.keys[start:stop] for start, stop in zip(ends[::2], ends[1::2], strict=True)]
        self._taken = bytearray(len(self.theirs.keys))
        self._codes: dict[str, str] = {}
        self._coded = self._code(self.theirs.keys)
        leads = [opener.split() for opener in expectation.openers]
        leads += [["text", quote, ":", quote] for quote in "'\""]
        leads += [gap[-_CONTEXT:] for gap in self._gaps]
        self._after_ids = {item.atoms.stop for item in self.items if item.part.kind == "id"}
        self._leads = tuple({self._code(lead) for lead in leads if lead})

        partner = align(self.ours.keys, self.theirs.keys)
        self.distance = 2 * partner.count(-1) + len(self.theirs.keys) - len(partner)
        """How many atoms of the two prompts have no partner."""
        self._take_whole(partner)
        self._take_json_tools()
        for item in sorted(self.items, key=lambda item: -len(item.keys)):
            if item.found is None and item.part.kind != "id":
                item.found = self._search(item)
        self.extra = list(self._left_out(expectation))
        """The parts that the prompt shows although the rendering leaves them out."""
        self._take_damaged()
        self.repeated = list(self._repeats())

    def span(self, item: Item) -> tuple[int, int]:
        """Returns the offsets of a found part's atoms in the server's prompt."""
        assert item.found
        return self.theirs.starts[item.found.start], self.theirs.ends[item.found[-1]]

    def _read_expected(self, expectation: PromptExpectation, pieces: Sequence[PromptPiece]) -> None:
        start, is_joined = 0, False
        shown: set[int] = set()
        for piece in pieces:
            first = len(self.ours.keys)
            self._lexer.add(self.ours, self.expected, start, start + len(piece.text))
            keys = self.ours.keys[first:]
            if piece.part is not None and keys:
                atoms = range(first, first + len(keys))
                self.items.append(Item(piece.part, expectation.parts[piece.part], piece, start, keys, atoms))
                self.items[-1].is_echo = piece.part in shown
                shown.add(piece.part)
                if is_joined and len(self.items) > 1 and self.items[-2].atoms.stop == first:
                    self._join(*self.items[-2:])
            is_joined = piece.joint or (is_joined and not keys)
            start += len(piece.text)

    def _join(self, left: Item, right: Item) -> None:
        """White space beside a joint cannot be told from the joint's own, so the joint gets all of it."""
        end, start = self.ours.ends[left.atoms[-1]], self.ours.starts[right.atoms.start]
        left.piece = left.piece.model_copy(update={"text": self.expected[left.start : end]})
        right.piece = right.piece.model_copy(update={"text": self.expected[start : right.end]})
        right.start, left.joins_next, right.joins_last = start, True, True

    def _seams(self, pieces: Sequence[PromptPiece]) -> list[int]:
        """Returns the places where the prompt runs one piece into the next, so that no atom may span them."""
        pairs = set()
        filled = [piece for piece in pieces if piece.text and not piece.joint]
        for left, right in itertools.pairwise(filled):
            are_texts = left.part is not None and right.part is not None
            if (
                are_texts
                or ((left.text[-1].isalnum() or left.text[-1] in "\\<") and right.text[0].isalnum())
                or left.text[-1] == "\\"
            ):
                pairs.add((left.text[-_TELLING:], right.text[:_TELLING]))
        seams = set()
        for tail, head in pairs:
            at = -1
            while (at := self.observed.find(tail + head, at + 1)) >= 0:
                seams.add(at + len(tail))
        return sorted(seams)

    def _code(self, keys: Sequence[str]) -> str:
        """One character for each atom lets `str.find` do the searching."""
        return "".join(self._codes.setdefault(key, chr(len(self._codes))) for key in keys)

    def _take(self, atoms: range) -> range | None:
        if not atoms or self._taken.find(1, atoms.start, atoms.stop) >= 0:
            return None
        self._taken[atoms.start : atoms.stop] = b"\1" * len(atoms)
        return atoms

    def _take_whole(self, partner: list[int]) -> None:
        for item in self.items:
            first = partner[item.atoms.start]
            there = range(first, first + len(item.atoms))
            if first < 0 or partner[item.atoms.start : item.atoms.stop] != list(there):
                continue
            # A part that goes on in the prompt is damaged, unless it is a text, where more text is an addition.
            sides = [_is_next(partner, item.atoms.start, -1), _is_next(partner, item.atoms[-1], 1)]
            is_text = item.part.kind not in ("name", "id", "arguments", "tools")
            if all(sides) or (
                is_text and (len(there) >= _TELLING or self._follows_a_lead(first) or any(sides))
            ):
                item.found = self._take(there)

    def _take_json_tools(self) -> None:
        for item in self.items:
            if item.part.kind == "tools" and item.found is None and item.part.is_json:
                elsewhere = self.expected[: item.start] + self.expected[item.end :]
                free = [
                    (tool, atoms)
                    for tool in json_tools(self.observed)
                    if self._taken.find(1, (atoms := self._atoms_in(tool.start, tool.end)).start, atoms.stop)
                    < 0
                    and not self._is_a_call(tool.function)
                    and tool.text not in elsewhere
                ]
                # The list ends where another part comes between two tools.
                run = [atoms for _, atoms in free if self._taken.find(1, free[0][1].start, atoms.start) < 0]
                item.found = self._take(range(run[0].start, run[-1].stop)) if run else None

    @staticmethod
    def _is_a_call(function: dict[str, object]) -> bool:
        parameters = function.get("parameters")
        is_schema = isinstance(parameters, dict) and (
            "properties" in parameters or parameters.get("type") == "object"
        )
        return function.keys() == {"name", "parameters"} and not is_schema

    def _atoms_in(self, start: int, end: int) -> range:
        return range(
            bisect.bisect_left(self.theirs.starts, start), bisect.bisect_left(self.theirs.starts, end)
        )

    def _follows_a_lead(self, at: int) -> bool:
        return self._coded.endswith(self._leads, 0, at)

    def _search(self, item: Item) -> range | None:
        wanted, at = self._code(item.keys), 0
        after = self._code(self.ours.keys[item.atoms.stop : item.atoms.stop + 1])
        for _ in range(_MOST_TRIES):
            if (at := self._coded.find(wanted, at)) < 0:
                break
            there = range(at, at + len(wanted))
            if (taken := self._taken.rfind(1, at, there.stop)) >= 0:
                at = self._taken.find(0, taken) % (len(self._taken) + 1)
                continue
            following = "".join(self.theirs.keys[there.stop : there.stop + 1])
            if item.part.kind in ("name", "arguments", "tools"):
                fits = self._follows_a_lead(at) and self._coded.startswith(after, there.stop)
            else:
                ends = (
                    not following.isalnum()
                    or self._taken[there.stop]
                    or self._coded.startswith(after, there.stop)
                )
                is_joined = (at > 0 and self._taken[at - 1]) or item.atoms.start in self._after_ids
                fits = len(wanted) >= _TELLING or bool(ends and (self._follows_a_lead(at) or is_joined))
            if fits:
                return self._take(there)
            at += 1
        return None

    def _left_out(self, expectation: PromptExpectation) -> Iterator[Item]:
        shown = {item.number for item in self.items}
        for number, part in enumerate(expectation.parts):
            if number not in shown and part.text.strip() and part.text.strip() not in self.expected:
                item = Item(
                    number, part, PromptPiece(text=part.text, part=number), -1, self._lexer.keys(part.text)
                )
                if item.keys and (found := self._search(item)):
                    yield replace(item, found=found)

    def _take_damaged(self) -> None:
        for index, item in enumerate(self.items):
            if item.found is None and (there := self._between_its_markup(index)):
                item.found = self._take(self._fitted(item, there))
        missing = [item for item in self.items if item.found is None]
        if not missing:
            return
        found = [item for item in (*self.items, *self.extra) if item.found]
        ours, our_places = _masked(self.ours.keys, [(item.atoms, id(item)) for item in found if item.atoms])
        theirs, their_places = _masked(
            self.theirs.keys, [(item.found or range(0), id(item)) for item in found]
        )
        partner = align(ours, theirs)
        for item in missing:
            first = bisect.bisect_left(our_places, item.atoms.start)
            if slot := _slot(partner, first, first + len(item.atoms), len(theirs)):
                there = range(their_places[slot.start], their_places[slot.stop])
                item.found = self._take(self._fitted(item, there))

    def _between_its_markup(self, index: int) -> range | None:
        """Returns what stands between a part's neighbours, if the markup on both sides is just as expected."""
        before = self.items[index - 1].found if index else range(-1, 0)
        after = (
            self.items[index + 1].found if index + 1 < len(self.items) else range(len(self._coded), 1 << 32)
        )
        if not (before and after):
            return None
        opening, closing = map(self._code, self._gaps[index : index + 2])
        fits = self._coded.startswith(opening, before.stop) and self._coded.endswith(closing, 0, after.start)
        return range(before.stop + len(opening), after.start - len(closing)) if fits else None

    def _fitted(self, item: Item, there: range) -> range:
        start, end = self.theirs.starts[there.start], self.theirs.ends[there[-1]]
        if item.part.kind in ("id", "name"):
            is_one_word = end - start <= _LONGEST_ID and len(self.observed[start:end].split()) == 1
            return there if is_one_word and "<" not in self.observed[start:end] else range(0)
        # Alignment cannot tell one closing brace from the next.
        if item.part.kind == "arguments" and item.piece.text.startswith("{"):
            spelt = read_value(self.observed, start)
            return self._atoms_in(start, spelt.end) if spelt and abs(spelt.end - end) <= _TELLING else there
        return there

    def _repeats(self) -> Iterator[Item]:
        frames = self._code([key for gap in self._gaps for key in (*gap, "\0")])
        free = "".join(itertools.compress(self._coded, (not taken for taken in self._taken)))
        for item in sorted(self.items, key=lambda item: -len(item.keys)):
            if (
                item.found
                and item.part.kind != "id"
                and (coded := self._code(item.keys)) in free
                and coded not in frames
            ):
                while found := self._search(item):
                    yield replace(item, found=found)


def _is_next(partner: list[int], at: int, step: int) -> bool:
    """Tells whether an atom has the same neighbour in both prompts."""
    return not 0 <= at + step < len(partner) or partner[at + step] == partner[at] + step


def _masked(keys: list[str], masks: list[tuple[range, int]]) -> tuple[list[str], list[int]]:
    """Replaces each range by one atom. It also returns where each atom was, and then the end."""
    masked: list[str] = []
    places: list[int] = []
    done = 0
    for atoms, name in sorted(masks, key=lambda mask: mask[0].start):
        masked += [*keys[done : atoms.start], f"\0{name}"]
        places += range(done, atoms.start + 1)
        done = atoms.stop
    return masked + keys[done:], [*places, *range(done, len(keys) + 1)]


def _slot(partner: list[int], start: int, stop: int, size: int) -> range | None:
    """Returns what stands in the place of the atoms from `start` to `stop`."""
    before = partner[start - 1] + 1 if start and partner[start - 1] >= 0 else None if start else 0
    after = size if stop == len(partner) else partner[stop] if partner[stop] >= 0 else None
    inside = [at for at in partner[start:stop] if at >= 0]
    if before is not None and after is not None:
        return range(before, after)
    if len(inside) * 4 < stop - start:
        return None
    return range(inside[0] if before is None else before, inside[-1] + 1 if after is None else after)
