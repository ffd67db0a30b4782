"""The shipped cases compile in every dialect, and llama-server says every script of them."""

import pytest

from conformance.catalog import load_catalog
from conformance.scripted import DIALECTS, load_dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.program import compile_program
from conformance.scripted.scripts import has_script
from tests.scripted.helpers import every_script, served


@pytest.fixture(scope="module")
def cases():
    return load_catalog()


@pytest.mark.parametrize("dialect", DIALECTS)
def test_compiles(cases, dialect):
    program = compile_program(cases, load_dialect(dialect))
    said = [case for case in cases if not left_out(case, program.dialect, reasoning=True)]
    cues = {turn.cue_phrase for case in said for turn in case.spec.turns if has_script(turn)}
    scripted = {transition.cue for transition in program.transitions}
    assert [cue for cue in cues if program.vocabulary.ids[cue] not in scripted] == []


@pytest.mark.slow
@pytest.mark.parametrize("dialect", DIALECTS)
def test_says_every_script(cases, dialect, tmp_path):
    scripts = list(every_script(cases, dialect))
    with served(cases, dialect, tmp_path) as model:
        said = {(name, expected): model.say(prompt, "") for name, prompt, expected in scripts}
    assert len(said) > 100
    assert {key: text for key, text in said.items() if text != key[1]} == {}
