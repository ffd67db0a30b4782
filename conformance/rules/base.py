"""What a rule is, and the register of all of them."""

import inspect
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from conformance.terms import Client, Level
from conformance.wire.sse import Span

ALL_CLIENTS = frozenset(Client)

CLIENTS = "what Codex, opencode and the OpenAI SDK were seen to tolerate"
SPEC = "OpenAI's API specification"
WHATWG = "the WHATWG HTML standard, server-sent events"
CASE = "the case's own expectation"


@dataclass(frozen=True)
class Problem:
    message: str
    at: Span | None = None
    cause: str = ""
    """Set it where one rule finds different faults; problems with one cause are reported once."""
    breaks: Collection[Client] | None = None
    """Where this problem breaks fewer clients than its rule can."""


@dataclass(frozen=True)
class Rule:
    id: str
    level: Level
    breaks: frozenset[Client]
    source: str
    explanation: str
    subject: type
    check: Callable[[Any], Iterable[Problem]]
    explained_by: frozenset[str]
    model_may_cause: bool

    @property
    def summary(self) -> str:
        return " ".join(self.explanation.partition("\n\n")[0].split())


RULES: dict[str, Rule] = {}
Check = TypeVar("Check", bound=Callable[[Any], Iterable[Problem]])


def rule(
    rule_id: str,
    level: Level,
    *,
    breaks: Collection[Client] = (),
    source: str | None = None,
    explained_by: Collection[str] = (),
    model_may_cause: bool = False,
) -> Callable[[Check], Check]:
    """Register a check of the subject that its one parameter is annotated with.

    It stays quiet where a rule of `explained_by` fired, which is then the cause. With
    `model_may_cause`, a problem on a model that is not the scripted one is never held against the server.
    """

    def register(check: Check) -> Check:
        (parameter,) = inspect.signature(check).parameters.values()
        RULES[rule_id] = Rule(
            id=rule_id,
            level=level,
            breaks=frozenset(breaks),
            source=source or (CLIENTS if breaks else SPEC),
            explanation=inspect.getdoc(check) or "",
            subject=parameter.annotation,
            check=check,
            explained_by=frozenset(explained_by),
            model_may_cause=model_may_cause,
        )
        return check

    return register


# Rules that find lost or mangled events. Whatever is then missing from the turn is the same fault.
LOST_EVENTS = ("sse.data-json", "sse.stray-line")
DAMAGE = ("http.utf8", *LOST_EVENTS)
# And after a wrong prompt, the model says something else than its script.
UPSTREAM = (*DAMAGE, "prompt.tripwire")
