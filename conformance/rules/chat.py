"""The life of a chat completion."""

from collections.abc import Iterator

from conformance.apis.answer import Answer
from conformance.apis.chat import ChatReading
from conformance.apis.turn import Finish
from conformance.apis.values import as_dict, as_int, as_text, show
from conformance.rules.base import DAMAGE, LOST_EVENTS, Problem, rule
from conformance.rules.errors import describe_silence
from conformance.rules.subjects import ChatStream, Served
from conformance.terms import Api, Client, Level


@rule(
    "chat.finish-reason",
    Level.MUST,
    breaks={Client.OPENCODE},
    explained_by={*LOST_EVENTS, "http.stall", "http.body"},
)
def completion_says_why_it_ended(answer: Answer) -> Iterator[Problem]:
    """A completion ends with a `finish_reason` or an error. On silence, opencode asks again without end."""
    if answer.api is Api.CHAT:
        yield from describe_silence(answer, "a finish_reason")


@rule("chat.finish-matches", Level.SHOULD, explained_by=DAMAGE)
def finish_reason_fits_the_turn(served: Served) -> Iterator[Problem]:
    """`finish_reason` is `tool_calls` when there are calls, and only then."""
    reading = served.answer.reading
    if not isinstance(reading, ChatReading) or served.turn.finish is not Finish.STOP:
        return
    reason, span = reading.finish_reasons[-1]
    # OpenAI itself says `stop` for a call that `tool_choice` named.
    if served.turn.calls and reason == "stop" and not served.answer.demands.named_tool:
        yield Problem("finish_reason is stop, after a tool call", at=span, cause="stop")
    elif not served.turn.calls and reason == "tool_calls":
        yield Problem("finish_reason is tool_calls, with no call", at=span, cause="tool_calls")


@rule("chat.after-finish", Level.SHOULD)
def nothing_is_said_after_the_finish(stream: ChatStream) -> Iterator[Problem]:
    """No text, reasoning or call follows the chunk that has the `finish_reason`."""
    if stream.reading.after_finish:
        yield Problem("output follows the finish_reason", at=stream.reading.after_finish)


@rule("chat.role", Level.SHOULD, explained_by=DAMAGE)
def role_is_given(stream: ChatStream) -> Iterator[Problem]:
    """A delta gives the role; the SDK's assembled message otherwise has none."""
    if stream.answer.served and not stream.reading.has_role:
        yield Problem("no delta has a role", at=stream.answer.payloads[0].span)


@rule("chat.stable-id", Level.SHOULD)
def chunks_share_an_id(stream: ChatStream) -> Iterator[Problem]:
    """Every chunk of a completion has the same `id`."""
    first = ""
    for payload in stream.answer.payloads:
        chunk_id = as_text(payload.data.get("id"))
        first = first or chunk_id
        if chunk_id not in ("", first):
            yield Problem(f"the id changes from {show(first)} to {show(chunk_id)}", at=payload.span)


@rule("chat.call-start", Level.MUST, breaks={Client.OPENCODE}, explained_by=DAMAGE)
def first_delta_names_the_call(stream: ChatStream) -> Iterator[Problem]:
    """The first delta of a call has its `id` and its `name`."""
    for call in stream.reading.calls:
        if not isinstance(call.first.get("id"), str):
            yield Problem("the first delta of a call has no id", at=call.span, cause="id")
        if not isinstance(as_dict(call.first.get("function")).get("name"), str):
            yield Problem("the first delta of a call has no name", at=call.span, cause="name")


@rule("chat.call-index", Level.MUST, breaks={Client.OPENCODE, Client.SDK})
def each_call_has_its_own_index(stream: ChatStream) -> Iterator[Problem]:
    """Clients join deltas by `index`, so two calls that share one become one broken call."""
    seen = set()
    for call in stream.reading.calls:
        if call.index in seen and as_int(call.index) is not None:
            yield Problem(f"a second call, {show(call.name)}, also has index {call.index}", at=call.span)
        seen.add(call.index)
