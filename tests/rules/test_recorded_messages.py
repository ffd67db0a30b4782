"""Anthropic's own streams, as they were recorded and in each other form that its API allows."""

import json
import re

import pytest

from conformance import judge_saved
from tests.support.oracles import ORACLES, needs_oracles

STREAMS = ORACLES / "recorded-messages"
PING = b'event: ping\ndata: {"type": "ping"}\n\n'

pytestmark = needs_oracles


def each_payload(change):
    return lambda body: re.sub(
        rb"(?m)(?<=^data: ).*", lambda found: change(json.loads(found[0])).encode(), body
    )


VARIATIONS = {
    "as recorded": lambda body: body,
    "CRLF": lambda body: body.replace(b"\n", b"\r\n"),
    "comments": lambda body: body.replace(b"\n\n", b"\n\n: keep-alive\n\n"),
    "no space after the colon": lambda body: re.sub(rb"(?m)^(\w+): ", rb"\1:", body),
    "a ping before each later event": lambda body: body.replace(b"\n\nevent:", b"\n\n" + PING + b"event:"),
    "no pings": lambda body: re.sub(rb"event: ping\n.*\n\n", b"", body),
    "an unknown event": lambda body: body.replace(b"\n\n", b"\n\n" + PING.replace(b"ping", b"progress"), 1),
    "[DONE] at the end": lambda body: body + b"data: [DONE]\n\n",
    "sorted keys and escapes": each_payload(lambda data: json.dumps(data, sort_keys=True)),
    "more fields": each_payload(lambda data: json.dumps(data | {"x_vendor": {"ms": 1.5}})),
}


@pytest.mark.parametrize("name", VARIATIONS)
def test_they_pass(name, tmp_path):
    for path in STREAMS.glob("*.sse"):
        (tmp_path / path.name).write_bytes(VARIATIONS[name](path.read_bytes()))
    results = judge_saved(tmp_path).results
    assert len(results) == 16
    assert [
        (each.id, each.findings) for each in results if (each.api, each.outcome) != ("messages", "pass")
    ] == []
