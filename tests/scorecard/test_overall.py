"""One verdict over all the models that a server was run with."""

import pytest

from conformance.core.records.results import Target
from conformance.reports.model_names import model_name
from conformance.reports.overall import overall_verdicts
from scripts.readme_table import marked
from tests.scorecard.runs import card, codex_results, finding, result

QWEN, MISTRAL, GLM, HERMES, GPT = (
    {"dialect": name} for name in ("qwen-xml", "mistral", "glm", "hermes", "harmony")
)


def vendors(name, dialect="derived"):
    return {"dialect": dialect, "template": f"{name}.jinja"}


def overall(*runs):
    cards = [card(*codex_results(status), target=target) for target, status in runs]
    return overall_verdicts((each.report, each.verdicts) for each in cards)[0]


@pytest.mark.parametrize(
    ("runs", "label"),
    [
        ([(QWEN, "works"), (GLM, "works")], "works"),
        (
            [(MISTRAL, "broken"), (GLM, "works"), (HERMES, "works"), (GPT, "works"), (QWEN, "broken")],
            "works, except with Qwen3.5's and Ministral 3's templates",
        ),
        (
            [(QWEN, "broken"), (GLM, "partial"), (HERMES, "partial")],
            "partial: MCP tools; broken with Qwen3.5's template",
        ),
        (
            [(QWEN, "broken"), (GLM, "partial")],
            "partial (MCP tools) with GLM-4.7's template; broken with Qwen3.5's template",
        ),
        (
            [(QWEN, "works"), (GLM, "broken"), (HERMES, "broken")],
            "broken; works with Qwen3.5's template",
        ),
        # What was not judged is neither covered by "works" nor an exception to it.
        (
            [(QWEN, "works"), (GLM, "works"), (HERMES, "unjudged")],
            "works; not established with Qwen2.5's template",
        ),
        (
            [(QWEN, "works"), (GLM, "unjudged"), (HERMES, "unjudged")],
            "works with Qwen3.5's template; not established with Qwen2.5's and GLM-4.7's templates",
        ),
        (
            [
                *((vendors(name), "works") for name in "abcde"),
                *((vendors(name), "broken") for name in "xyz"),
                (MISTRAL, "partial"),
            ],
            "works, except with Ministral 3's and 3 other templates",
        ),
        (
            [
                ({"mode": "any-model", "model": name}, status)
                for name, status in (("a", "works"), ("b", "broken"))
            ],
            "works with a; broken with b",
        ),
    ],
)
def test_the_verdict_names_the_models_that_it_depends_on(runs, label):
    assert overall(*runs).label == label


@pytest.mark.parametrize(("own", "label"), [("partial", "partial: MCP tools"), ("unjudged", "works")])
def test_a_model_has_one_verdict_which_is_that_of_its_own_template(own, label):
    found = overall((GPT, "works"), (vendors("openai-gpt-oss-120b", "harmony"), own))
    assert ([each.model for each in found.models], found.label) == (["gpt-oss"], label)


@pytest.mark.parametrize(
    ("target", "name"),
    [
        (QWEN, "Qwen3.5"),
        (vendors("Qwen3.5-4B", "qwen-xml"), "Qwen3.5"),
        (vendors("Qwen3-Coder", "qwen-xml"), "Qwen3-Coder"),
        (vendors("Qwen-Qwen2.5-7B-Instruct", "hermes"), "Qwen2.5"),
        (vendors("Kimi-K2.5", "kimi"), "Kimi-K2.5"),
        ({"dialect": "my", "template": "My-Model.GGUF"}, "My-Model"),
    ],
)
def test_a_template_is_named_after_its_model(target, name):
    assert model_name(Target(mode="scripted", **target)) == name


def test_the_readme_marks_what_the_real_agent_has_not_confirmed():
    done = result("tasks/codex-shell[responses-stream-0.177.3]", agreed=True, api="responses")
    cards = [
        card(*codex_results("works"), done, target=GLM),
        card(*codex_results("works"), target=HERMES),
        # The agent did its task, so it does not confirm this.
        card(*codex_results("broken"), done, target=QWEN),
    ]
    verdict = overall_verdicts((each.report, each.verdicts) for each in cards)[0]
    assert marked(verdict).label == "works, except with Qwen3.5's template†"
    assert marked(overall((HERMES, "works"))).label == "works†"


@pytest.mark.parametrize(("rule", "label"), [("responses.item-done", "works"), ("client.task", "broken")])
def test_a_task_counts_against_its_client_only_if_it_was_not_done(rule, label):
    task = result(
        "tasks/codex-shell[responses-stream-0.177.3]", "fail", finding(rule, breaks=["codex"]), agreed=True
    )
    assert card(*codex_results("works"), task).verdicts[0].label == label


@pytest.mark.parametrize(
    ("case_id", "is_task", "label"), [("tasks/mine", False, "broken"), ("mine/shell", True, "works")]
)
def test_a_task_is_known_by_its_driver_and_not_by_its_folder(case_id, is_task, label):
    fault = finding("responses.item-done", breaks=["codex"])
    own = result(
        f"{case_id}[responses-stream]", "fail", fault, agreed=True, needed_by=["codex"], is_task=is_task
    )
    assert card(*codex_results("works"), own).verdicts[0].label == label
