"""Keeps the latest responses in memory, so that a later request can name them."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass

from .api.fields import Fields
from .api.reply import Reply, encode, new_id
from .conversation import Json
from .errors import RequestError
from .events import Event, Finish

MAX_RESPONSES = 1000
MAX_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Stored:
    response: Json
    inputs: list[Json]
    """The whole conversation before the response, so that it outlives the responses that it continues."""
    size: int

    @property
    def items(self) -> list[Json]:
        return [*self.inputs, *self.response["output"]]


class Store:
    """When it is full, the response that was used longest ago goes. Nothing stored is ever changed."""

    def __init__(self, max_responses: int = MAX_RESPONSES, max_bytes: int = MAX_BYTES) -> None:
        self._max_responses, self._max_bytes = max_responses, max_bytes
        self._responses: OrderedDict[str, Stored] = OrderedDict()
        self._outputs: dict[str, tuple[str, Json]] = {}
        self._size = 0
        self._lock = threading.RLock()

    def get(self, response_id: str) -> Stored:
        with self._lock:
            if response_id not in self._responses:
                raise RequestError(f"No response has the id {response_id[:200]!r}.", status=404)
            self._responses.move_to_end(response_id)
            return self._responses[response_id]

    def delete(self, response_id: str) -> None:
        with self._lock:
            stored = self.get(response_id)
            del self._responses[response_id]
            self._size -= stored.size
            for item in stored.response["output"]:
                del self._outputs[item["id"]]

    def keep(self, response: Json, inputs: list[Json]) -> None:
        stored = Stored(response, inputs, len(encode({"response": response, "inputs": inputs})))
        if stored.size > self._max_bytes:
            return  # It would push out all the others, and then itself.
        with self._lock:
            self._responses[response["id"]] = stored
            self._outputs |= {item["id"]: (response["id"], item) for item in response["output"]}
            self._size += stored.size
            while len(self._responses) > self._max_responses or self._size > self._max_bytes:
                self.delete(next(iter(self._responses)))

    def earlier(self, body: Fields) -> list[Json]:
        """The conversation that the request continues. Instructions and tools are no part of it."""
        if not (previous := body.text("previous_response_id")):
            return []
        try:
            return self.get(previous).items
        except RequestError as error:
            raise RequestError(str(error), "previous_response_id", "previous_response_not_found") from None

    def resolved(self, body: Fields) -> Fields:
        """The request, with the stored item in place of each reference."""
        if not body.has("input", list):
            return body
        return Fields(body.raw | {"input": [self._resolve(item) for item in body.children("input")]})

    def _resolve(self, item: Fields) -> Json:
        kind = item.get("type", str) or ("message" if item.has("role") or not item.has("id") else None)
        if kind not in ("item_reference", None):
            return item.raw
        with self._lock:
            if (item_id := item.require("id", str)) not in self._outputs:
                raise item.error("id", f"No stored item has the id {item_id[:200]!r}.", "item_not_found")
            owner, found = self._outputs[item_id]
            self._responses.move_to_end(owner)
            return found


class StoringReply(Reply):
    """It stores the response before the last event goes out, since a client may name it at once."""

    def __init__(self, reply: Reply, store: Store, earlier: list[Json], body: Fields) -> None:
        self._reply, self._store = reply, store
        given = body.raw.get("input") or []
        items = [{"role": "user", "content": given}] if isinstance(given, str) else given
        self._inputs = [*earlier, *map(_as_listed, items)]

    def start(self) -> Iterator[bytes]:
        return self._reply.start()

    def write(self, event: Event) -> Iterator[bytes]:
        frames = list(self._reply.write(event))
        if isinstance(event, Finish):
            self._store.keep(self.body(), self._inputs)
        return iter(frames)

    def body(self) -> Json:
        return self._reply.body()


def _as_listed(item: Json) -> Json:
    """A request may leave out fields that a listed item must have."""
    listed = {"type": "message", "id": new_id("item_"), "status": "completed"}
    listed = listed | {key: value for key, value in item.items() if value is not None}
    if listed["type"] == "message" and isinstance(text := item.get("content"), str):
        is_own = item["role"] == "assistant"
        part: Json = {"type": "output_text", "annotations": []} if is_own else {"type": "input_text"}
        return listed | {"content": [part | {"text": text}]}
    return listed


def page_of(items: list[Json], query: Fields) -> Json:
    """One page of a response's input items. The newest come first unless the query says otherwise."""
    ordered = items if query.one_of("order", ("asc", "desc"), "desc") == "asc" else items[::-1]
    limit = query.text("limit") or "20"
    if not (limit.isascii() and limit.isdecimal() and len(limit) <= 3 and 1 <= int(limit) <= 100):
        raise query.error("limit", "must be from 1 to 100")
    if after := query.text("after"):
        ids = [item["id"] for item in ordered]
        if after not in ids:
            raise query.error("after", "names no input item of this response")
        ordered = ordered[ids.index(after) + 1 :]
    page = ordered[: int(limit)]
    ends = {"first_id": page[0]["id"], "last_id": page[-1]["id"]} if page else {"first_id": "", "last_id": ""}
    return {"object": "list", "data": page, **ends, "has_more": len(ordered) > len(page)}
