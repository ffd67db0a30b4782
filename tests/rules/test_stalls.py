"""A stall is timed as each client times it: in saved exchanges, in a run and in the proxy."""

import itertools
import json
import threading
import time

import httpx
import pytest

from conformance import judge_saved
from conformance.core.records.exchange import Ending, Request
from conformance.core.records.terms import Mode, Outcome
from conformance.rules.judge.verdict import as_captured, judge
from conformance.wire import client
from conformance.wire.client import Endpoint, Limits, Received, send_once
from conformance.wire.stalls import MAX_ARRIVALS
from tests.faults.reply import MESSAGES
from tests.rules.build import CHAT, RESPONSES, record, says, step
from tests.support import mock
from tests.support.command import read_report
from tests.support.proxy import proxy

COMMENT, PING = b": keep-alive\n\n", b'event: ping\ndata: {"type": "ping"}\n\n'
LONG = {"input": "x" * 20_000}


def halves(api):
    first, end, rest = says(api).body.partition(b"\n\n")
    return first + end, rest


def timed(api, filler, seconds, headers_at=0.1, mode=Mode.SCRIPTED, asks=None, **changes):
    """A recording in which only `filler` comes, every 10 seconds, between the first event and the others."""
    first, rest = halves(api)
    reads = [(b"", 0), (first, 0), *((filler, at) for at in range(10, seconds, 10) if filler)]
    if changes.get("ending") is not Ending.STALLED:
        reads.append((rest, seconds))
    sizes = itertools.accumulate(len(data) for data, _ in reads)
    played = step(says(api), **asks or {})
    update = {
        "body": b"".join(data for data, _ in reads),
        "arrivals": [(size, headers_at + at) for size, (_, at) in zip(sizes, reads, strict=True)],
    }
    exchange = played.exchange.model_copy(update=update | changes)
    return record(played.model_copy(update={"exchange": exchange}), mode=mode)


def stalls(result):
    """Each stall's cause, with those that it breaks of the clients whose limits these tests know."""
    known = {"codex", "opencode", "claude-code", "openai-sdk", "anthropic-sdk"}
    return {
        each.cause: known.intersection(each.breaks) for each in result.findings if each.rule == "http.stall"
    }


@pytest.mark.parametrize(
    ("api", "filler", "seconds", "found"),
    [
        (RESPONSES, COMMENT, 290, {}),
        (RESPONSES, COMMENT, 310, {"keep-alives": {"codex"}}),
        (RESPONSES, PING, 700, {}),
        (RESPONSES, b"event: ping\n\n", 310, {"keep-alives": {"codex"}}),
        (RESPONSES, b"", 310, {"after": {"codex"}}),
        (RESPONSES, b"", 610, {"after": {"codex", "openai-sdk"}}),
        (CHAT, COMMENT, 700, {}),
        (CHAT, b"", 310, {"after": {"opencode"}}),
        (MESSAGES, COMMENT, 590, {}),
        (MESSAGES, PING, 610, {"keep-alives": {"claude-code"}}),
        (MESSAGES, PING.replace(b"ping", b"progress"), 610, {"keep-alives": {"claude-code"}}),
        (MESSAGES, b"", 310, {"after": {"claude-code"}}),
    ],
)
def test_a_saved_exchange_is_timed_by_each_clients_clock(api, filler, seconds, found):
    assert stalls(judge(timed(api, filler, seconds))) == found


def test_a_client_that_sat_out_the_wait_is_said_to_cope():
    (finding,) = judge(timed(RESPONSES, COMMENT, 310)).musts
    assert "openai-sdk" in finding.copes
    assert "for 310 s it sent only keep-alives" in finding.message


def test_codexs_clock_starts_with_the_headers():
    assert stalls(judge(timed(RESPONSES, COMMENT, 200, headers_at=400))) == {}
    assert stalls(judge(timed(CHAT, COMMENT, 200, headers_at=400))) == {"before": {"opencode"}}


def test_a_raised_limit_stands_for_the_clients_own():
    assert stalls(judge(timed(RESPONSES, COMMENT, 310, stall_timeout=5000))) == {}


@pytest.mark.parametrize(
    ("filler", "given", "outcome"),
    [(COMMENT, None, Outcome.FAIL), (COMMENT, 300, Outcome.ERROR), (b"", None, Outcome.ERROR)],
)
def test_a_slow_model_excuses_silence_and_not_a_keep_alive_that_does_not_count(filler, given, outcome):
    stalled = {"ending": Ending.STALLED, "given_up_at": 305, "stall_timeout": given}
    assert judge(timed(RESPONSES, filler, 300, mode=Mode.ANY_MODEL, asks=LONG, **stalled)).outcome is outcome


def test_the_reads_that_an_earlier_release_dropped_are_no_stall():
    arrivals = [*[(1, 0.1)] * (MAX_ARRIVALS - 1), (len(says(RESPONSES).body), 500)]
    assert stalls(judge(timed(RESPONSES, b"", 1, arrivals=arrivals))) == {}


def test_a_long_stream_keeps_its_pauses(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(client.time, "monotonic", lambda: now[0])
    got = Received(sent_at=0)
    for pause in [*[0.001] * 2 * MAX_ARRIVALS, 400, *[0.001] * 1000]:
        now[0] += pause
        got.add(b"x")
    gaps = sorted(b - a for (_, a), (_, b) in itertools.pairwise(got.arrivals))
    assert (round(gaps[-1], 3), gaps[-2] < 0.1, len(gaps) < MAX_ARRIVALS + 500) == (400, True, True)


def keeping_alive(api, filler, until):
    def handle(_):
        first, rest = halves(api)
        yield mock.SSE_HEAD + first
        while not until():
            time.sleep(0.02)
            yield filler
        yield rest

    return mock.serve(handle)


@pytest.mark.parametrize(
    ("api", "filler", "found"),
    [(RESPONSES, COMMENT, {"keep-alives": {"codex"}}), (RESPONSES, PING, {}), (CHAT, COMMENT, {})],
)
def test_a_run_gives_up_where_a_client_would(api, filler, found):
    rounds = itertools.count()
    with keeping_alive(api, filler, lambda: next(rounds) > (3000 if found else 60)) as origin:
        endpoint = Endpoint(origin, limits=Limits(stall_seconds=1, stall_is_given=True))
        exchange = send_once(endpoint, Request(api=api, url=origin, body='{"model": "m", "stream": true}'))
    assert exchange.ending is (Ending.STALLED if found else Ending.COMPLETE)
    assert stalls(judge(as_captured("example", exchange))) == found


def test_the_proxy_tells_of_keep_alives_while_they_come_and_check_agrees(tmp_path):
    told, body = threading.Event(), {"model": "m", "stream": True} | LONG
    with (
        keeping_alive(RESPONSES, COMMENT, told.is_set) as origin,
        proxy(origin, tmp_path, "--stall-timeout=1") as running,
        httpx.stream("POST", f"{running.url}/responses", content=json.dumps(body)) as answer,
    ):
        line = next(line for line in running.process.stdout if "http.stall" in line or "not judged" in line)
        told.set()
        assert answer.read().endswith(halves(RESPONSES)[1])
    assert "sends only keep-alives" in line
    assert [each["outcome"] for each in read_report(tmp_path)["results"]] == ["fail", "pass"]
    assert [stalls(each) for each in judge_saved(tmp_path).results] == [{"keep-alives": {"codex"}}, {}]
