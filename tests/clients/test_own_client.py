"""A user's own client file."""

import re

import pytest

from conformance import InputError, run_suite
from conformance.catalog.load import load_catalog
from conformance.catalog.own_clients import forget_own_clients
from conformance.core.clients.files import write_measured
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.client import Measurement
from conformance.core.records.results import Run
from conformance.reports.verdicts import verdict_on
from tests.support import mock

CLIENT = """\
title: Toy
versions: ["1.0"]
apis: [chat]
needs:
  - {name: an answer, core: true, cases: [greet]}
requests:
  toy: {purpose: What Toy sends., api: chat, fields: {user: toy}, omit: [stream_options]}
"""
CASE = "purpose: Toy is greeted.\nclient: toy\nturns:\n  - user: Greet the user.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "clients").mkdir()
    (tmp_path / "clients/toy.yaml").write_text(CLIENT)
    (tmp_path / "greet.yaml").write_text(CASE)
    yield tmp_path
    forget_own_clients()


def verdict(folder, on_case):
    with mock.serve(mock.chat_server(on_case)) as origin:
        run = run_suite(endpoint=origin, cases=[folder])
    # The results alone give the verdict, where the client's file is not at hand.
    forget_own_clients()
    return verdict_on("toy", Run.model_validate_json(run.model_dump_json()))


def test_it_works_where_its_requests_are_served(folder):
    bodies = []
    found = verdict(folder, lambda seen: bodies.append(seen.body) or mock.says(seen))
    assert (found.heading, found.label) == ("Toy 1.0", "works")
    assert [(body["user"], "stream_options" in body) for body in bodies] == [("toy", False)]


def test_it_is_broken_only_by_what_it_was_seen_to_fail_on(folder):
    assert verdict(folder, lambda _: mock.error(500, "no")).label == "not established"
    write_measured(folder / "clients/toy.yaml", {"1.0": {"chat": Measurement(breaks=["error.status-5xx"])}})
    found = verdict(folder, lambda _: mock.error(500, "no"))
    assert found.label == "broken"
    assert "toy@1.0" in found.faults[0].releases


def test_measuring_again_keeps_what_was_written(folder):
    path, written = folder / "clients/toy.yaml", f"# Mine.\n{CLIENT}"
    path.write_text(written.replace("needs:", 'measured:\n  "0.9":\n\n    chat: {}\nneeds:'))
    write_measured(path, {"1.0": {"chat": Measurement(copes=["sse.after-done"])}})
    assert path.read_text().startswith(f"{written}measured:")
    load_catalog([folder])
    assert [*PROFILES["toy"].measured] == ["1.0"]


@pytest.mark.slow
def test_the_shared_cases_run_in_its_shape(folder):
    path = folder / "clients/toy.yaml"
    path.write_text(CLIENT.replace("greet", "each-client/tool-loop"))
    ids = [case.id for case in load_catalog(client_files=[path]) if "toy" in case.needed_by]
    assert ids == ["each-client/tool-loop[chat-stream-toy]", "each-client/tool-loop[chat-plain-toy]"]
    assert not [case for case in load_catalog(client_files=[]) if "toy" in case.needed_by]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "[greet]",
            "[basics/tool-lop]",
            ":5: needs[0].cases[0]: no case is named basics/tool-lop; did you mean",
        ),
        ("[greet]", '["each-client/tool-loop[chat-*]"]', "leave out the brackets"),
        ("apis: [chat]", "apis: [chat, gemini]", ":3: apis[1]: no API is named gemini"),
        ("needs:", "breaks: {error.refuse: seen}\nneeds:", "no rule is named error.refuse"),
        ("api: chat", "api: responses", "requests.toy.api: should be 'chat'"),
        ("  toy:", "  opencode:", "opencode already has a request of this name"),
        ("needs:", 'measured: {"1.0": {chat: {breaks: [http.body], copes: [http.body]}}}\nneeds:', "in both"),
    ],
)
def test_a_mistake_is_named_with_its_place(folder, old, new, said):
    (folder / "clients/toy.yaml").write_text(CLIENT.replace(old, new))
    with pytest.raises(InputError, match=re.escape(said)):
        load_catalog([folder])
