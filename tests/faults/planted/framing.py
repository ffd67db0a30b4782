"""Faults in how bytes and events are framed."""

import json
import re
import time
from dataclasses import replace

from conformance.core.clients.profiles import Client
from tests.faults.fault import Visit, both, fault
from tests.faults.reply import DONE, JSON, Reply, frame

TEXT = both("basics/text-answer")
CHAT_TEXT, RESPONSES_TEXT = TEXT


@fault("sse.final-blank-line", RESPONSES_TEXT, reports=["openai/openai-node#2725"], breaks=[Client.CODEX])
def no_final_blank_line(reply: Reply) -> Reply:
    return reply.with_body(reply.body[:-1])


@fault("sse.final-blank-line", CHAT_TEXT, reports=["openai/openai-node#2725"])
def finish_chunk_left_open(reply: Reply) -> Reply:
    *chunks, usage = reply.payloads()
    chunks[-1]["usage"] = usage["usage"]
    return reply.with_body(b"".join(map(frame, chunks)).rstrip())


@fault("sse.risky", *TEXT, reports=["coder/coder#28185"])
def bare_comment(reply: Reply) -> Reply:
    return reply.with_body(b":\n\n" + reply.body)


@fault("sdk.raises", *TEXT, reports=["theopenco/llmgateway#2334"])
def keep_alive_after_an_id(reply: Reply) -> Reply:
    return reply.with_body(b"id: 1\n" + reply.body.replace(b"\n\n", b"\n\n: ping\n\n", 1))


@fault("sse.risky", *TEXT, reports=["abetlen/llama-cpp-python#1188"])
def crlf_line_ends(reply: Reply) -> Reply:
    return reply.replacing(b"\n", b"\r\n")


@fault("sse.risky", *both("unicode/line-separators-in-text"), reports=["Soju06/codex-lb#1010"])
def raw_line_separator(reply: Reply) -> Reply:
    return reply.replacing(b"\\u2028", "\u2028".encode())


@fault("sse.data-json", *both("unicode/line-separators-in-text"), reports=["Soju06/codex-lb#1010"])
def line_split_at_a_separator(reply: Reply) -> Reply:
    return reply.replacing(b"\\u2028", b"\n")


@fault("sse.data-json", *TEXT)
def events_not_separated(reply: Reply) -> Reply:
    return reply.with_body(reply.body.replace(b"\n\n", b"\n", 1))


@fault("http.utf8", *both("unicode/byte-tokens"), reports=["mudler/LocalAI#677"])
def half_a_character(reply: Reply) -> Reply:
    return reply.with_body(re.sub(rb"\\ud83.\\u....", b"\xf0\x9f", reply.body))


@fault("sse.after-done", CHAT_TEXT)
def usage_after_done(reply: Reply) -> Reply:
    *chunks, usage = reply.payloads()
    return reply.with_body(reply.holding(chunks).body + frame(usage))


@fault("sse.done", CHAT_TEXT)
def no_done(reply: Reply) -> Reply:
    return reply.replacing(DONE, b"")


@fault("sse.event-name", RESPONSES_TEXT)
def no_event_lines(reply: Reply) -> Reply:
    return reply.with_body(re.sub(rb"(?m)^event: .*\n", b"", reply.body))


@fault("responses.event-type", RESPONSES_TEXT, breaks=[Client.CODEX])
def type_only_in_the_event_line(reply: Reply) -> Reply:
    events = [f"event: {event.pop('type')}\ndata: {json.dumps(event)}\n\n" for event in reply.payloads()]
    return reply.with_body("".join(events).encode())


@fault("http.content-type", *TEXT)
def stream_labelled_as_json(reply: Reply) -> Reply:
    return replace(reply, content_type=JSON)


@fault("http.body", *TEXT)
def stream_flag_ignored(visit: Visit) -> None:
    visit.request["stream"] = False
    visit.request.pop("stream_options", None)


@fault("http.complete", *TEXT, *both("basics/text-answer", "plain"))
def reset_before_the_last_chunk(reply: Reply) -> Reply:
    return replace(reply, ending="reset")


@fault("sse.buffered", *both("basics/long-answer-streams"), reports=["theroyallab/tabbyAPI#52"])
def chunks_sent_when_generation_is_over(visit: Visit) -> Reply:
    reply = visit.forward()
    time.sleep(len(reply.payloads()) * 0.002)  # As if it were generated now, and not remembered.
    return replace(reply, pause=0)


@fault("responses.unknown-event", RESPONSES_TEXT, reports=["router-for-me/CLIProxyAPI#6007"])
def events_of_the_vendors_own(reply: Reply) -> Reply:
    first, *rest = reply.payloads()
    return reply.holding([first, {"type": "vendor.rate_limits"}, *rest])


@fault("chat.empty-field", CHAT_TEXT)
def empty_call_list_beside_text(reply: Reply) -> Reply:
    return reply.changing("content", lambda delta: delta.update(tool_calls=[]))
