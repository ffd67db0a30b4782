"""Each kind of next step is followed, and has to do what it says."""

import os
import re
from pathlib import Path

import pytest

from conformance.reports.baseline import Baseline
from tests.faults.writer import failed_stream
from tests.support import all_apis, mock
from tests.support.command import write_case
from tests.terminal.screens import follow, judge, unwrapped


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    mask = os.umask(0o022)
    yield
    os.umask(mask)  # The doctor changes it.


def failing(broken):
    """A chat server that leaves out the finish_reason for the users in `broken`."""

    def answer(seen):
        return mock.says(seen, finish=None if any(name in str(seen.body) for name in broken) else "stop")

    return mock.serve(mock.chat_server(answer))


@pytest.mark.parametrize("more", [[], ["--report", "my results"]])
def test_a_fault_leads_to_its_bug_report(tmp_path, more):
    Path("results").write_text("mine")
    with failing(["hello"]) as origin:
        _, screen, _ = judge(origin, "--cases", write_case(tmp_path), *more)
        *_, last = follow(screen)
    assert last.exit_code == 0, last.output
    assert ["chat.finish-reason" in each.read_text() for each in Path().glob("*/*/report.md")] == [True]
    assert Path("results").read_text() == "mine"


def test_a_command_that_is_too_long_for_the_screen_is_whole_above_it(tmp_path):
    with failing(["hello"]) as origin:
        _, screen, output = judge(origin, "--cases", write_case(tmp_path / ("it's long " * 12)))
        assert (follow(screen), "just above" in unwrapped(screen)) == ([], True)
        assert [done.exit_code for done in follow(output)] == [1, 0]


def test_a_gate_marks_what_is_new_and_each_step_settles_it(tmp_path):
    broken = ["ann", "bob", "cyd", "dot"]
    *_, cases = (write_case(tmp_path, name) for name in (*broken, "eve"))
    with failing(broken) as origin:

        def gate(*more):
            return judge(origin, "--cases", cases, "--baseline=b.yaml", *more)

        code, screen, _ = gate("--update-baseline")
        assert (code, screen.endswith("written: 4 added, 0 removed, 0 kept.")) == (0, True), screen
        assert "without --update-baseline" in screen
        assert Path("b.yaml").read_text().count("rule:") == 1
        assert len(Baseline.load(Path("b.yaml")).entries) == 4

        code, screen, output = gate()
        assert (code, "Next:" in screen, "[must]" in output) == (0, False, False), output

        broken.append("eve")
        code, screen, output = gate()
        assert (code, screen.endswith("\n1 new, 0 fixed, 4 known")) == (1, True)
        assert "\nNew fault 1: " in screen
        assert "-- New fault 1, 1 of its 5 cases not in the baseline\n" in output
        (alone,) = follow(screen)
        assert (alone.exit_code, "case:  mine/eve[" in alone.stdout) == (1, True)

        broken[:] = ["ann"]
        code, screen, _ = gate()
        assert (code, "Next: run this again with --update-baseline" in screen) == (1, True)
        assert [gate("--update-baseline")[0], gate()[0]] == [0, 0]


@pytest.mark.slow
def test_a_lost_api_is_named_and_can_be_accepted():
    words = ("--case=basics/text-answer", "--baseline=b.yaml")
    with mock.serve(all_apis.server()) as whole, mock.serve(all_apis.server(apis=["chat"])) as chat_only:
        judge(whole, *words, "--update-baseline")
        code, screen, _ = judge(chat_only, *words)
        assert (code, "\nlost: " in screen, "with --update-baseline" in screen) == (1, True, True)
        assert [judge(chat_only, *words, *more)[0] for more in (["--update-baseline"], [])] == [0, 0]

        code, screen, _ = judge(chat_only, words[0], "--api=responses")
        assert (code, "without --api" in screen, judge(chat_only, words[0])[0]) == (1, True, 0)


def test_a_clean_selection_leads_to_a_whole_run_and_that_to_a_gate(tmp_path):
    write_case(tmp_path, "other")
    with failing([]) as origin:
        words = (origin, "--cases", write_case(tmp_path))
        (whole,) = follow(judge(*words, "--case=mine/hello")[1])
        assert "2 passed" in whole.stdout
        more = re.search(r"run this again with (.*)\.$", whole.stdout, re.M)[1].split()
        assert [judge(*words, *more)[0], judge(*words, *more[:2])[0]] == [0, 0]


def test_a_case_that_was_not_judged_is_tried_again(tmp_path):
    answers = [lambda seen: mock.error(429, "slow down", retry_after=9999)]
    with mock.serve(mock.chat_server(lambda seen: answers[0](seen))) as origin:
        code, screen, _ = judge(origin, "--cases", write_case(tmp_path))
        answers[0] = mock.says
        assert (code, [done.exit_code for done in follow(screen)]) == (3, [0])


@pytest.mark.slow
def test_a_model_that_does_not_cooperate_leads_to_the_scripted_one(tmp_path):
    cases = write_case(tmp_path, stream="true", more="needed_by: [opencode]\ntools: [get_weather]\n")
    path = cases / "mine" / "hello.yaml"
    path.write_text(
        path.read_text().replace("{text: Hello.}", "{call: get_weather, arguments: {city: Oslo}}")
    )
    with failing([]) as origin:
        _, screen, _ = judge(origin, "--cases", cases)
    assert re.search(r"^opencode 1.*: not established\n  Why: ", screen, re.M), screen
    assert [done.exit_code for done in follow(screen)] == [0]
    assert Path("scripted.gguf").read_bytes().startswith(b"GGUF")


@pytest.mark.slow
def test_a_client_that_works_on_another_api_is_sent_there(tmp_path):
    cases = write_case(tmp_path, stream="true", more="needed_by: [openai-sdk]\n")
    path = cases / "mine" / "hello.yaml"
    path.write_text(path.read_text().replace("[chat]", "[chat, responses]"))

    def answer(api, seen):
        return failed_stream(api, "no") if api == "responses" else all_apis.saying("Hello.")(api, seen)

    with mock.serve(all_apis.server(answer)) as origin:
        words = (origin, "--cases", cases, "--for=openai-sdk")
        assert "Next: have the OpenAI SDK use the chat API" in judge(*words)[1]
        assert judge(*words, "--api=chat")[0] == 0


@pytest.mark.slow
def test_a_refusal_that_breaks_a_client_leads_to_the_doctor(tmp_path):
    cases = write_case(tmp_path, stream="true", more="needed_by: [opencode]\nsystem: Be brief.\n")

    def answer(seen):
        return mock.error(400, "no system role") if "Be brief" in str(seen.body) else mock.says(seen)

    with mock.serve(mock.chat_server(answer)) as origin:
        _, screen, _ = judge(origin, "--cases", cases, "--report=r")
        (doctor,) = follow(screen)
    assert "conformance doctor" in screen
    assert (doctor.exit_code, "messages[0]" in doctor.stdout) == (1, True), doctor.output
