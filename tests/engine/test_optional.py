"""A feature that a server refuses is `unsupported`: never a pass, and no fault unless an agent needs it."""

import json

import pytest

from conformance.catalog.load import build_cases, load_catalog
from conformance.catalog.optional import features
from conformance.core.errors import InputError
from conformance.core.options import RunOptions
from conformance.core.records.results import Run
from conformance.engine.access import Access
from conformance.engine.executor import CaseExecutor
from conformance.engine.handshake import probe_endpoint
from conformance.engine.plan import one_plan
from conformance.engine.target import open_target
from conformance.reports.baseline import Baseline
from conformance.reports.diff import compare
from conformance.reports.scores import scored_variants, scores_of
from conformance.reports.support import support_of
from tests.faults.writer import refusal
from tests.support import all_apis, mock
from tests.support.command import read_report, run

PROBE = "structured/schema-enforced[chat-plain]"
ALLOWS_A_REFUSAL = "structured/keyword-enforced[chat-plain-const]"
NEEDS_IT = "structured/nested-answer[chat-stream]"
CITY = all_apis.saying('{"city": "Budapest"}')


TEXT = "basics/text-answer[chat-plain]"


def server(behaviours):
    def answer(api, seen):
        return behaviours["json_schema" in json.dumps(seen.body)](api, seen)

    return mock.serve(all_apis.server(answer))


def refuses(api, seen):
    return refusal(api, "no schemas here")


@pytest.fixture(scope="module")
def judged():
    """Runs cases on one mock, with a new executor each time."""
    behaviours = {}
    with server(behaviours) as origin:
        plan = one_plan(RunOptions.parse(endpoint=origin))
        cases = {case.id: case for case in plan.selection.catalog}
        with open_target(plan, plan.selection.catalog, print) as context:

            def judge(on_schema, *ids, otherwise=CITY):
                behaviours.update({True: on_schema, False: otherwise})
                executor = CaseExecutor(context)
                return Run(target=context.target, results=[executor.execute(cases[i]).result for i in ids])

            yield judge


def outcomes(done):
    return [result.outcome for result in done.results]


def listed(done, title="JSON schemas"):
    return next(entry.label for entry in support_of(done) if entry.title == title)


def test_every_probe_is_a_shipped_case():
    names = {case.name for case in load_catalog()}
    assert {probe for feature in features().values() for probe in feature.probes} <= names


def test_an_unknown_feature_is_bad_input():
    with pytest.raises(InputError, match="should be 'images' or"):
        build_cases("mine", {"purpose": "x", "needs": ["imagez"], "turns": [{"user": "Hello there."}]})


@pytest.mark.parametrize("case", [PROBE, ALLOWS_A_REFUSAL, NEEDS_IT])
def test_each_case_of_a_refused_feature_is_unsupported_when_run_alone(judged, case):
    done = judged(refuses, case)
    assert (outcomes(done), listed(done)) == (["unsupported"], "no on chat")
    assert "no schemas here" in done.results[0].reason
    assert [each.counts_as_pass for each in scored_variants(done) if each.id == case] == [None]
    assert not any(score.is_absent for score in scores_of(scored_variants(done)) if score.api == "chat")


@pytest.mark.parametrize(
    ("on_schema", "outcome", "label"),
    [
        (CITY, "pass", "yes on chat"),
        (all_apis.saying("It is Budapest."), "fail", "faulty on chat"),
        (lambda api, seen: refusal(api, "not implemented", 501), "fail", "faulty on chat"),
        (
            lambda api, seen: (CITY if seen.body.get("stream") else refuses)(api, seen),
            "fail",
            "faulty on chat",
        ),
    ],
    ids=["served", "ignored", "5xx", "refused only when plain"],
)
def test_only_a_clean_refusal_of_every_variant_is_excused(judged, on_schema, outcome, label):
    done = judged(on_schema, PROBE)
    assert (outcomes(done), listed(done)) == ([outcome], label)


def test_a_5xx_is_a_fault_although_the_probe_is_refused(judged):
    done = judged(lambda api, seen: refusal(api, "no", 400 if "Hungary" in str(seen.body) else 500), NEEDS_IT)
    assert (done.results[0].failed_rules, listed(done)) == ({"error.status-5xx"}, "faulty on chat")


def test_a_refusal_is_a_fault_where_the_probe_is_served(judged):
    done = judged(lambda api, seen: (CITY if "Hungary" in str(seen.body) else refuses)(api, seen), NEEDS_IT)
    assert done.results[0].failed_rules == {"error.refused"}


