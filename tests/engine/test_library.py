"""`run_suite` and `judge_saved`, as a program uses them."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from conformance import InputError, judge_saved, run_suite
from conformance.apis import APIS
from conformance.reports.store import load_run
from conformance.rules.judge.verdict import judge
from conformance.wire.client import run_blocking
from tests.rules.build import WANTS_READ, calls, case, says
from tests.support import mock
from tests.support.command import ROOT, read_report, run, write_case

PYTHON = (sys.executable,)


def outcomes(finished):
    return [
        (result.id, result.outcome, [finding.key for finding in result.findings])
        for result in finished.results
    ]


def test_a_run_imports_no_pytest_and_prints_nothing(tmp_path):
    program = (
        "import sys; from conformance import run_suite; "
        "run = run_suite(endpoint=sys.argv[1], cases=sys.argv[2], case=['mine']); "
        "print(*(r.outcome for r in run.results), run.exit_code, {'pytest', '_pytest', 'syrupy'} & set(sys.modules))"
    )
    with mock.serve(mock.chat_server()) as origin:
        done = run("-c", program, origin, write_case(tmp_path, stream="true"), program=PYTHON)
    assert done.stdout == "pass 0 set()\n"


def test_four_runs_on_four_threads_do_not_disturb_each_other(tmp_path):
    for name in "abcdefghij":
        cases = write_case(tmp_path, name, stream="true")

    def against(number):
        finish = "stop" if number % 2 else None
        with mock.serve(mock.chat_server(lambda seen: mock.says(seen, f"Hi {number}.", finish))) as origin:
            finished = run_suite(endpoint=origin, cases=[cases], report=tmp_path / str(number))
        assert outcomes(judge_saved(tmp_path / str(number))) == outcomes(finished)
        return {result.outcome for result in finished.results}, finished.exit_code

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(against, range(4))) == [({"fail"}, 1), ({"pass"}, 0)] * 2


def test_the_judge_gives_the_same_results_on_any_thread():
    recordings = [case(says(api, f"Text {n}."), {"text": f"Text {n}."}) for n in range(50) for api in APIS]
    recordings += [case(calls(api).dropping("index"), WANTS_READ) for api in APIS] * 20
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            threaded = list(pool.map(judge, recordings))
    finally:
        sys.setswitchinterval(interval)
    assert threaded == [judge(recording) for recording in recordings]
    assert {result.outcome for result in threaded[:100]} == {"pass"}


def test_a_run_works_inside_an_event_loop(tmp_path):
    async def test():
        return run_suite(endpoint=origin, cases=write_case(tmp_path))

    with mock.serve(mock.chat_server()) as origin:
        assert run_blocking(test()).exit_code == 0


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"repeat": 0}, ["--repeat=0"]),
        ({"stall_timeout": "soon"}, ["--stall-timeout=soon"]),
        ({"case": "nothing"}, ["--case=nothing"]),
        ({"runner": "ollama"}, ["--runner=ollama"]),
        ({"update_baseline": True}, ["--update-baseline"]),
        ({"gguf": Path("a.gguf")}, ["--gguf=a.gguf"]),
    ],
)
def test_a_bad_argument_raises_the_commands_message(keywords, words):
    with pytest.raises(InputError) as refusal:
        run_suite(endpoint="127.0.0.1:9", **keywords)
    assert run("run", "127.0.0.1:9", *words).stdout == f"ERROR: {refusal.value}\n"


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"repeats": 2}, "did you mean repeat"),
        ({"costly": "no"}, "True or False"),
        ({"case": [["a"]]}, "not list"),
    ],
)
def test_what_only_a_program_can_get_wrong_is_named(keywords, message):
    with pytest.raises(InputError, match=message):
        run_suite(endpoint="127.0.0.1:9", **keywords)


def test_results_are_written_as_they_come(tmp_path):
    for name in "abc":
        cases = write_case(tmp_path, name)
    seen_so_far = []

    def answer(seen):
        report = read_report(tmp_path / "report")
        seen_so_far.append(
            (len(report["results"]), report["partial"], len(load_run(tmp_path / "report").not_run))
        )
        return mock.says(seen)

    with mock.serve(mock.chat_server(answer)) as origin:
        finished = run_suite(endpoint=origin, cases=cases, report=tmp_path / "report")
    assert seen_so_far == [(0, True, 3), (1, True, 2), (2, True, 1)]
    assert load_run(tmp_path / "report") == finished
    assert finished.sdk_versions["openai"] == __import__("openai").__version__


@pytest.mark.slow
def test_snapshots_are_the_same_with_and_without_pytest(tmp_path):
    cases, text = write_case(tmp_path, stream="true"), ["Hello."]
    with mock.serve(mock.chat_server(lambda seen: mock.says(seen, text[0]))) as origin:
        options = {"endpoint": origin, "cases": cases, "snapshots": tmp_path / "ours"}
        assert run_suite(**options).results[0].failed_rules == {"snapshot.match"}
        assert run_suite(**options, snapshot_update=True).exit_code == 0
        through_pytest = ["run", origin, "--cases", cases, "-q", "--snapshots"]
        assert run(*through_pytest, tmp_path / "ours").returncode == 0
        assert run(*through_pytest, tmp_path / "theirs", "--snapshot-update").returncode == 0
        assert run_suite(**options | {"snapshots": tmp_path / "theirs"}).exit_code == 0
        text[0] = "Hi."
        assert run_suite(**options).exit_code == run(*through_pytest, tmp_path / "ours").returncode == 1


def test_the_manuals_example_runs(tmp_path):
    blocks = re.findall(r"```python\n(# (\w+\.py)\n.*?)```", (ROOT / "docs/library.md").read_text(), re.S)
    for text, name in blocks:
        (tmp_path / name).write_text(text)
    (tmp_path / "my_server.py").write_text(
        f"import sys, time; sys.path.insert(0, {str(ROOT)!r})\n"
        "from tests.support import mock\n"
        "with mock.serve(mock.chat_server()) as origin:\n    print(origin, flush=True); time.sleep(120)\n"
    )
    done = run("-m", "pytest", "-q", cwd=tmp_path, program=PYTHON)
    assert "2 passed" in done.stdout, done.stdout
