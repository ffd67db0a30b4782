"""What a planted fault is, and the register of all of them."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from conformance.core.clients.profiles import Client
from tests.faults.reply import Json, Reply
from tests.support.apis import Api

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Visit:
    """One request to the proxy."""

    api: str
    request: Json
    upstream: Callable[[Json], Reply]
    memory: dict[str, Any] = field(default_factory=dict)
    """Shared by the requests of one case."""
    path: str = ""

    @property
    def history(self) -> list[Json]:
        history: list[Json] = self.request["input" if self.api == Api.RESPONSES else "messages"]
        return history

    def forward(self) -> Reply:
        return self.upstream(self.request)


Behaviour = Callable[[Visit], Reply]


@dataclass(frozen=True)
class Fault:
    name: str
    behaviour: Behaviour
    rule: str
    cases: tuple[str, ...]
    reports: tuple[str, ...]
    breaks: frozenset[Client]
    """The clients that were seen to break on such a reply."""
    spoil: Callable[[Reply], Reply] | None
    """The fault as a pure function, where it touches only the reply."""
    bench: str
    """The fixture whose dialect shows it."""


FAULTS: dict[str, Fault] = {}


def both(case: str, form: str = "stream") -> list[str]:
    return [f"{case}[{api}-{form}]" for api in Api]


def on_answer(spoil: Callable[[Reply], Reply]) -> Behaviour:
    return lambda visit: spoil(visit.forward())


def fault(
    rule: str,
    *cases: str,
    reports: Collection[str] = (),
    breaks: Collection[Client] = (),
    bench: str = "bench",
) -> Callable[[Function], Function]:
    """Register a fault that `rule` has to catch on each of `cases`.

    The function takes a Reply and gives another, or takes a Visit. Then it gives a Reply, or gives
    None, and the request, as it has left it, goes to the server.
    """

    def register(function: Function) -> Function:
        (parameter,) = inspect.signature(function).parameters.values()
        pure = parameter.annotation is Reply
        assert function.__name__ not in FAULTS
        FAULTS[function.__name__] = Fault(
            name=function.__name__,
            behaviour=on_answer(function) if pure else lambda visit: function(visit) or visit.forward(),
            rule=rule,
            cases=cases,
            reports=tuple(reports),
            breaks=frozenset(breaks),
            spoil=function if pure else None,
            bench=bench,
        )
        return function

    return register
