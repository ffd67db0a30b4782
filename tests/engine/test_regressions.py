"""With `--regressions-only`, a run fails on what got worse, and on nothing else."""

import pytest

from conformance.core.records.results import Finding, Result, Run, Target
from conformance.reports.baseline import Baseline
from tests.support import mock
from tests.support.command import run, write_case

TARGET = Target(mode="scripted", dialect="hermes")
INDEX, REFUSED = "responses.event-index", "error.refused"


def test_only_a_regression_fails_and_the_summary_names_it(tmp_path):
    write_case(tmp_path, "first")
    cases, path, broken = write_case(tmp_path, "second"), tmp_path / "new/baseline.yaml", {"first", "third"}

    def answer(seen):
        return mock.says(seen, finish=None if any(name in str(seen.body) for name in broken) else "stop")

    with mock.serve(mock.chat_server(answer)) as origin:

        def gate(*more):
            words = ("--cases", cases, "--baseline", path, "--regressions-only", "--report", tmp_path / "r")
            done = run("run", origin, *words, *more)
            return done.returncode, done.stdout.splitlines()[-1]

        assert gate() == (0, "The baseline was written: 1 added, 0 removed, 0 kept.")
        written = path.read_text()
        # The server is fixed, and the suite gets a case that it fails.
        broken.remove("first")
        write_case(tmp_path, "third")
        assert gate() == (0, "0 new, 1 fixed, 0 known, 1 first seen")
        # The suite loses a case that the baseline lists, and the server breaks another.
        next(cases.rglob("first.yaml")).unlink()
        broken.add("second")
        assert gate() == (1, "1 new, 0 fixed, 0 known, 1 first seen")
    assert path.read_text() == written
    against, _ = run("summary", tmp_path / "r").stdout.split("| client |")
    assert ("Worse than the baseline" in against, "mine/second" in against) == (True, True)
    assert "mine/third" not in against


def result(*faults, outcome=None, step=0):
    findings = [
        Finding(rule=rule, cause=cause, level="must", message="", step=step)
        for rule, _, cause in (each.partition(": ") for each in faults)
    ]
    return Result(id="a/b[chat-plain]", outcome=outcome or ("fail" if faults else "pass"), findings=findings)


def gate_of(tmp_path, before, after):
    first = Baseline()
    first.apply_to(TARGET, updating=True)
    first.update(Run(target=TARGET, results=[before]), with_rules=True)
    first.save(tmp_path / "b.yaml")
    baseline = Baseline.load(tmp_path / "b.yaml")
    baseline.regressions_only = True
    baseline.apply_to(TARGET, updating=False)
    return baseline.gate(Run(target=TARGET, results=[after]))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (result(), result(INDEX)),
        (result(INDEX), result(INDEX, "reply.calls")),
        (result(INDEX), result(REFUSED)),
        # A fix that nobody has put in the baseline does not blind it.
        (result(INDEX), result("reply.calls")),
        (
            result("responses.required-fields: model"),
            result(*(f"responses.required-fields: {x}" for x in ("model", "id"))),
        ),
        (result(), result(outcome="inconclusive")),
        (result(INDEX), result(outcome="unsupported")),
    ],
)
def test_a_regression(tmp_path, before, after):
    gate = gate_of(tmp_path, before, after)
    assert gate.new or gate.losses


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (result(REFUSED), result(INDEX)),
        (result(INDEX), result("sdk.raises")),
        (result("reply.calls"), result(REFUSED, step=1)),
        (result("reply.text: an older key"), result("reply.text: changed")),
        (result(outcome="unsupported"), result(INDEX)),
        (result(), result("a.later-rule")),
    ],
)
def test_what_the_baseline_could_not_have_seen_is_no_regression(tmp_path, before, after):
    gate = gate_of(tmp_path, before, after)
    assert (gate.new, gate.losses, gate.first_seen) == (0, [], 1)
