"""What an API needs if a request can name earlier responses that the server has stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.apis.common.turn import Turn
from conformance.core.jsonvalues import Json
from conformance.core.records.exchange import Request


@dataclass(frozen=True)
class StoredReply:
    """One of the server's replies, and where it stands in the history of a request that holds it all."""

    id: str
    turn: Turn
    start: int
    end: int


@dataclass(frozen=True)
class Storage:
    store_fields: Json
    """These ask the server to store its response."""
    id_of: Callable[[Any], str]
    """Reads a response's id from what the API's parser gives."""
    names_a_reply: Callable[[Request], bool]
    """Tells whether a request holds an id that only the server which gave it out can know."""
    deliveries: Mapping[str, Callable[[Json, Sequence[StoredReply]], Json]]
    """Each puts ids in place of the replies in a body. A case's `delivery` names them."""
    side_requests: Mapping[str, Callable[[Request, str], Request]]
    """Each makes a request about the response with this id. A turn's `also` names them."""
