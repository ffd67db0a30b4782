import functools

import pytest

from conformance.core.errors import InputError
from conformance.core.records.results import Result
from conformance.reports.baseline import Baseline
from tests.faults.writer import refusal
from tests.support import all_apis, mock
from tests.support.command import run, write_case

FILE = "known_failures:\n  - case: a[x]\n    rule: r\n    reason: '1e5'\n"
TEXT_ANSWER = ("--case", "basics/text-answer")


def entries(path):
    return [(entry.case, entry.rule, entry.reason) for entry in Baseline.load(path).entries]


def test_the_gate_fails_on_any_change_from_the_baseline(tmp_path):
    write_case(tmp_path, "first")
    cases, path, broken = write_case(tmp_path, "second"), tmp_path / "baseline.yaml", {"first"}

    def answer(seen):
        return mock.says(seen, finish=None if any(name in str(seen.body) for name in broken) else "stop")

    with mock.serve(mock.chat_server(answer)) as origin:

        def gate(*words):
            return run("run", origin, "--cases", cases, "--baseline", path, *words)

        assert gate("--update-baseline").returncode == 0
        path.write_text(path.read_text() + "  reason: See our tracker.\n")
        assert gate().returncode == 0
        broken.add("second")
        assert (gate().returncode, gate().stdout.splitlines()[-1]) == (1, "1 new, 0 fixed, 1 known")
        assert gate("--update-baseline", "-k", "second").returncode == 0
        assert entries(path) == [
            ("mine/first[chat-plain]", "chat.finish-reason", "See our tracker."),
            ("mine/second[chat-plain]", "chat.finish-reason", None),
        ]
        broken.remove("first")
        fixed = gate()
    assert (fixed.returncode, "chat.finish-reason no longer fails here" in fixed.stdout) == (1, True)


def test_a_baseline_reads_the_same_from_windows_and_after_saving(tmp_path):
    path = tmp_path / "baseline.yml"
    path.write_bytes(b"\xef\xbb\xbf" + FILE.replace("\n", "\r\n").encode())
    Baseline.load(path).save(path)
    assert entries(path) == [("a[x]", "r", "1e5")]


@pytest.mark.parametrize(
    ("outcome", "fixed"), [("pass", ["r"]), ("error", []), ("inconclusive", []), ("unsupported", [])]
)
def test_only_a_settled_case_fixes_an_entry(tmp_path, outcome, fixed):
    (tmp_path / "b.yaml").write_text(FILE)
    entries = Baseline.load(tmp_path / "b.yaml").fixed(Result(id="a[x]", outcome=outcome))
    assert [entry.rule for entry in entries] == fixed


def test_a_bad_baseline_names_its_line(tmp_path):
    (tmp_path / "b.yaml").write_text(FILE.replace("rule:", "rules:"))
    with pytest.raises(InputError, match=r"b.yaml:3: known_failures\[0\].rules: unknown field"):
        Baseline.load(tmp_path / "b.yaml")


@pytest.mark.parametrize(
    ("before", "after", "lost"),
    [
        ({}, {"apis": ["chat"]}, "the server has no /responses"),
        pytest.param(
            {}, {"apis": ["responses"]}, "the server has no /chat/completions", marks=pytest.mark.slow
        ),
        pytest.param({"scripted": True}, {}, "the server no longer serves it", marks=pytest.mark.slow),
        pytest.param(
            {},
            {"answer": lambda api, seen: refusal(api, "maximum context length is 8 tokens")},
            "too small",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_what_is_no_longer_judged_fails_the_gate(tmp_path, before, after, lost):
    words = (*TEXT_ANSWER, "--baseline", tmp_path / "b.yaml")
    with mock.serve(all_apis.server(**before)) as origin:
        assert run("run", origin, *words, "--update-baseline").returncode == 0
        assert run("run", origin, *words).returncode == 0
    with mock.serve(all_apis.server(**after)) as origin:
        done = [run("run", origin, *words, *more) for more in ([], ["-n0"])]
    assert [(each.returncode, lost in each.stdout) for each in done] == [(1, True)] * 2, done[0].stdout


@pytest.mark.slow
def test_a_narrower_run_loses_nothing(tmp_path):
    words = (*TEXT_ANSWER, "--baseline", tmp_path / "b.yaml")
    with mock.serve(all_apis.server()) as origin:
        run("run", origin, *words, "--update-baseline")
        written = (tmp_path / "b.yaml").read_text()
        assert run("run", origin, *words, "--api=chat").returncode == 0
        assert run("run", origin, *words, "--api=chat", "--update-baseline").returncode == 0
    assert (tmp_path / "b.yaml").read_text() == written


def test_a_baseline_of_format_1_gates_as_it_did_until_it_is_upgraded(tmp_path):
    path = tmp_path / "b.yaml"
    path.write_text("format: 1\nknown_failures: []\n")
    with mock.serve(all_apis.server(apis=["chat"])) as chat_only, mock.serve(all_apis.server()) as whole:
        assert run("run", chat_only, *TEXT_ANSWER, "--baseline", path).returncode == 0
        run("run", whole, *TEXT_ANSWER, "--baseline", path, "--update-baseline")
        assert run("run", chat_only, *TEXT_ANSWER, "--baseline", path).returncode == 1
    assert path.read_text().startswith("format: 2\n")


def test_a_wildcard_covers_many_cases_and_is_fixed_when_none_fails(tmp_path):
    write_case(tmp_path, "first")
    cases, path = write_case(tmp_path, "second"), tmp_path / "b.yaml"
    path.write_text("known_failures:\n- {case: mine/*, rule: chat.*}\n")
    for finish, code, last_line in (
        (None, 0, "0 new, 0 fixed, 2 known"),
        ("stop", 1, "0 new, 1 fixed, 0 known"),
    ):
        with mock.serve(mock.chat_server(functools.partial(mock.says, finish=finish))) as origin:
            done = run("run", origin, "--cases", cases, "--baseline", path)
        assert (done.returncode, done.stdout.splitlines()[-1]) == (code, last_line)


def test_updating_drops_an_entry_whose_case_is_gone(tmp_path):
    (tmp_path / "b.yaml").write_text(FILE)
    with mock.serve(mock.chat_server()) as origin:
        words = ("run", origin, "--cases", write_case(tmp_path), "--baseline", tmp_path / "b.yaml")
        assert [run(*words).returncode, run(*words, "--update-baseline").returncode] == [4, 0]
    assert entries(tmp_path / "b.yaml") == []


@pytest.mark.parametrize(
    ("option", "code", "words"),
    [
        ("--mode=scripted", 4, "does not serve the scripted model"),
        ("--dialect=qwen-xml", 4, "--dialect needs the scripted model"),
        ("--api=responses", 1, "the server has no /responses"),
        ("--api=soap", 4, "chat, responses"),
    ],
)
def test_an_option_demands_what_it_names(option, code, words):
    with mock.serve(all_apis.server(apis=["chat"])) as origin:
        done = run("run", origin, *TEXT_ANSWER, option)
    assert (done.returncode, words in done.stdout) == (code, True), done.stdout
