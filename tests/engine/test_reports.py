"""What a run prints and writes, also when it is cut short."""

import itertools
import json
import re
import shlex
import signal
import subprocess
import threading
from xml.etree import ElementTree

import jsonschema
import pytest

from conformance import judge_saved
from conformance.core.paths import SCHEMAS
from tests.faults.writer import failed_stream
from tests.support import all_apis, mock
from tests.support.command import CONFORMANCE, clean_environment, need, read_report, run, write_case
from tests.support.marks import slow_except


def unfinished(seen):
    return mock.says(seen, finish=None)


def test_a_failure_says_what_whom_the_bytes_and_how_to_see_it_again(tmp_path):
    need("curl")
    cases = write_case(tmp_path, stream="true", more='system: "it\'s $(touch pwned)"\n')
    write_case(tmp_path, "other")
    with mock.serve(mock.chat_server(unfinished)) as origin:
        done = run(
            "run",
            origin,
            "--cases",
            cases,
            "-k",
            "hello",
            "--report",
            tmp_path,
            "--junitxml",
            tmp_path / "j.xml",
        )
        lines = dict(
            line.split(":", 1) for line in done.stdout.splitlines() if line.startswith(("curl:", "rerun:"))
        )
        again = subprocess.run(lines["curl"], shell=True, capture_output=True, text=True, cwd=tmp_path)
        rerun = run(*shlex.split(lines["rerun"])[1:])
    order = [
        done.stdout.index(text)
        for text in ("[must] chat.finish-reason", "breaks: opencode", "> data: {", "curl:")
    ]
    assert order == sorted(order)
    assert '"content": "Hello."' in again.stdout
    assert not (tmp_path / "pwned").exists()
    assert (done.returncode, rerun.returncode, "1 failed" in rerun.stdout) == (1, 1, True)
    report = read_report(tmp_path)
    jsonschema.validate(report, json.loads((SCHEMAS / "results.schema.json").read_text()))
    assert (report["not_run"], report["partial"]) == (["mine/other[chat-plain]"], False)
    junit = ElementTree.parse(tmp_path / "j.xml")
    assert "must:chat.finish-reason" in [node.get("name") for node in junit.iter("property")]
    assert len(list(junit.iter("failure"))) == 1


def test_last_failed_runs_only_the_failures(tmp_path):
    write_case(tmp_path, "good")
    cases = write_case(tmp_path, "bad")
    with mock.serve(
        mock.chat_server(lambda s: unfinished(s) if "bad" in str(s.body) else mock.says(s))
    ) as origin:
        assert "1 failed, 1 passed" in run("run", origin, "--cases", cases, cwd=tmp_path).stdout
        assert "1 failed, 1 deselected" in run("run", origin, "--cases", cases, "--lf", cwd=tmp_path).stdout


def test_a_case_that_flips_is_flaky(tmp_path):
    moods = itertools.cycle([mock.says, unfinished])
    with mock.serve(mock.chat_server(lambda seen: next(moods)(seen))) as origin:
        done = run("run", origin, "--cases", write_case(tmp_path), "--repeat=3", "--report", tmp_path)
    (result,) = read_report(tmp_path)["results"]
    assert (result["outcome"], result["flaky"], done.returncode) == ("fail", True, 1)
    assert "flaky: mine/hello" in done.stdout


def test_the_budget_stops_the_run_and_costly_cases_wait_to_be_asked(tmp_path):
    write_case(tmp_path, "a", more="tags: [costly]\n")
    for name in "bcde":
        cases = write_case(tmp_path, name)
    with mock.serve(mock.chat_server()) as origin:
        done = run("run", origin, "--cases", cases, "--budget=20", "--report", tmp_path)
    report = read_report(tmp_path)
    assert [result["id"] for result in report["results"]] == ["mine/b[chat-plain]", "mine/c[chat-plain]"]
    assert (report["partial"], done.returncode) == (True, 3)
    assert "tokens: 18 in, 4 out" in done.stdout


@pytest.mark.parametrize(
    "how", slow_except("SIGINT", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL", "worker-crash"])
)
def test_an_interrupted_run_leaves_valid_partial_results(tmp_path, how):
    write_case(tmp_path, "a")
    cases = write_case(tmp_path, "hangs")
    reached, released = threading.Event(), threading.Event()

    def hang(seen):
        if "hangs" in str(seen.body):
            reached.set()
            released.wait(60)
        return mock.says(seen)

    with mock.serve(mock.chat_server(hang)) as origin:
        words = ["run", origin, "--cases", cases, "--report", tmp_path, *["-n1"] * (how == "worker-crash")]
        process = subprocess.Popen(
            [*CONFORMANCE, *words],
            env=clean_environment(),
            stdout=subprocess.DEVNULL,
            # A shell's background jobs inherit an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert reached.wait(60)
        if how == "worker-crash":
            workers = subprocess.check_output(["pgrep", "-P", str(process.pid)], text=True).split()
            subprocess.run(["kill", "-9", *workers], check=True)
        else:
            process.send_signal(signal.Signals[how])
        assert process.wait(60) == {"worker-crash": 3, "SIGKILL": -9}.get(how, 2)
        released.set()
    report = judge_saved(tmp_path)
    assert (report.partial, report.not_run) == (True, ["mine/hangs[chat-plain]"])
    assert [result.outcome for result in report.results] == ["pass"]


@pytest.mark.parametrize("name", ["results.json", "exchanges"])
def test_a_folder_with_someone_elses_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text('{"mine": 1}')
    with mock.serve(mock.chat_server()) as origin:
        done = run("run", origin, "--cases", write_case(tmp_path), "--report", tmp_path)
    assert (done.returncode, (tmp_path / name).read_text()) == (4, '{"mine": 1}')


@pytest.mark.parametrize("nothing", [["-k", "nosuchthing"], ["--for=codex"]])
@pytest.mark.slow
def test_a_run_that_selects_nothing_keeps_the_earlier_report(tmp_path, nothing):
    with mock.serve(mock.chat_server()) as origin:
        words = ("run", origin, "--cases", write_case(tmp_path), "--report", tmp_path)
        run(*words)
        earlier = read_report(tmp_path)
        assert run(*words, *nothing).returncode == 5
    assert (read_report(tmp_path), len(judge_saved(tmp_path).results)) == (earlier, 1)


def test_the_terminal_gives_each_cause_once_and_then_the_verdict():
    def late(api, seen):
        return failed_stream(api, f"backend said {len(str(seen.body))} things about {seen.body.keys()}")

    with mock.serve(all_apis.server(late)) as origin:
        lines = run("run", origin, "--for=codex").stdout.splitlines()
    starts = [line.split(":")[0] for line in lines if line.startswith(("Codex ", "opencode 1", "[must]"))]
    assert starts == ["[must] error.late", "Codex 0.177.3 and 0.144.1"]
    assert any(re.match(r"Codex 0\.[\d. and]+: +broken", line) for line in lines)
