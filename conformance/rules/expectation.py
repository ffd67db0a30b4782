"""What a case expects of one answer. It is saved with the exchange, so a run can be judged again."""

from typing import Any, Literal

from conformance.wire.exchange import Record


class ExpectedCall(Record):
    name: str
    namespace: str | None = None
    arguments: dict[str, Any] = {}


class Expectation(Record):
    answer: Literal["served", "cut", "refused", "served-or-refused", "overflow"] = "served"
    reasoning: str = ""
    text: str = ""
    calls: list[ExpectedCall] = []
    exact_reasoning: bool = False
    exact_text: bool = False
    agreed: bool = True
    contrary: bool = False
    """The model resists the request, so only the request's demands are judged."""
    needs_script: bool = False
    alarms: dict[str, str] = {}
    """What the scripted model says when a tripwire trips, and what that means."""
    more_input: int | None = None
    least_input: int = 0
    """The prompt has at least this many tokens."""
    twin: bool = False
    """This is the request before, with streaming switched."""

    @property
    def has_tripwire(self) -> bool:
        """Every script has one alarm, for its cue."""
        return len(self.alarms) > 1
