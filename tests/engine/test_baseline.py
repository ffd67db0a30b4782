import pytest

from conformance.core.errors import InputError
from conformance.records.results import Result
from conformance.results.baseline import Baseline
from tests.support import mock
from tests.support.command import run, write_case

FILE = "known_failures:\n  - case: a[x]\n    rule: r\n    reason: '1e5'\n"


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
        assert gate().returncode == 1
        assert gate("--update-baseline", "-k", "second").returncode == 0
        assert Baseline.load(path).reasons == {
            "mine/first[chat-plain]": {"chat.finish-reason": "See our tracker."},
            "mine/second[chat-plain]": {"chat.finish-reason": None},
        }
        broken.remove("first")
        fixed = gate()
    assert (fixed.returncode, "chat.finish-reason no longer fails here" in fixed.stdout) == (1, True)


def test_a_baseline_reads_the_same_from_windows_and_after_saving(tmp_path):
    path = tmp_path / "baseline.yml"
    path.write_bytes(b"\xef\xbb\xbf" + FILE.replace("\n", "\r\n").encode())
    Baseline.load(path).save(path)
    assert Baseline.load(path).reasons == {"a[x]": {"r": "1e5"}}


@pytest.mark.parametrize(
    ("outcome", "fixed"), [("pass", ["r"]), ("error", []), ("inconclusive", []), ("unsupported", [])]
)
def test_only_a_settled_case_fixes_an_entry(tmp_path, outcome, fixed):
    (tmp_path / "b.yaml").write_text(FILE)
    assert Baseline.load(tmp_path / "b.yaml").fixed(Result(id="a[x]", outcome=outcome)) == fixed


def test_a_bad_baseline_names_its_line(tmp_path):
    (tmp_path / "b.yaml").write_text(FILE.replace("rule:", "rules:"))
    with pytest.raises(InputError, match=r"b.yaml:3: known_failures\[0\].rules: unknown field"):
        Baseline.load(tmp_path / "b.yaml")
