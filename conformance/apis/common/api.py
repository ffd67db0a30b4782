"""An API as a value. Everything that differs between APIs is in it."""

import functools
import importlib.metadata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from conformance.apis.common.bodies import SettingPaths
from conformance.apis.common.request import NeutralRequest
from conformance.apis.common.shapes import load_shapes
from conformance.apis.common.storage import Storage
from conformance.apis.common.turn import Payload, Turn
from conformance.core.jsonvalues import Json, as_int, show
from conformance.core.records.exchange import Request
from conformance.core.records.expectation import Departure
from conformance.core.records.tools import Tool
from conformance.wire.secrets import bearer


class Parsed(Protocol):
    """An API's reading of a response. Its own rules know what else it holds."""

    @property
    def turn(self) -> Turn: ...


@dataclass(frozen=True)
class ProposedCall:
    """Anything in a response that a client might run."""

    name: Any
    namespace: Any
    arguments: str
    only_announced: bool = False
    """It opens a call whose arguments may follow."""


@dataclass(frozen=True)
class SdkResult:
    """What the vendor's SDK made of a stream."""

    raised: Exception | None = None
    text: str = ""
    calls: tuple[tuple[str, str, str], ...] = ()
    """The id, name and arguments of each call."""


@dataclass(frozen=True)
class Sdk:
    client: str
    """The name of the SDK's client profile."""
    package: str
    replay: Callable[[bytes], SdkResult]

    @functools.cached_property
    def release(self) -> str:
        """NAME@VERSION of the installed package."""
        return f"{self.client}@{importlib.metadata.version(self.package)}"


@dataclass(frozen=True)
class Logprobs:
    asked_for: Callable[[Json], Json]
    """Makes a request's body plain, and asks for them in it."""
    read_departures: Callable[[Json], Iterable[Departure]]
    """Finds in the response each token that was forbidden."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Api:
    """docs/adding-an-api.md says how to make and register one."""

    name: str
    title: str = ""
    """Its name in a sentence, if that is not `name`."""
    path: str
    """The route, below the base URL."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """These are sent with every request."""
    auth: Callable[[str], dict[str, str]] = bearer
    """Gives the headers that carry a key."""
    is_often_absent: bool = False
    """If so, only an answer in this API's form shows that a server has it: some answer any unknown route."""

    write_request: Callable[[NeutralRequest], Json]
    read_request: Callable[[Json], NeutralRequest]
    """It takes any body, however invalid, and never raises."""
    write_probe: Callable[[str, str, bool], Json]
    """Writes the plainest request that a server could accept, given a model, a question and whether to stream."""
    recognises_request: Callable[[Json], bool] = lambda body: False
    """If several APIs recognise a body, the one that was registered last is meant."""
    history_field: str
    limit_fields: tuple[str, ...]
    """The request fields that limit the output; we send the first."""
    fit_to_limit: Callable[[Json, int], Json] = lambda body, limit: body
    """Adjusts the fields that depend on an output limit that was just lowered."""
    essential_fields: Collection[str] = ()
    """Wherever they stand in a request, it is invalid without them. `doctor` never removes one."""
    settings: SettingPaths = field(default_factory=dict)
    """The settings that other APIs have too. A gateway between two APIs has to pass them on."""
    has_stop_sequences: bool = True
    may_refuse_temperature: bool = False
    """Its newest SDK has no such parameter, so a scripted request gets one only if the server takes it."""
    tool_types: Collection[str] = ("function",)
    request_forms: Path | None = None
    """A file of the other ways in which it allows a request to be written. Generated cases need it."""
    side_requests: Mapping[str, Callable[[Request], Request]] = field(default_factory=dict)
    """Each makes a request for another route or transport from a turn's. A turn's `also` names them."""
    storage: Storage | None = None
    """It is set if a request can name an earlier response by its id."""

    parse: Callable[[Sequence[Payload], bool], Parsed]
    """Reads a response, streamed or not, as leniently as it can: faults are for the rules to find."""
    recognises: Callable[[Sequence[Payload]], bool]
    """Tells whether these look like its events or its body, for a saved response with no request."""
    proposed_calls: Callable[[Sequence[Json]], Iterable[ProposedCall]]
    """Finds every call, wherever it stands. A real client gets no response with one that is not the script's."""
    event_labels: Callable[[Payload], Iterable[str]] = lambda payload: [show(payload.event_name)]
    """Gives what a snapshot says of one event."""
    end_marker: str | None = None
    """The data of an event that is not JSON and ends the stream."""
    sends_end_marker: bool = False
    """This is false if clients only tolerate the marker."""
    last_events: Collection[str] = ()
    """The types of event after which a client may hang up."""
    shapes: Path | None = None
    """The file that specifies the fields of its responses."""
    sdk: Sdk | None = None
    message_type: str | None = None
    """The `type` of a message in the history, where it has one that may be left out."""
    logprobs: Logprobs | None = None
    """It is set if a plain response can have the logprobs of calls."""

    def cannot_express(self, tools: Sequence[Tool]) -> str | None:
        """Says why a request cannot offer these tools."""
        return next((f"has no {tool.type} tools" for tool in tools if tool.type not in self.tool_types), None)

    def capped(self, body: Json, limit: int) -> Json:
        """Gives the body, asking for at most `limit` tokens. An invalid limit stays, to be refused."""
        named = [name for name in self.limit_fields if body.get(name) is not None] or self.limit_fields[:1]
        too_high = [name for name in named if body.get(name) is None or (as_int(body[name]) or 0) > limit]
        return self.fit_to_limit(body | dict.fromkeys(too_high, limit), limit)

    def public_words(self) -> Collection[str]:
        """The field names and constants of its responses, which are never blanked as secrets."""
        return load_shapes(self.shapes).words() if self.shapes else set()
