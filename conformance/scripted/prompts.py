"""The texts that a turn's prompt is made of, whatever the template."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from conformance.catalog.case import Case


class Prompts:
    """Walks each tool and client once, however many cases share it."""

    def __init__(self) -> None:
        self._shared: dict[int, frozenset[str]] = {}

    def by_turn(self, case: Case) -> Iterator[set[str]]:
        conversation: set[str] = set()
        after: list[set[str]] = []
        for index, turn in enumerate(case.spec.turns):
            if turn.fresh or case.spec.delivery == "overlap":
                conversation = set()
            elif turn.after:
                conversation = set(after[turn.after - 1])
            conversation.update(_strings([turn.results, turn.history, turn.user]))
            opening = [case.shape.instructions, *case.shape.opening] if case.shape else []
            yield conversation.union(
                _strings([case.spec.system, case.settings(index)]),
                *map(self._of_shared, (*opening, *case.tools[index])),
            )
            conversation.update(_strings(turn.expected_reply))
            after.append(set(conversation))

    def _of_shared(self, part: BaseModel | None) -> frozenset[str]:
        if id(part) not in self._shared:
            self._shared[id(part)] = frozenset(_strings(part))
        return self._shared[id(part)]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):
        yield from _strings([field for name, field in value if name != "write"])
    elif isinstance(value, dict):
        yield from _strings([*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
