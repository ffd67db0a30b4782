"""What a rule is, and the register of all of them."""

import inspect
import re
import types
import typing
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.subjects import HarnessObservations, Subject
from conformance.core.clients.claims import Claim, ever_broken_by
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import RuleError
from conformance.core.records.terms import Level
from conformance.wire.sse import Span

CLIENTS = "what the real clients were seen to tolerate"
SPEC = "the API's specification"
WHATWG = "the WHATWG HTML standard, server-sent events"
CASE = "the case's own expectation"


@dataclass(frozen=True)
class Problem:
    message: str
    at: Span | None = None
    cause: str = ""
    """Set it where one rule finds different faults. It is part of the finding's key, so keep values out of it."""
    breaks: Collection[str] | None = None
    """In a user's rule: set it where this problem breaks fewer clients than its rule can."""
    explains: Collection[str] = ()
    """Rules whose finding this problem causes, besides those that its rule always explains."""
    fault: str = ""
    """The whole key, where other rules can see the same fault."""
    inconclusive: bool = False
    """It is no fault. The message says why the rule could not tell, and the case cannot pass."""
    circumstance: str = ""
    """Set it where clients may take this problem differently from the rule's others. It is measured by itself."""
    seen: Claim | None = None
    """What clients made of this very problem, where the rule has that from a replay or from the measured fields."""


@dataclass(frozen=True)
class Rule:
    id: str
    level: Level
    named_clients: frozenset[str]
    """The `breaks` of a user's rule. A shipped rule names none: the clients' files name the rules."""
    given_source: str | None
    explanation: str
    subject: type
    check: Callable[[Any], Iterable[Problem]]
    explained_by: frozenset[str]
    explains: frozenset[str] = frozenset()
    excuses: frozenset[Excuse] = frozenset()
    runs_client: bool = False
    measured_as: str | None = None

    @property
    def breaks(self) -> frozenset[str]:
        """Each release that its fault was seen to break, as NAME@VERSION, and the clients that it names."""
        return self.named_clients | ever_broken_by(self.measured_as or self.id)

    @property
    def source(self) -> str:
        return self.given_source or (CLIENTS if self.breaks else SPEC)

    def fault_of(self, problem: Problem) -> str:
        """The problem's name in the clients' files."""
        name = self.measured_as or self.id
        return f"{name}/{problem.circumstance}" if problem.circumstance else name

    @property
    def summary(self) -> str:
        return " ".join(self.explanation.partition("\n\n")[0].split())


RULES: dict[str, Rule] = {}
Check = TypeVar("Check", bound=Callable[[Any], Iterable[Problem]])


def rule(
    rule_id: str,
    level: Level,
    *,
    breaks: Collection[str] = (),
    source: str | None = None,
    explained_by: Collection[str] = (),
    explains: Collection[str] = (),
    excuses: Collection[Excuse] = (),
    runs_client: bool = False,
    measured_as: str | None = None,
) -> Callable[[Check], Check]:
    """Register a check of the subject that its one parameter is annotated with.

    Its findings are suppressed where a rule of `explained_by` fired, or one of its `excuses` holds. `explains` is
    the same relation, stated by the cause. `runs_client` says that the rule saw its clients break, so that a
    finding which explains it breaks them too. `measured_as` names a rule whose fault is the same to a client.
    """
    if not isinstance(rule_id, str) or not re.fullmatch(r"[^\s:]+", rule_id):
        raise RuleError(f"{rule_id!r} is not a rule id: write one word, such as mine.no-emoji")
    if level not in tuple(Level):
        raise RuleError(f"the rule {rule_id} has the level {level!r}, not one of {', '.join(Level)}")
    if isinstance(breaks, str) or not all(name in PROFILES for name in breaks):
        raise RuleError(f"the rule {rule_id} needs for `breaks` a set of: {', '.join(PROFILES)}")
    for name, ids in {"explained_by": explained_by, "explains": explains}.items():
        if isinstance(ids, str) or not all(isinstance(each, str) for each in ids):
            raise RuleError(
                f"the rule {rule_id} needs for `{name}` a set of rule ids, such as {{'http.utf8'}}"
            )
    if isinstance(excuses, str) or not all(isinstance(each, Excuse) for each in excuses):
        raise RuleError(f"the rule {rule_id} needs for `excuses` a set of members of Excuse")

    def register(check: Check) -> Check:
        new = Rule(
            id=rule_id,
            level=Level(level),
            named_clients=frozenset(breaks),
            given_source=source,
            explanation=inspect.getdoc(check) or "",
            subject=_subject_of(rule_id, check),
            check=check,
            explained_by=frozenset(explained_by),
            explains=frozenset(explains),
            excuses=frozenset(excuses),
            runs_client=runs_client,
            measured_as=measured_as,
        )
        if RULES.setdefault(rule_id, new) is not new:
            raise RuleError(f"there is already a rule named {rule_id}")
        return check

    return register


def check_relations() -> None:
    """A rule may name one that is defined after it, so the names are checked only when judging starts."""
    known = set(RULES)
    for each in list(RULES.values()):
        for argument, named in (("explained_by", each.explained_by), ("explains", each.explains)):
            if not named <= known:
                raise RuleError(
                    f"the rule {each.id} has {min(named - known)} in `{argument}`, and there is no such rule"
                )


def _subject_of(rule_id: str, check: Callable[..., object]) -> type:
    parameters = list(inspect.signature(check).parameters.values())
    if len(parameters) != 1 or parameters[0].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        raise RuleError(f"the rule {rule_id} has to take one parameter, its subject")
    if inspect.iscoroutinefunction(check) or inspect.isasyncgenfunction(check):
        raise RuleError(f"the rule {rule_id} cannot be async")
    subject = parameters[0].annotation
    if isinstance(subject, str):
        # Only this annotation is resolved: the others may name types that are imported for checkers alone.
        holder = types.SimpleNamespace(__annotations__={"subject": subject})
        try:
            subject = typing.get_type_hints(holder, inspect.unwrap(check).__globals__)["subject"]
        except (NameError, AttributeError, SyntaxError) as error:
            raise RuleError(f"the subject of the rule {rule_id} cannot be resolved: {error}") from None
    is_subject = isinstance(subject, type) and issubclass(subject, Subject) and _can_be_built(subject)
    if not (is_subject or subject in (DecodedResponse, HarnessObservations)):
        raise RuleError(
            f"the rule {rule_id} would never run: annotate its parameter with a subject, such as SuccessfulResponse"
        )
    return typing.cast(type, subject)


def _can_be_built(subject: type[Subject]) -> bool:
    return inspect.getattr_static(subject, "of") is not inspect.getattr_static(Subject, "of")
