"""The interface of an API. Everything that differs between APIs is behind it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from conformance.apis.common.constraints import RequestConstraints
from conformance.apis.common.content import RequestContent
from conformance.apis.common.prompt import Prompt, TextMessage
from conformance.apis.common.turn import Payload, Turn
from conformance.core.jsonvalues import Json, as_int, show
from conformance.core.records.exchange import Request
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
    """The id, name and arguments of each."""


@dataclass(frozen=True)
class Sdk:
    client: str
    """The name of its profile."""
    package: str
    replay: Callable[[bytes], SdkResult]


class Api(Protocol):
    """Subclass it to inherit the defaults, and pass an instance to `register_api`."""

    name: str
    path: str
    """Below the base URL."""
    limit_fields: tuple[str, ...]
    """The request fields that limit the output; we send the first."""
    end_marker: str | None = None
    """The data of an event that is not JSON and ends the stream."""
    sends_end_marker: bool = False
    """False where clients only tolerate the marker."""
    last_events: Collection[str] = ()
    """The types of event after which a client may hang up."""
    has_stop_sequences: bool = True
    history_field: str
    essential_fields: Collection[str] = ()
    """Wherever they stand in a request, it is invalid without them. `doctor` never removes one."""
    settings: Mapping[str, tuple[str, ...]] = {}
    """By neutral name, the path of each setting that other APIs have too. `RequestConstraints` has the rest."""
    sdk: Sdk | None = None
    request_forms: Path | None = None
    """A file of the other ways in which it allows a request to be written. Generated cases need it."""

    headers: Mapping[str, str] = {}
    """Sent with every request."""
    side_requests: Mapping[str, Callable[[Request], Request]] = {}
    """By the name that a turn's `also` gives: from the turn's request to one for another route or transport."""
    is_often_absent: bool = False
    """Then a server has it only if it answers in its form, since some answer an unknown route with anything."""

    def auth(self, key: str) -> dict[str, str]:
        return bearer(key)

    def cannot_express(self, tools: Sequence[Tool]) -> str | None:
        """Why a request cannot offer these tools."""
        return None

    def write_request(self, prompt: Prompt) -> Json:
        """The body, short of the output limit and the case's raw fields."""

    def write_probe(self, model: str, question: str, stream: bool) -> Json:
        """The plainest request that a server could accept."""
        return self.write_request(Prompt(model, [TextMessage("user", [question])], stream))

    def read_constraints(self, body: Json) -> RequestConstraints:
        """From a request's body, which may be invalid in any way."""

    def read_request(self, body: Json) -> RequestContent:
        """From any body. Without it, the API cannot be judged on either side of a gateway."""
        return RequestContent()

    def recognises_request(self, body: Json) -> bool:
        """Where several APIs do, the one that was registered last is meant."""
        return False

    def capped(self, body: Json, limit: int) -> Json:
        """The body, asking for at most `limit` tokens. An invalid limit stays, to be refused."""
        named = [name for name in self.limit_fields if body.get(name) is not None] or self.limit_fields[:1]
        too_high = [name for name in named if body.get(name) is None or (as_int(body[name]) or 0) > limit]
        return body | dict.fromkeys(too_high, limit)

    def parse(self, payloads: Sequence[Payload], streamed: bool) -> Parsed:
        """As leniently as it can: faults are for the rules to find."""

    def recognises(self, payloads: Sequence[Payload]) -> bool:
        """Whether these look like its events or its body, for a saved response with no request."""

    def event_labels(self, payload: Payload) -> Iterable[str]:
        """What a snapshot says of one event."""
        return [show(payload.event_name)]

    def proposed_calls(self, objects: Sequence[Json]) -> Iterable[ProposedCall]:
        """Every call, wherever it stands. A real client gets no response with one that is not the script's."""

    def public_words(self) -> Collection[str]:
        """Field names and constants of its responses, which are never blanked as secrets."""
        return ()