def test_a_refusal_that_breaks_an_agent_stays_a_fault(judged):
    done = judged(refuses, "structured/schema-enforced[responses-stream]")
    assert (outcomes(done), listed(done)) == (["fail"], "no on responses")
    assert "codex" in done.results[0].musts[0].breaks


def test_a_server_that_refuses_everything_lacks_no_feature(judged):
    (result,) = judged(refuses, NEEDS_IT, otherwise=refuses).results
    assert (result.outcome, result.lacks) == ("fail", [])


def baseline(judged_cases, known=""):
    cases = f"judged: [{{mode: any-model, cases: {{{judged_cases}}}}}]\nformat: 2\n" if judged_cases else ""
    return f"{cases}known_failures: [{known}]\n"


@pytest.mark.parametrize(
    ("text", "case", "code"),
    [
        (baseline("structured/keyword-enforced: chat-plain-const"), ALLOWS_A_REFUSAL, 0),
        (baseline("structured/nested-answer: chat-stream"), NEEDS_IT, 1),
        (baseline("structured/nested-answer: chat-stream", "{case: '*', rule: error.refused}"), NEEDS_IT, 0),
        (baseline("basics/text-answer: chat-plain"), NEEDS_IT, 0),
        (baseline(""), NEEDS_IT, 1),
    ],
    ids=["passed by the refusal", "was served", "known refusal", "never judged", "format 1"],
)
def test_an_earlier_baseline_gates_as_it_did(judged, tmp_path, text, case, code):
    (path := tmp_path / "baseline.yaml").write_text(text)
    done, known = judged(refuses, case, TEXT), Baseline.load(path)
    known.apply_to(done.target, updating=False)
    assert known.gate(done).failed == bool(code)


def test_a_diff_tells_a_lost_feature_from_an_earlier_releases_pass(judged):
    before, after = (
        judged(all_apis.saying('{"entry": 7}'), ALLOWS_A_REFUSAL),
        judged(refuses, ALLOWS_A_REFUSAL),
    )
    old = Run.model_validate(
        before.model_dump(exclude={"results": {0: {"needs"}}, "target": {"context_sizes"}})
    )
    assert (compare(before, after).regressed, compare(old, after).regressed) == (True, False)
    assert {entry.label for entry in support_of(old)} == {"not tried"}


@pytest.mark.parametrize(
    ("entry", "label"),
    [
        ({"max_model_len": 4096}, "yes (max_model_len is 4,096)"),
        ({"meta": {"n_ctx": 512, "n_ctx_train": 8192}}, "yes (n_ctx is 512)"),
        ({"meta": {"n_ctx_train": 8192}, "context_length": None, "context_window": "big"}, "no"),
    ],
)
def test_the_context_size_is_read_from_the_models_own_entry(entry, label):
    others = all_apis.server()
    listing = mock.reply(200, {"data": [{"id": "other", "max_model_len": 9}, {"id": "m", **entry}]})
    with mock.serve(lambda seen: listing if seen.path == "/v1/models" else others(seen)) as origin:
        sizes = probe_endpoint(Access(RunOptions.parse(endpoint=origin)), "m").context_sizes
    done = Run(target={"mode": "any-model", "context_sizes": sizes}, results=[])
    assert listed(done, "context size in /v1/models") == label


@pytest.mark.slow
def test_workers_and_keywords_change_nothing_and_every_summary_has_the_list(tmp_path):
    with server({True: refuses, False: CITY}) as origin:
        done = run("run", origin, "-k", "nested-answer and chat", "-n", "2", "--report", tmp_path)
    assert {result["outcome"] for result in read_report(tmp_path)["results"]} == {"unsupported"}
    assert "Not supported: JSON schemas" in done.stdout
    assert "| JSON schemas | no on chat |" in run("summary", tmp_path).stdout
    run("scorecard", tmp_path, "-o", tmp_path / "site")
    assert "no on chat" in (tmp_path / "site" / "index.html").read_text()


@pytest.mark.parametrize(
    ("rule", "key", "lacks", "label"),
    [
        ("error.status-5xx", "error: `response_format`", [], "faulty on chat"),
        ("error.status-5xx", "error: a later system message", [], "yes on chat"),
        ("prompt.tripwire", "", [], "faulty on chat"),
        ("prompt.tripwire", "", ["json-schemas"], "no on chat"),
    ],
)
def test_a_fault_with_another_cause_is_not_the_features(judged, rule, key, lacks, label):
    done = judged(CITY, PROBE)
    (failed,) = judged(lambda api, seen: refusal(api, "no", 500), NEEDS_IT).results
    finding = failed.musts[0].model_copy(update={"rule": rule, "fault": key})
    other = failed.model_copy(update={"findings": [finding], "lacks": lacks})
    assert listed(done.model_copy(update={"results": [*done.results, other]})) == label
