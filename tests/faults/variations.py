"""Ways to send the same answer that every client copes with."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

from tests.faults.planted import chat, framing, parsing, settings
from tests.faults.reply import DONE, MESSAGES, Json, Reply
from tests.faults.writer import retell
from tests.support.apis import Api

Variation = Callable[[Reply], Reply]


def on_streams(vary: Variation, api: Api | None = None) -> Variation:
    return lambda reply: vary(reply) if reply.streamed and api in (None, reply.api) else reply


def on(api: Api, vary: Variation) -> Variation:
    return lambda reply: vary(reply) if reply.api is api else reply


def _extra_fields(reply: Reply) -> Reply:
    for key in ("model", "index", "status", "delta", "total_tokens"):
        reply = reply.changing(key, lambda found: found.update(x_vendor={"ms": 1.5, "node": None}))
    return reply


def _after_the_first_event(reply: Reply, addition: bytes) -> Reply:
    return reply.with_body(reply.body.replace(b"\n\n", b"\n\n" + addition, 1))


def _data_over_several_lines(reply: Reply) -> Reply:
    return reply.with_body(re.sub(rb"(?m)^data: \{", b"data: {\ndata: ", reply.body))


def _raw_utf8(reply: Reply) -> Reply:
    def unescape(found: re.Match[bytes]) -> bytes:
        return json.dumps(json.loads(found[0]), ensure_ascii=False).encode()

    return reply.with_body(re.sub(rb"\{.*\}", unescape, reply.body))


def _usage_on_the_finish_chunk(reply: Reply) -> Reply:
    *chunks, finish, usage = reply.payloads()
    return reply.holding([*chunks, finish | {"usage": usage["usage"]}])


def _null_fields(delta: Json) -> None:
    delta["delta"] = {"role": None, "content": None, "tool_calls": None, "refusal": None} | delta["delta"]


def _reasoning_as_a_summary(reply: Reply) -> Reply:
    def summarise(item: Json) -> None:
        item["summary"] = [part | {"type": "summary_text"} for part in item.pop("content")]

    events = reply.changing("content", summarise, kind="reasoning").payloads()
    return reply.holding(
        [e for e in events if "reasoning_text" not in (e.get("type", "") + str(e.get("part")))]
    )


def _interleaved_calls(reply: Reply) -> Reply:
    """Every call is opened before any gets its arguments."""
    chunks = retell(reply).payloads()

    def rank(chunk: Json) -> int:
        delta = chunk["choices"][0]["delta"] if chunk["choices"] else {}
        return 1 if not delta or "id" not in delta.get("tool_calls", [{"id": ""}])[0] else 0

    return reply.holding(sorted(chunks, key=rank))


# Neither the specification nor a client objects: the case still passes.
LEGAL: dict[str, Variation] = {
    "other ids, and a delta for each character": lambda reply: retell(reply, size=1),
    "each text and each call in one delta": lambda reply: retell(reply, size=100_000),
    "extra fields": _extra_fields,
    "raw UTF-8": _raw_utf8,
    "a charset in the content type": lambda r: replace(r, content_type=f"{r.content_type}; charset=UTF-8"),
    "bytes in writes of 61": lambda reply: replace(reply, piece=61),
    "CRLF": on_streams(framing.crlf_line_ends),
    "comments": on_streams(lambda reply: reply.replacing(b"\n\n", b"\n\n: keep-alive\n\n")),
    "no space after the colon": on_streams(lambda r: r.with_body(re.sub(rb"(?m)^(\w+): ", rb"\1:", r.body))),
    "data over several lines": on_streams(_data_over_several_lines),
    "fields of the server's own": on_streams(lambda r: r.with_body(b'retry: 5\nx-trace: {"a":1}\n' + r.body)),
    "a ping event": on_streams(
        lambda r: _after_the_first_event(r, b"event: ping\ndata: {}\n\n"), Api.RESPONSES
    ),
    "no sequence numbers": on_streams(lambda reply: reply.dropping("sequence_number"), Api.RESPONSES),
    "[DONE] after a response": on_streams(lambda reply: reply.with_body(reply.body + DONE), Api.RESPONSES),
    "no delta events": on_streams(lambda reply: reply.without(".delta"), Api.RESPONSES),
    "reasoning as a summary": on(Api.RESPONSES, _reasoning_as_a_summary),
    "`reasoning` for `reasoning_content`": on(
        Api.CHAT, lambda reply: reply.replacing(b'"reasoning_content"', b'"reasoning"')
    ),
    "usage on the finish chunk": on_streams(_usage_on_the_finish_chunk, Api.CHAT),
    "null for what a delta lacks": on_streams(lambda reply: reply.changing("delta", _null_fields), Api.CHAT),
    "interleaved calls": on_streams(_interleaved_calls, Api.CHAT),
    "a streamed call without a type": on_streams(lambda reply: reply.dropping("type", "function"), Api.CHAT),
}

# The specification asks for more, and the clients cope: a warning at most.
TOLERATED: dict[str, Variation] = {
    # Not on Messages, where Anthropic's SDK raises without it.
    "no usage": lambda reply: reply if reply.api == MESSAGES else settings.no_usage(reply),
    "an event of an unknown type": on_streams(framing.events_of_the_vendors_own, Api.RESPONSES),
    "an empty string for no arguments": parsing.empty_string_for_no_arguments,
    "no [DONE]": on_streams(framing.no_done, Api.CHAT),
    "no blank line after [DONE]": on_streams(framing.no_final_blank_line, Api.CHAT),
    "no role": on_streams(chat.no_role, Api.CHAT),
    "stop after a call": on(Api.CHAT, chat.stop_after_a_call),
    "no event lines": on_streams(framing.no_event_lines, Api.RESPONSES),
    "no token details": on(
        Api.RESPONSES, lambda reply: reply.dropping("input_tokens_details").dropping("output_tokens_details")
    ),
}
