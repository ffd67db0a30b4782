"""Small recordings, built with no server."""

import json
from dataclasses import dataclass

from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.core.records.terms import Mode
from conformance.rules.judge.verdict import judge
from tests.faults.writer import Call, Said, write
from tests.support.apis import Api

CHAT, RESPONSES = Api.CHAT, Api.RESPONSES
HELLO = "Hello there."
READ = Call("read", '{"path": "a.txt"}')
WANTS_TEXT = {"text": HELLO}
WANTS_READ = {"calls": [{"name": "read", "arguments": {"path": "a.txt"}}]}
_ENDINGS = {"complete": Ending.COMPLETE, "reset": Ending.BROKEN, "stall": Ending.STALLED}


@dataclass(frozen=True)
class Examples:
    """Recordings in which a rule has to fire, and near misses in which it must not."""

    fires: list[CaseRecording]
    quiet: list[CaseRecording]


def says(api, text=HELLO, stream=True, **said):
    return write(api, Said(text, **said), stream)


def calls(api, *made, stream=True, size=3, **said):
    return write(api, Said(calls=list(made or [READ]), **said), stream, size)


def step(reply, wants=WANTS_TEXT, **asks):
    """`wants` is the case's expectation, and `asks` are fields of the request."""
    if reply.api == CHAT and reply.streamed and b'"usage"' in reply.body:
        asks.setdefault("stream_options", {"include_usage": True})
    body = json.dumps({"model": "m", "stream": reply.streamed} | asks)
    exchange = Exchange(
        request=Request(api=reply.api, url="", body=body),
        status=reply.status or None,
        headers={"content-type": reply.content_type},
        body=reply.body,
        ending=_ENDINGS[reply.ending],
    )
    return RecordedStep(exchange=exchange, expected=Expectation(**wants))


def record(*steps, mode=Mode.SCRIPTED, **aftermath):
    trial = Attempt(steps=list(steps), **aftermath)
    return CaseRecording(id="example", api=steps[0].exchange.request.api, mode=mode, attempts=[trial])


def case(reply, wants=WANTS_TEXT, mode=Mode.SCRIPTED, **asks):
    return record(step(reply, wants, **asks), mode=mode)


def fired(recording):
    return {finding.rule for finding in judge(recording).findings}
