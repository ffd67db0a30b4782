"""Speed and memory, each measured beside what it is compared with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    figure: float
    target: float
    at_most: bool
    unit: str = "×"

    @property
    def holds(self) -> bool:
        return self.figure <= self.target if self.at_most else self.figure >= self.target
