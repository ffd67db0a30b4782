"""Stored responses: the requests that name one, and the rules for the routes that read and delete one."""

from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from conformance.apis.common.request import ResultPart, texts_in
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.storage import Storage, StoredReply
from conformance.apis.common.subjects import SideResponse, SuccessfulResponse
from conformance.apis.responses.parser import ResponsesParser
from conformance.apis.responses.request import read_request
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dicts, as_text, parse_object, show
from conformance.core.records.exchange import Request
from conformance.core.records.terms import Level


def _by_previous_id(body: Json, replies: Sequence[StoredReply]) -> Json:
    last = replies[-1]
    if not last.id:
        raise InputError("the response before has no id")
    return body | {"input": body["input"][last.end :], "previous_response_id": last.id}


def _by_item_ids(body: Json, replies: Sequence[StoredReply]) -> Json:
    items = list(body["input"])
    for reply in reversed(replies):
        ids = [as_text(item.get("id")) for item in reply.turn.items]
        if not all(ids):
            raise InputError("an earlier output item has no id")
        items[reply.start : reply.end] = [{"type": "item_reference", "id": each} for each in ids]
    return body | {"input": items}


def _route(method: str, below: str = "") -> Callable[[Request, str], Request]:
    def make(request: Request, response_id: str) -> Request:
        # The id is the server's text, and must not lead the request to another route.
        segment = quote(response_id, safe="", errors="replace")
        segment = segment if segment.strip(".") else segment.replace(".", "%2E")
        url = f"{request.url.partition('?')[0]}/{segment}{below}"
        return request.model_copy(update={"method": method, "url": url, "body": ""})

    return make


def _id_of(parsed: object) -> str:
    return as_text(parsed.response.get("id")) if isinstance(parsed, ResponsesParser) else ""


def _names_a_reply(request: Request) -> bool:
    body = parse_object(request.body) or {}
    has_reference = any(item.get("type") == "item_reference" for item in as_dicts(body.get("input")))
    return has_reference or bool(body.get("previous_response_id")) or request.side in STORAGE.side_requests


STORAGE = Storage(
    store_fields={"store": True},
    id_of=_id_of,
    names_a_reply=_names_a_reply,
    deliveries={"stored": _by_previous_id, "item-references": _by_item_ids},
    side_requests={
        "retrieve": _route("GET"),
        "input_items": _route("GET", "/input_items?order=asc&limit=100"),
        "delete": _route("DELETE"),
    },
)


def _why_gone(side: SideResponse) -> str | None:
    """Says why the server should no longer have the response."""
    earlier = (
        [each for each, wanted in side.step.history if wanted.turn == side.step.expected.turn]
        if side.step
        else []
    )
    if side.beside and side.beside.request.body.get("store") is False:
        return "was made with `store: false`"
    return (
        "was deleted" if any(each.ok and each.exchange.request.side == "delete" for each in earlier) else None
    )


def _has_it(side: SideResponse, name: str) -> DecodedResponse | None:
    """Gives the original response, if this side request has `name` and was rightly answered."""
    return side.beside if side.name == name and side.response.ok and not _why_gone(side) else None


@rule("stored.route", Level.MUST)
def stored_response_can_be_reached(side: SideResponse) -> Iterator[Problem]:
    """A stored response can be retrieved, listed and deleted by its id. One that is gone gets a 4xx, never a 5xx."""
    response = side.response
    is_rightly_refused = _why_gone(side) and 400 <= response.status < 500
    if side.name in STORAGE.side_requests and not (response.ok or is_rightly_refused):
        said = show(response.error_text or response.exchange.detail)
        yield Problem(f"{side.name} gets HTTP {response.status}: {said}", at=response.whole, cause=side.name)


@rule("stored.kept", Level.SHOULD)
def response_is_not_kept_against_the_clients_wish(side: SideResponse) -> Iterator[Problem]:
    """A response that was deleted, or made with `store: false`, cannot be retrieved."""
    if side.name == "retrieve" and side.response.served and (why := _why_gone(side)):
        yield Problem(f"a response that {why} can be retrieved", at=side.response.whole, cause=why)


@rule("stored.retrieved", Level.MUST)
def retrieved_response_is_the_one_that_was_sent(side: SideResponse) -> Iterator[Problem]:
    """A retrieved response has the id, the status, the reasoning, the text and the calls that the client got."""

    def parts(response: DecodedResponse) -> dict[str, object]:
        turn = response.turn
        calls = [[each.id, each.namespace, each.name, each.values or each.arguments] for each in turn.calls]
        said = {"reasoning": turn.reasoning.strip(), "text": turn.text.strip(), "calls": calls}
        return {"id": _id_of(response.parsed), "status": turn.finish, **said}

    if original := _has_it(side, "retrieve"):
        sent, stored = parts(original), parts(side.response)
        if name := next((name for name in sent if sent[name] != stored[name]), None):
            message = (
                f"the retrieved response has {show(stored[name])} for its {name}, not {show(sent[name])}"
            )
            yield Problem(message, at=side.response.whole, cause=name)


@rule("stored.input-items", Level.SHOULD)
def input_items_are_listed_in_order(side: SideResponse) -> Iterator[Problem]:
    """The list of a response's input items has each user's message and each result of its request, in order."""

    def inputs(body: Json) -> list[str]:
        found = []
        for message in read_request({"input": body.get("input")}).messages:
            results = [part.parts for part in message.parts if isinstance(part, ResultPart)]
            found += [
                "".join(texts_in(each)) for each in ([message.parts] if message.role == "user" else results)
            ]
        return found

    response = side.response
    if original := _has_it(side, "input_items"):
        page = response.payloads[0].data if response.payloads else {}
        listed = inputs({"input": as_dicts(page.get("data"))})
        rest = iter(listed)  # A server may list the items of earlier requests too.
        missed = next((text for text in inputs(original.request.body) if text not in rest), None)
        if missed is not None and page.get("has_more") is not True:
            how = "out of order" if missed in listed else "missing"
            yield Problem(f"the input item {show(missed)} is {how}", at=response.whole, cause=how)


@rule("stored.previous-id", Level.SHOULD)
def response_names_the_one_before(served: SuccessfulResponse) -> Iterator[Problem]:
    """A response repeats its request's `previous_response_id`, so that a client can walk back by it."""
    response = served.response
    asked = as_text(response.request.body.get("previous_response_id"))
    if not (asked and isinstance(response.parsed, ResponsesParser)):
        return
    if (given := response.parsed.response.get("previous_response_id")) != asked:
        yield Problem(f"previous_response_id is {show(given)}, and not the request's", at=response.end)
