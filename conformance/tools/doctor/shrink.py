"""Shrinks a request while the same failure stays. It halves, so requests grow with the logarithm of its size."""

import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.apis.common.features import QUESTION
from conformance.core.jsonvalues import Json, Location, as_int, parse_object
from conformance.reports.masking import masked_text
from conformance.tools.doctor.edits import Edited, free_texts, is_a_name, stand_in
from conformance.tools.doctor.flaws import broken_links, weak_points

# If more parts than this are needed together, the failure is taken to be about size.
MAX_TOGETHER = 3
LONG_TEXT = 200
_ROUND_NUMBERS = [digit * 10**power for power in range(19) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Bound:
    """A number, or the size of a part, that the server takes up to a point."""

    accepted: int
    is_exact: bool = False


class Shrinker:
    """`smallest` fails at every moment, so an interrupted search still has a result."""

    def __init__(self, request: Edited, fails: Callable[[Json], bool]) -> None:
        self.smallest = request
        self.needed: list[Location] = []
        """The parts without which the failure goes."""
        self.numbers: dict[Location, Bound] = {}
        self.counts: dict[Location, Bound] = {}
        self.lengths: dict[Location, Bound] = {}
        self.texts: dict[Location, str] = {}
        """The pieces of the user's own text that the failure needs."""
        self._fails = fails
        self._flaws = weak_points(request.api, request.body())

    def run(self) -> None:
        history = (self.smallest.api.history_field,)
        if history[0] in self.smallest.original and self.smallest.children(history):
            self._try_values({history: self.smallest.plain_history()})
        self._shrink(())
        self._replace_texts()
        self._replace_only_parts(history)
        self.needed = [at for at in self.needed if not self._only_links(at, history)]
        for location in self.needed:
            if (as_int(self.smallest.value_at(location)) or 0) > 1 and location[-1] != "const":
                self._find_bound(location)

    def bound_at(self, location: Location) -> Bound | None:
        return self.numbers.get(location) or self.counts.get(location) or self.lengths.get(location)

    def _still_fails(self, request: Edited) -> bool:
        body = request.body()
        return weak_points(request.api, body) <= self._flaws and self._fails(body)

    def _try(self, request: Edited) -> bool:
        if fails := self._still_fails(request):
            self.smallest = request
        return fails

    def _try_values(self, values: dict[Location, Any]) -> bool:
        return self._try(self.smallest.replacing(values))

    def _shrink(self, location: Location) -> None:
        kept = self._keep_fewest(location, self.smallest.groups(location))
        if location in self.counts:
            return
        self.needed += [each for group in kept for each in group]
        for child in self.smallest.children(location):
            if child[-1] != "required" or is_a_name(child):
                self._shrink(child)

    def _keep_fewest(self, location: Location, groups: list[list[Location]]) -> list[list[Location]]:
        """Repeatedly finds the shortest start of the list that fails, since its last part is needed."""
        kept: list[list[Location]] = []

        def without(some: Sequence[list[Location]]) -> Edited:
            return self.smallest.without(each for group in some for each in group)

        while groups and not self._try(without(groups)):
            if len(kept) == MAX_TOGETHER:
                if len(groups) > MAX_TOGETHER:
                    self.counts[location] = Bound(len(self.smallest.children(location)) - len(kept[0]))
                    return kept
                # These are a few fields that only make sense together.
                return [*reversed(kept), *(group for group in groups if not self._try(without([group])))]
            count = 1 + bisect.bisect(
                range(1, len(groups)), False, key=lambda n: self._try(without(groups[n:]))
            )
            kept.append(groups[count - 1])
            groups = groups[: count - 1]
            if len(kept) == 1 and location == (self.smallest.api.history_field,):
                # A message often fails by what stands next to it, so the nearest ones go last.
                start = bisect.bisect(
                    range(1, len(groups)), False, key=lambda n: not self._try(without(groups[:n]))
                )
                groups = groups[start:]
        return kept[::-1]

    def _replace_texts(self) -> None:
        texts = dict(free_texts(self.smallest))
        self._replace_some([location for location, text in texts.items() if text != QUESTION], texts)

    def _replace_only_parts(self, history: Location) -> None:
        """A message needs some content. If plain text does as well as its last part, the message is the cause."""
        for at in [each for each in self.needed if each[:1] == history and each[2:-1] == ("content",)]:
            is_alone = [each for each in self.needed if each[:3] == at[:3]] == [at]
            if is_alone and self._try_values({at[:3]: QUESTION}):
                self.needed.remove(at)

    def _only_links(self, at: Location, history: Location) -> bool:
        """A call cannot be tried without its result, so only its message is known to be needed."""
        if at[:1] != history or len(at) <= 2:
            return False
        api, smallest = self.smallest.api, self.smallest
        return not broken_links(api, smallest.without([at]).body()) <= broken_links(api, smallest.body())

    def _replace_some(self, locations: list[Location], texts: dict[Location, str]) -> None:
        if not locations or self._try_values({at: stand_in(at, texts[at]) for at in locations}):
            return
        if self.counts and self._try_values({at: masked_text(texts[at]) for at in locations}):
            return
        if len(locations) == 1:
            self._shrink_text(locations[0], texts[locations[0]])
            return
        self._replace_some(locations[: len(locations) // 2], texts)
        self._replace_some(locations[len(locations) // 2 :], texts)

    def _shrink_text(self, location: Location, text: str) -> None:
        def fails_with(value: str) -> bool:
            return self._try_values({location: value})

        self.needed.append(location)
        if parse_object(text) is not None or text.startswith("data:"):
            # A piece of it would be invalid.
            self.texts[location] = text
            return
        filler = ("text " * len(text))[: len(text)]
        if len(text) > LONG_TEXT and fails_with(filler):
            sizes = [size for size in _ROUND_NUMBERS if size < len(text)]
            accepted = bisect.bisect(sizes, False, key=lambda size: fails_with(filler[:size]))
            self.lengths[location] = Bound(sizes[accepted - 1] if accepted else 0)
            return
        end = 1 + bisect.bisect(range(1, len(text)), False, key=lambda n: fails_with(text[:n]))
        start = bisect.bisect(range(1, end), False, key=lambda n: not fails_with(text[n:end]))
        self.texts[location] = text[start:end]

    def _find_bound(self, location: Location) -> None:
        def fails_with(number: int) -> bool:
            return self._still_fails(self.smallest.replacing({location: number}))

        value = self.smallest.value_at(location)
        lower = [number for number in _ROUND_NUMBERS if number < value]
        if count := bisect.bisect(lower, False, key=fails_with):
            accepted = lower[count - 1]
            self.numbers[location] = Bound(accepted, accepted + 1 == value or fails_with(accepted + 1))
