"""The rules of chat completions."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance.apis.chat.parser import ChatParser
from conformance.apis.common.error_classes import is_context_overflow
from conformance.apis.common.excuses import CORRUPT_STREAM_RULES, SDK_RULES, Excuse
from conformance.apis.common.lifecycle import describe_silence, ending_rule
from conformance.apis.common.overflow import claim_on_overflow
from conformance.apis.common.rule import CLIENTS, Problem, rule
from conformance.apis.common.strictness import CheckedResponse
from conformance.apis.common.turn import Finish, Payload, read_error
from conformance.core.jsonvalues import Location, as_dict, as_dicts, as_int, as_text, show
from conformance.core.records.terms import Level
from conformance.core.text import counted
from conformance.wire.sse import Span

FINISH_REASONS = ("stop", "length", "tool_calls", "content_filter", "function_call")


class ChatResponse(CheckedResponse[ChatParser]):
    parser = ChatParser
    shapes = Path(__file__).with_name("shapes.json")

    def kind_of(self, payload: Payload) -> str | None:
        return None if read_error(payload) else "chunk" if self.response.streamed else "completion"

    def place(self, kind: str, path: Location, value: Any) -> str:
        steps = [step for step in path if isinstance(step, str)]
        return ".".join(steps if "usage" in steps else [kind, *steps])


class ChatStream(ChatResponse):
    only_streams = True


@ending_rule("chat.finish-reason")
def completion_says_why_it_ended(chat: ChatResponse) -> Iterator[Problem]:
    """A completion ends with a known `finish_reason` or an error. Otherwise opencode asks again without end."""
    response = chat.response
    has_no_choice = not response.streamed and any(
        each.data.get("choices") == [] for each in response.payloads
    )
    yield from describe_silence(response, "a finish_reason", "no-choice" if has_no_choice else "")
    if response.streamed and response.served and not response.turn.calls:
        reason, span = chat.parsed.finish_reasons[-1]
        if reason not in FINISH_REASONS:
            message = f"the answer ends with the unknown finish_reason {show(reason, 40)}"
            yield Problem(message, at=span, cause="unknown", circumstance="unknown")


@rule("chat.finish-matches", Level.SHOULD, explained_by=CORRUPT_STREAM_RULES)
def finish_reason_fits_the_turn(chat: ChatResponse) -> Iterator[Problem]:
    """`finish_reason` is `tool_calls` when there are calls, and only then."""
    turn = chat.response.turn
    if not chat.response.served or turn.finish is not Finish.STOP:
        return
    reason, span = chat.parsed.finish_reasons[-1]
    # OpenAI itself says `stop` for a call that `tool_choice` named.
    if turn.calls and reason == "stop" and not chat.response.request.named_tool:
        yield Problem("finish_reason is stop, after a tool call", at=span, cause="stop")
    elif not turn.calls and reason == "tool_calls":
        yield Problem("finish_reason is tool_calls, with no call", at=span, cause="tool_calls")


@rule("chat.after-finish", Level.SHOULD)
def nothing_is_said_after_the_finish(stream: ChatStream) -> Iterator[Problem]:
    """No text, reasoning or call follows the chunk that has the `finish_reason`."""
    if late := stream.parsed.late_output:
        yield Problem("output follows the finish_reason", at=late)


@rule("chat.role", Level.SHOULD, explained_by=CORRUPT_STREAM_RULES)
def role_is_given(stream: ChatStream) -> Iterator[Problem]:
    """A delta gives the role; the SDK's assembled message otherwise has none."""
    if stream.response.served and not stream.parsed.has_role:
        yield Problem("no delta has a role", at=stream.response.payloads[0].span)


@rule("chat.stable-id", Level.SHOULD)
def chunks_share_an_id(stream: ChatStream) -> Iterator[Problem]:
    """Every chunk of a completion has the same `id`."""
    first = ""
    for payload in stream.response.payloads:
        chunk_id = as_text(payload.data.get("id"))
        first = first or chunk_id
        if chunk_id not in ("", first):
            yield Problem(f"the id changes from {show(first)} to {show(chunk_id)}", at=payload.span)


@rule(
    "chat.call-start",
    Level.MUST,
    explained_by=CORRUPT_STREAM_RULES,
    explains={*SDK_RULES, "tools.call-ids"},
)
def first_delta_names_the_call(stream: ChatStream) -> Iterator[Problem]:
    """The first delta of a call has its `id` and its `name`."""
    for call in stream.parsed.calls:
        if not isinstance(call.first.get("id"), str):
            yield Problem("the first delta of a call has no id", at=call.span, cause="id")
        if not isinstance(as_dict(call.first.get("function")).get("name"), str):
            yield Problem("the first delta of a call has no name", at=call.span, cause="name")


@rule("chat.call-index", Level.MUST, explains=SDK_RULES)
def each_call_has_its_own_index(stream: ChatStream) -> Iterator[Problem]:
    """Clients join deltas by `index`, so two calls that share one become one broken call."""
    seen = set()
    for call in stream.parsed.calls:
        if call.index in seen and as_int(call.index) is not None:
            yield Problem(f"a second call, {show(call.name)}, also has index {call.index}", at=call.span)
        seen.add(call.index)


