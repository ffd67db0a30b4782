"""The routes and transports beside ordinary requests. Codex uses most with a provider that it takes for OpenAI."""

from collections.abc import Iterator

from conformance.apis.common.compare import are_close
from conformance.apis.common.rule import CLIENTS, Problem, rule
from conformance.apis.common.subjects import SideResponse
from conformance.core.jsonvalues import as_int, as_list, compact, parse_object, show
from conformance.core.records.exchange import Request
from conformance.core.records.terms import Level

_UPGRADE = {
    "connection": "Upgrade",
    "upgrade": "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": "bGxtLWNvbmZvcm1hbmNlIQ==",
    "openai-beta": "responses_websockets=2026-02-06",
}
_COMPACTED = ("model", "input", "instructions", "tools", "parallel_tool_calls", "prompt_cache_key")

_COUNTED = (
    *("model", "input", "instructions", "tools", "tool_choice", "parallel_tool_calls"),
    *("reasoning", "text", "previous_response_id"),
)


def _upgrade(request: Request) -> Request:
    return request.model_copy(update={"method": "GET", "headers": request.headers | _UPGRADE, "body": ""})


def _compaction_trigger(request: Request) -> Request:
    body = parse_object(request.body) or {}
    items = [*as_list(body.get("input")), {"type": "compaction_trigger"}]
    return request.model_copy(update={"body": compact(body | {"input": items})})


def _compaction_route(request: Request) -> Request:
    body = {name: value for name, value in (parse_object(request.body) or {}).items() if name in _COMPACTED}
    return request.model_copy(update={"url": f"{request.url}/compact", "body": compact(body)})


def _count_tokens(request: Request) -> Request:
    body = {name: value for name, value in (parse_object(request.body) or {}).items() if name in _COUNTED}
    return request.model_copy(update={"url": f"{request.url}/input_tokens", "body": compact(body)})


SIDE_REQUESTS = {
    "input_tokens": _count_tokens,
    "websocket": _upgrade,
    "compaction_trigger": _compaction_trigger,
    "compact": _compaction_route,
}


@rule("responses.websocket", Level.SHOULD, source=CLIENTS)
def upgrade_is_taken_or_declined(side: SideResponse) -> Iterator[Problem]:
    """A server without Responses over WebSocket answers the upgrade with 426, and Codex goes to HTTP at once.

    After any other status it tries seven times, and shows errors, before it does.
    """
    if side.name == "websocket" and side.response.status not in (101, 426):
        yield Problem(
            f"the WebSocket upgrade gets HTTP {side.response.status}, not 426", at=side.response.whole
        )


@rule("responses.count-tokens", Level.SHOULD)
def count_is_the_requests(side: SideResponse) -> Iterator[Problem]:
    """/responses/input_tokens gives about what the same request then uses."""
    response, usage = side.response, side.beside and side.beside.turn.usage
    if side.name != "input_tokens":
        return
    count = (
        as_int(response.payloads[0].data.get("input_tokens")) if response.ok and response.payloads else None
    )
    if count is None:
        message = (
            f"/responses/input_tokens gives no count: HTTP {response.status} {show(response.error_text)}"
        )
        yield Problem(message, at=response.whole, cause="absent")
    elif usage and usage.input and not are_close(count, usage.input):
        message = f"/responses/input_tokens gives {count}, and the request used {usage.input}"
        yield Problem(message, at=response.whole, cause="differs")


@rule("responses.compaction", Level.SHOULD, source=CLIENTS)
def compaction_is_done_or_refused(side: SideResponse) -> Iterator[Problem]:
    """A request to compact gets a `compaction` item or a 4xx, whose text Codex shows."""
    response = side.response
    if side.name not in ("compaction_trigger", "compact") or 400 <= response.status < 500:
        return
    kinds = [item.get("type") for item in response.turn.items]
    if not response.ok:
        yield Problem(
            f"{side.name} gets HTTP {response.status}: {show(response.error_text)}",
            at=response.whole,
            cause="error",
        )
    elif side.name == "compaction_trigger" and kinds.count("compaction") != 1:
        yield Problem(
            "compaction_trigger is answered as an ordinary request", at=response.end, cause="ignored"
        )


@rule("responses.compaction-empty", Level.MUST)
def compaction_keeps_something(side: SideResponse) -> Iterator[Problem]:
    """Codex takes the `output` of /responses/compact for its whole history, so an empty one erases that."""
    if side.name == "compact" and side.response.ok and not side.response.turn.items:
        yield Problem("/responses/compact succeeds with no output", at=side.response.whole)
