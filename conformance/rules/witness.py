"""The official SDK as a witness: the recorded bytes go through its stream helpers, with no second request."""

import functools
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import httpx

from conformance.apis.answer import Answer
from conformance.apis.turn import Finish
from conformance.apis.values import show
from conformance.rules.base import DAMAGE, Problem, rule
from conformance.rules.subjects import Stream
from conformance.terms import Api, Client, Level

if TYPE_CHECKING:
    import openai

# Faults that our own rules name more exactly than the SDK's exception does.
_KNOWN_CAUSES = (
    *DAMAGE,
    "http.body",
    "sse.final-blank-line",
    "sse.after-done",
    "chat.required-fields",
    "chat.call-index",
    "responses.event-type",
    "responses.event-index",
    "responses.required-fields",
    "responses.created",
    "responses.item-added",
    "responses.item-done",
    "responses.final-output",
    "tools.call-ids",
)


@dataclass(frozen=True)
class Testimony:
    raised: Exception | None = None
    text: str = ""
    calls: tuple[tuple[str, str, str], ...] = ()


class _Replay(httpx.BaseTransport):
    body = b""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        # In pieces, as from a socket: the SDK's line splitting is quadratic in the size of a read.
        pieces = (self.body[start : start + 16384] for start in range(0, len(self.body), 16384))
        return httpx.Response(200, headers={"content-type": "text/event-stream"}, content=pieces)


@functools.cache
def _sdk() -> "tuple[openai.OpenAI, _Replay]":
    import openai  # Slow, and only streams need it.

    replay = _Replay()
    client: Any = httpx.Client(transport=replay, trust_env=False)
    return openai.OpenAI(
        api_key="unused", base_url="http://replay.invalid", http_client=client, max_retries=0
    ), replay


@functools.lru_cache(maxsize=1)
def testify(answer: Answer) -> Testimony:
    client, replay = _sdk()
    replay.body = answer.exchange.body
    try:
        with warnings.catch_warnings(action="ignore"):
            return _through_chat(client) if answer.api is Api.CHAT else _through_responses(client)
    except Exception as error:  # Whatever the SDK raises, its users would get.
        return Testimony(raised=error)


def _through_chat(client: "openai.OpenAI") -> Testimony:
    with client.chat.completions.stream(model="replay", messages=[]) as stream:
        for _ in stream:
            pass
        message = stream.current_completion_snapshot.choices[0].message
    calls = [(call.id, call.function.name, call.function.arguments) for call in message.tool_calls or ()]
    return Testimony(text=message.content or "", calls=tuple(calls))


def _through_responses(client: "openai.OpenAI") -> Testimony:
    with client.responses.stream(model="replay", input="") as stream:
        if "response.incomplete" in {event.type for event in stream}:
            return Testimony()
        response = stream.get_final_response()
    calls = [
        (item.call_id, item.name, item.arguments) for item in response.output if item.type == "function_call"
    ]
    return Testimony(text=response.output_text, calls=tuple(calls))


@rule("sdk.raises", Level.MUST, breaks={Client.SDK}, explained_by=_KNOWN_CAUSES)
def sdk_reads_the_stream(stream: Stream) -> Iterator[Problem]:
    """The stream helpers of the `openai` package read a successful stream without raising."""
    if stream.answer.served and (error := testify(stream.answer).raised):
        kind = type(error).__name__
        yield Problem(f"the OpenAI SDK raises {kind}: {str(error)[:200]}", at=stream.answer.whole, cause=kind)


@rule("sdk.same-turn", Level.MUST, breaks={Client.SDK}, explained_by=_KNOWN_CAUSES)
def sdk_assembles_the_same_turn(stream: Stream) -> Iterator[Problem]:
    """The SDK puts together the same text and calls as we do."""
    answer, turn = stream.answer, stream.answer.turn
    if not answer.served or turn.finish is not Finish.STOP or (seen := testify(answer)).raised:
        return
    ours = [[call.id, call.name, call.arguments] for call in turn.calls if not call.custom]
    theirs = [[field or "" for field in call] for call in seen.calls]
    if seen.text != turn.text:
        message = f"the OpenAI SDK assembles the text {show(seen.text)}, not {show(turn.text)}"
        yield Problem(message, at=turn.text_span, cause="text")
    elif theirs != ours:
        message = f"the OpenAI SDK assembles the calls {show(theirs)}, not {show(ours)}"
        yield Problem(message, at=turn.calls[0].span if turn.calls else answer.whole, cause="calls")
