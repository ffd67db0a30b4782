"""`--for all` runs a small part of the catalogue, and has to give the verdicts of the whole."""

import functools

import pytest

from conformance.catalog.load import load_catalog
from conformance.core.errors import InputError
from conformance.core.options import RunOptions
from conformance.engine.selection import select
from conformance.reports.compact import load_report
from conformance.reports.verdicts import verdicts_of
from scripts.publish_reports import REPORTS
from tests.support.marks import slow_except


@functools.cache
def chosen(*clients):
    return {case.id for case in select(RunOptions.parse(for_=clients), is_gateway=True).chosen}


def test_all_stands_for_each_client():
    assert chosen("codex") < chosen("ALL") == chosen("all", "codex") < chosen()
    with pytest.raises(InputError, match=r"no client is named al; there are: codex.*, and all"):
        chosen("al")


def test_a_model_for_verdicts_serves_only_a_run_that_it_has_the_scripts_for():
    def fits(**options):
        return short in [*select(RunOptions.parse(**options), is_gateway=False).possible_models()]

    short = select(RunOptions.parse(for_="all"), is_gateway=False).compiled
    assert chosen("all") <= {case.id for case in short} < {case.id for case in load_catalog()}
    assert [fits(for_="codex"), fits(case="basics/tool-call"), fits(case="basics")] == [True, True, False]


# The stream helper fails in this run, and only in a case that no client needs.
@pytest.mark.parametrize(
    "name", slow_except("llama-server-8606-hermes.json.xz", sorted(path.name for path in REPORTS.iterdir()))
)
def test_its_verdicts_are_those_of_each_published_run(name):
    """If the OpenAI SDK's differs, add the case to `stream_helper_cases` in its file."""
    whole, short = load_report(REPORTS / name, with_requests=False), chosen("all")
    # The real agents' tasks are in a short run too, where `--client` asks for them.
    short = {*short, *(each.id for each in whole.results if each.family == "tasks")}
    part = whole.model_copy(
        update={
            "results": [each for each in whole.results if each.id in short],
            "not_run": [*whole.not_run, *(each.id for each in whole.results if each.id not in short)],
        }
    )
    assert {each.client: each.label for each in verdicts_of(part)} == {
        each.client: each.label for each in verdicts_of(whole)
    }
