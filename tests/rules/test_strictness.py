"""The rules name the clients that were measured to break, and no others."""

import random

import pytest

from conformance.catalog.load import load_catalog
from conformance.core.clients.fields import load_fields, measured_releases
from scripts.strictness.agreement import Trial, data_file, disagreement, trials
from scripts.strictness.chat import CHAT
from scripts.strictness.exchange import Change
from scripts.strictness.messages import MESSAGES
from scripts.strictness.responses import RESPONSES

APIS = pytest.mark.parametrize("good", [CHAT, RESPONSES, MESSAGES], ids=lambda good: good.api)


def disagreements(chosen):
    return filter(None, map(disagreement, chosen))


@APIS
@pytest.mark.parametrize("stream", [True, False])
def test_the_unchanged_exchange_breaks_nothing(good, stream):
    assert Trial(good, stream, None, frozenset()).named() == set()


@APIS
def test_the_data_has_todays_changes_and_clients(good):
    measured = load_fields(data_file(good), good.api)
    fields = [*good.fields(stream=True), *good.fields(stream=False)]
    assert [(f.site, f.path, *f.changes) for f in measured] == [(f.site, f.path, *f.changes) for f in fields]
    assert {case.spec.driver for case in load_catalog() if case.api == good.api} - {None} <= set(
        dict(measured_releases(good.api, stream=True))
    )


@APIS
def test_a_sample_of_the_changes(good):
    assert list(disagreements(random.Random(12).sample(list(trials(good)), 400))) == []


@APIS
@pytest.mark.slow
def test_every_change(good):
    assert list(disagreements(trials(good))) == []


@pytest.mark.parametrize(
    ("good", "site", "path", "value_class"),
    [
        (CHAT, "first chunk of a call", "choices.[].delta.content", "a string"),
        (CHAT, "later chunk of a call", "choices.[].delta.tool_calls.[].function.name", "a string"),
        (RESPONSES, "completed", "response.error", "an object"),
        (RESPONSES, "output_item.done of reasoning", "item", "absent"),
        (RESPONSES, "output_item.done of reasoning", "type", "an unknown value"),
        (RESPONSES, "output_item.done of function_call", "item.<function_call>.arguments", "an integer"),
        (MESSAGES, "content_block_stop of thinking", "type", "absent"),
        (MESSAGES, "content_block_start of text", "content_block.<text>.text", "a string"),
    ],
)
def test_a_fault_does_not_name_a_client_that_finished_its_task(good, site, path, value_class):
    (trial,) = [each for each in trials(good) if each.change == Change(site, path, value_class)]
    assert trial.named() <= trial.broke