@rule("sse.done", Level.SHOULD, explained_by={"sse.final-blank-line", "http.complete", "http.stall"})
def chat_stream_ends_in_done(stream: ChatStream) -> Iterator[Problem]:
    """A chat stream ends with `data: [DONE]` and a blank line."""
    framing = stream.response.framing
    if stream.response.served and framing.done is None:
        yield Problem("the stream does not end with [DONE]", at=stream.response.end, cause="absent")
    elif framing.unterminated and framing.unterminated.span == framing.done:
        yield Problem("no blank line follows [DONE]", at=framing.done, cause="unterminated")


@rule("error.chat-frame", Level.MUST)
def chat_error_is_an_object(stream: ChatStream) -> Iterator[Problem]:
    """An error in a chat stream is `data: {"error": {"message": ...}}`; opencode cannot read another."""
    for payload in stream.response.payloads:
        if read_error(payload) and not as_text(as_dict(payload.data.get("error")).get("message")):
            yield Problem("the error is not an `error` object with a `message`", at=payload.span)


@rule(
    "error.late-overflow",
    Level.MUST,
    source="ggml-org/llama.cpp#14566",
    explained_by={"error.late", "error.chat-frame", "error.false-success"},
)
def overflow_comes_before_the_headers(stream: ChatStream) -> Iterator[Problem]:
    """A prompt that does not fit is a 400. opencode then compacts and goes on; the same error in a stream stops it."""
    turn = stream.response.turn
    if turn.failure and turn.is_empty and is_context_overflow(stream.response):
        yield Problem(
            f"the overflow is reported after HTTP 200: {show(turn.failure.message)}",
            at=turn.failure.span,
            seen=claim_on_overflow(stream.response),
        )


@rule(
    "chat.required-fields",
    Level.MUST,
    source=CLIENTS,
    explained_by={"http.body"},
    explains={*SDK_RULES, "tools.call-ids", "tools.empty-arguments"},
    excuses={Excuse.CLIENT_COPES},
)
def chat_has_the_fields_that_clients_need(chat: ChatResponse) -> Iterator[Problem]:
    """No field is missing, or has a kind of value, that a real client was measured to fail on.

    opencode parses each whole chunk, so `"error": null` or `"usage": []` ends its task.
    """
    for each, problem in chat.rejected():
        # A client may get by without the index in the delta that names the call, and in no other.
        is_later_index = each.name == "index" and "function" in each.holder and not each.holder.get("id")
        yield replace(problem, circumstance="later-index") if is_later_index else problem


@rule("chat.shape", Level.SHOULD, explained_by={"http.body"})
def chat_has_the_specified_shape(chat: ChatResponse) -> Iterator[Problem]:
    """Every field of a chunk or a completion fits the vendor's schema. Unknown fields are allowed."""
    yield from (problem for _, _, problem in chat.misshapen)


def _optional_fields(chat: ChatResponse) -> Iterator[tuple[str, Any, Span]]:
    """The fields that OpenAI leaves out when it has nothing to say, and that client code tests for."""
    holder = "delta" if chat.response.streamed else "message"
    for payload in chat.response.payloads:
        for message in (as_dict(choice.get(holder)) for choice in as_dicts(payload.data.get("choices"))):
            objects = [(holder, message, ["tool_calls", "function_call"])]
            for call in as_dicts(message.get("tool_calls")) if chat.response.streamed else ():
                objects.append(("tool_calls", call, ["id", "type"]))
                objects.append(("function", as_dict(call.get("function")), ["name"]))
            for place, fields, names in objects:
                yield from ((f"{place}.{key}", fields[key], payload.span) for key in names if key in fields)


@rule(
    "chat.empty-field",
    Level.SHOULD,
    source="BerriAI/litellm#29286",
    explained_by={"chat.required-fields", "chat.call-start"},
)
def absent_field_is_not_sent_empty(chat: ChatResponse) -> Iterator[Problem]:
    """A field with nothing in it is left out. `if (delta.tool_calls)` takes `[]` for a call, and drops the text."""
    for name, value, span in _optional_fields(chat):
        if value in ("", [], {}):
            yield Problem(f"{name} is {show(value)}, where OpenAI leaves it out", at=span, cause=name)


@rule("chat.null-field", Level.NOTE, source="OpenAI's recorded streams")
def absent_field_is_not_sent_as_null(chat: ChatResponse) -> Iterator[Problem]:
    """A field that OpenAI leaves out is not null. Code that asks `"tool_calls" in delta` then fails."""
    for name, value, span in _optional_fields(chat):
        if value is None:
            yield Problem(f"{name} is null, where OpenAI leaves it out", at=span, cause=name)


@rule("chat.ignored-field", Level.SHOULD)
def choices_and_logprobs_are_given(chat: ChatResponse) -> Iterator[Problem]:
    """A request for several choices, or for log probabilities, gets them or is refused."""
    response, asked = chat.response, chat.response.request.body
    if not response.served:
        return
    choices = [choice for payload in response.payloads for choice in as_dicts(payload.data.get("choices"))]
    wanted, given = as_int(asked.get("n")) or 1, len({as_int(choice.get("index")) for choice in choices})
    if given < wanted:
        yield Problem(
            f"n is {wanted}, and the answer has {counted(given, 'choice')}", at=response.end, cause="n"
        )
    if (
        asked.get("logprobs") is True
        and response.turn.text
        and not any(each.get("logprobs") for each in choices)
    ):
        # Some servers give none only then.
        how = " with `top_logprobs: 0`" if asked.get("top_logprobs") == 0 else ""
        message = f"logprobs were asked for{how}, and the answer has none"
        yield Problem(message, at=response.end, cause="logprobs")
