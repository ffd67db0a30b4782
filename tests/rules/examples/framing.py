"""HTTP, events, the SDK as a witness, and what the harness sees."""

from dataclasses import replace

from conformance.core.records.terms import Mode
from tests.faults.planted import chat, framing
from tests.faults.reply import DONE, JSON, frame
from tests.faults.variations import LEGAL
from tests.rules.build import CHAT, RESPONSES, WANTS_READ, Examples, calls, case, record, says, step

CHUNKS, EVENTS, BODY = says(CHAT), says(RESPONSES), says(CHAT, stream=False)


def aftermath(**seen):
    return record(step(CHUNKS), **seen)


def reconnected():
    played = step(CHUNKS)
    exchange = played.exchange.model_copy(update={"reconnected": True})
    return record(played, played.model_copy(update={"exchange": exchange}))


EXAMPLES = {
    "http.keep-alive": Examples(fires=[reconnected()], quiet=[record(step(CHUNKS), step(CHUNKS))]),
    "http.complete": Examples(
        fires=[
            case(replace(CHUNKS, ending="reset")),
            case(replace(BODY, body=b"", status=0, ending="reset")),
        ],
        quiet=[case(CHUNKS), record(step(replace(CHUNKS, ending="reset")), crash="signal 6")],
    ),
    "http.stall": Examples(
        fires=[case(replace(CHUNKS.first_half(), ending="stall"))],
        quiet=[case(replace(CHUNKS.first_half(), ending="stall"), mode=Mode.ANY_MODEL)],
    ),
    "http.utf8": Examples(
        fires=[case(CHUNKS.replacing(b"Hel", b"\xf0\x9f"))],
        quiet=[
            case(CHUNKS.replacing(b"Hel", "😀".encode())),
            case(replace(CHUNKS, body=b'data: {"id": "\xf0\x9f', ending="reset")),
        ],
    ),
    "http.body": Examples(
        fires=[case(BODY, stream=True), case(CHUNKS, stream=False), case(BODY.with_body(b"<html>"))],
        quiet=[case(BODY), case(CHUNKS.with_body(b"\n: hello\n\n" + CHUNKS.body))],
    ),
    "http.content-type": Examples(
        fires=[case(replace(CHUNKS, content_type=JSON), stream=True), case(replace(BODY, content_type=""))],
        quiet=[case(replace(BODY, content_type="Application/JSON; charset=utf-8"))],
    ),
    "sse.final-blank-line": Examples(
        fires=[case(EVENTS.with_body(EVENTS.body[:-1])), case(EVENTS.with_body(EVENTS.body[:-2]))],
        quiet=[case(CHUNKS.with_body(CHUNKS.body[:-2])), case(EVENTS.with_body(EVENTS.body[:-40]))],
    ),
    "sse.data-json": Examples(
        fires=[
            case(CHUNKS.with_body(b"data: %b\n\n" % data + CHUNKS.body))
            for data in (b"ping", b"[]", b'{"a": NaN}')
        ],
        quiet=[case(LEGAL["data over several lines"](CHUNKS))],
    ),
    "sse.stray-line": Examples(
        fires=[
            case(CHUNKS.with_body(CHUNKS.body + line)) for line in (b'error: {"a": 1}\n\n', b'{"a": 1}\n\n')
        ],
        quiet=[case(CHUNKS.with_body(line + CHUNKS.body)) for line in (b'x-trace: {"a": 1}\n', b": {}\n")],
    ),
    "sse.event-name": Examples(
        fires=[case(framing.no_event_lines(EVENTS)), case(EVENTS.replacing(b"event: response.", b"event: "))],
        quiet=[case(EVENTS), case(CHUNKS)],
    ),
    "sse.done": Examples(
        fires=[case(framing.no_done(CHUNKS)), case(CHUNKS.with_body(CHUNKS.body[:-1]))],
        quiet=[case(CHUNKS), case(EVENTS)],
    ),
    "sse.after-done": Examples(
        fires=[case(framing.usage_after_done(CHUNKS))],
        quiet=[case(EVENTS.with_body(EVENTS.body + DONE)), case(CHUNKS.with_body(CHUNKS.body + DONE))],
    ),
    "sse.risky": Examples(
        fires=[
            case(framing.bare_comment(CHUNKS)),
            case(framing.crlf_line_ends(CHUNKS)),
            case(framing.raw_line_separator(says(CHAT, "\u2028"))),
        ],
        quiet=[case(says(CHAT, "\u2028\r\n: text"))],
    ),
    "sdk.raises": Examples(
        fires=[
            case(framing.keep_alive_after_an_id(CHUNKS)),
            case(chat.calls_numbered_from_one(calls(CHAT)), WANTS_READ),
        ],
        quiet=[
            case(says(CHAT, cut=True)),
            case(says(RESPONSES, cut=True)),
            case(EVENTS.with_body(EVENTS.body + frame({"type": "response.new"}))),
        ],
    ),
    "sdk.same-turn": Examples(
        fires=[
            case(
                calls(CHAT).changing("function", lambda call: call["function"].update(name="read")),
                WANTS_READ,
            )
        ],
        quiet=[case(calls(CHAT), WANTS_READ), case(calls(RESPONSES), WANTS_READ)],
    ),
    "server.alive": Examples(fires=[aftermath(crash="signal 6"), aftermath(crash="")], quiet=[aftermath()]),
    "snapshot.match": Examples(fires=[aftermath(snapshot_diff="- a\n+ b")], quiet=[aftermath()]),
    "client.task": Examples(fires=[aftermath(task_fault="the tool never ran")], quiet=[aftermath()]),
}
