"""The rules name the clients that were measured to break, and no others."""

import random

import pytest

from conformance.catalog.load import load_catalog
from conformance.core.clients.fields import load_fields, measured_releases
from scripts.strictness.agreement import Trial, data_file, trials
from scripts.strictness.chat import CHAT
from scripts.strictness.messages import MESSAGES
from scripts.strictness.responses import RESPONSES

APIS = pytest.mark.parametrize("good", [CHAT, RESPONSES, MESSAGES], ids=lambda good: good.api)


def may_name_more(change):
    """The changes that docs/real-clients.md lists as disagreements."""
    path, value = change.path, change.value_class
    adds_output = value == "a string" and path.endswith(("content", "name", "<text>.text"))
    is_an_error = path == "response.error"
    return (
        adds_output
        or is_an_error
        or change.site in ("output_item.done of reasoning", "content_block_stop of thinking")
        or path.endswith(">.arguments")
    )


def disagreements(chosen):
    for trial in chosen:
        named = trial.named()
        if trial.broke - named or (named - trial.broke and not may_name_more(trial.change)):
            yield trial.change, trial.broke, named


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
