"""Playing the next case while one is judged."""

import json
import threading
import time

import pytest

from conformance.catalog import load_catalog
from conformance.errors import LaunchError
from conformance.run.ahead import Ahead
from conformance.scripted import HANDSHAKE, Handshake, scripts_digest
from tests.support import mock
from tests.support.command import read_report, run, write_case


@pytest.fixture
def cases(tmp_path):
    for name in "abcd":
        folder = write_case(tmp_path, name)
    return folder


def test_the_next_case_is_played_unasked_and_only_once(cases):
    first, second, *_ = load_catalog([cases])
    played, reached = [], threading.Event()

    def record(case):
        played.append(case)
        if case is second:
            reached.set()
        return case.id

    ahead = Ahead(record)
    assert ahead.record(first, second) == first.id
    assert reached.wait(60)
    assert ahead.record(second, None) == second.id
    assert played == [first, second]


def test_an_error_waits_for_the_turn_of_its_own_case(cases):
    first, second, *_ = load_catalog([cases])

    def record(case):
        if case is second:
            raise LaunchError("gone")
        return case.id

    ahead = Ahead(record)
    assert ahead.record(first, second) == first.id
    with pytest.raises(LaunchError, match="gone"):
        ahead.record(second, None)


@pytest.mark.parametrize(("options", "asked"), [([], "abcd"), (["-x"], "ab"), (["--budget=20"], "ab")])
def test_the_server_gets_one_case_at_a_time_and_none_after_a_stop(cases, tmp_path, options, asked):
    events = []

    def answer(seen):
        name = seen.body["messages"][-1]["content"][-2]
        events.append(name)
        time.sleep(0.05)
        events.append(name)
        return mock.says(seen, text="Goodbye." if name == "b" else "Hello.")

    greeting = Handshake("hermes", scripts_digest(load_catalog([cases]), "hermes"), False).answer
    server = mock.chat_server(answer)

    def scripted(seen):
        greeted = HANDSHAKE in json.dumps(seen.body.get("messages"))
        return mock.says(seen, greeting) if greeted else server(seen)

    with mock.serve(scripted) as origin:
        run("run", origin, "--cases", cases, "--report", tmp_path, *options)
    report = read_report(tmp_path)
    assert report["target"]["mode"] == "scripted"
    assert events == [name for name in asked for _ in "<>"]
    assert [result["outcome"] for result in report["results"]] == ["pass", "fail", "pass", "pass"][
        : len(asked)
    ]
