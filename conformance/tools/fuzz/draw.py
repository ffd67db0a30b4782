"""The random choices of one case."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

WORDS = "amber basin cedar delta ember fjord grove heath inlet juniper knoll larch marsh orchard quarry ridge".split()  # noqa: SIM905

Item = TypeVar("Item")


class Draw(random.Random):
    def __init__(self, seed: int, number: int, markers: Sequence[str]) -> None:
        # Each case has a stream of its own, so it is the same whatever the count.
        super().__init__(f"{seed}/{number}")
        self.job = f"Job {seed}-{number}"
        """This starts every cue of the case, and no other case's."""
        self.markers = markers

    def chance(self, share: float) -> bool:
        return self.random() < share

    def sentence(self) -> str:
        return " ".join(self.sample(WORDS, self.randint(2, 4))).capitalize() + "."

    def some(self, options: Iterable[Item], most: int) -> list[Item]:
        """Draws at least one option, and none twice."""
        listed = list(options)
        return self.sample(listed, self.randint(1, min(most, len(listed))))
