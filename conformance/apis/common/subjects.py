"""What a rule can be about. A rule runs only where the subject of its annotation exists."""

import typing
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

from conformance.apis.common.api import Parsed, Sdk, SdkResult
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.turn import Turn
from conformance.core.records.expectation import Expectation
from conformance.core.records.terms import Mode
from conformance.core.records.upstream import UpstreamLog


@dataclass(frozen=True)
class Subject:
    response: DecodedResponse

    @classmethod
    def of(cls, response: DecodedResponse, step: "Step | None") -> Self | None:
        """Returns None if there is no such subject. `step` is None for a response that answers no case."""
        raise NotImplementedError


@dataclass(frozen=True)
class Step(Subject):
    """A response to a case, with what the case expects."""

    expected: Expectation
    mode: Mode
    previous: DecodedResponse | None = None
    control: DecodedResponse | None = None
    """The response to an ordinary request, where the case needed one."""
    upstream: UpstreamLog | None = None
    history: Sequence[tuple[DecodedResponse, Expectation]] = ()
    """All the case's responses before this one, each with what was expected of it."""

    @classmethod
    def of(cls, response: DecodedResponse, step: "Step | None") -> "Step | None":
        return step

    @property
    def left_script(self) -> bool | None:
        """Says whether the scripted model left its script, by the server's logprobs or its count. None is unknown."""
        if self.expected.departure:
            return True
        usage, on_script = self.response.turn.usage, self.expected.script_tokens
        if not (on_script and usage and usage.output):
            return None
        return usage.output not in on_script

    @property
    def input_growth(self) -> int | None:
        """Says how many more input tokens were counted than for the response before."""
        before, now = self.previous and self.previous.turn.usage, self.response.turn.usage
        return now.input - before.input if before and now and before.input and now.input else None


@dataclass(frozen=True)
class AnyResponse(Subject):
    """Any response, with its step if it answers a case."""

    step: Step | None

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        return cls(response, step)


@dataclass(frozen=True)
class Stream(Subject):
    """Server-sent events under a 2xx status."""

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        return cls(response) if response.ok and response.streamed else None


@dataclass(frozen=True)
class SuccessfulResponse(Subject):
    """A response that the server presents as a success."""

    turn: Turn

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        return cls(response, response.turn) if response.served else None


@dataclass(frozen=True)
class ScriptedResponse(Subject):
    """A successful response from the scripted model, whose every token is known."""

    step: Step
    turn: Turn
    expected: Expectation

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        if step is None or step.mode is not Mode.SCRIPTED or not response.served:
            return None
        has_script = step.expected.answer not in ("refused", "overflow") and not step.expected.any_reply
        return cls(response, step, response.turn, step.expected) if has_script else None


@dataclass(frozen=True)
class SdkReplay(Subject):
    """A successful stream, with what the API's official SDK made of its bytes."""

    sdk: Sdk
    result: SdkResult

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        if (sdk := response.decoded_by.sdk) is None or not (response.streamed and response.served):
            return None
        return cls(response, sdk, sdk.replay(response.exchange.body))


@dataclass(frozen=True)
class SideResponse(Subject):
    """The response to a side request, which no other subject exists for."""

    name: str
    beside: DecodedResponse | None
    """The response to the request that it was made from."""
    step: Step | None = None

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        name = response.exchange.request.side
        return cls(response, name, step.previous if step else None, step) if name else None


@dataclass(frozen=True)
class GatewayResponse(Subject):
    """A gateway's response, with our upstream's log. If the upstream injected a fault, no other rules run."""

    step: Step
    upstream: UpstreamLog

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        return (
            cls(response, step, step.upstream) if step and step.upstream and step.upstream.requests else None
        )


@dataclass(frozen=True)
class HarnessObservations:
    """What the harness saw once a case was over."""

    crash: str | None
    snapshot_diff: str | None
    task_fault: str | None = None
    hung: bool = False


ParserT = TypeVar("ParserT", bound=Parsed)


@dataclass(frozen=True)
class ApiResponse(Subject, Generic[ParserT]):
    """The base of an API's own subjects: a response under a 2xx status, as that API's parser read it."""

    parsed: ParserT
    parser: ClassVar[type]
    only_streams: ClassVar[bool] = False

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        fits = (
            response.ok
            and isinstance(response.parsed, cls.parser)
            and (response.streamed or not cls.only_streams)
        )
        return cls(response, typing.cast(ParserT, response.parsed)) if fits else None
