"""The shipped cases compile in every dialect, and llama-server says every script of them."""

import pytest

from conformance.catalog.load import load_catalog
from conformance.scripted.counts import TokenCounts
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import Handshake
from conformance.scripted.program import compile_program
from conformance.scripted.scripts import has_script
from tests.scripted.helpers import every_script, served


@pytest.fixture(scope="module")
def cases():
    return load_catalog()


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.slow
def test_compiles(cases, dialect):
    program = compile_program(cases, load_dialect(dialect))
    said = [case for case in cases if not left_out(case, program.dialect, reasoning=True)]
    cues = {turn.cue_phrase for case in said for turn in case.spec.turns if has_script(turn)}
    scripted = {transition.cue for transition in program.transitions}
    assert [cue for cue in cues if program.vocabulary.ids[cue] not in scripted] == []


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.slow
def test_says_every_script(cases, dialect, tmp_path):
    scripts = list(every_script(cases, dialect))
    with served(cases, dialect, tmp_path) as model:
        said = {(name, expected): model.say(prompt, "") for name, prompt, expected in scripts}
    assert len(said) > 100
    assert {key: text for key, text in said.items() if text != key[1]} == {}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_marker_is_its_own_token(cases, dialect):
    """Today's llama.cpp holds a call's markers to their tokens, as every real model writes them."""
    counts = TokenCounts(load_dialect(dialect), Handshake(dialect, "0", reasoning=True), None)
    said = {case.name: case for case in cases if not left_out(case, load_dialect(dialect), reasoning=True)}
    turns = [(case, turn) for case in said.values() for turn in range(len(case.spec.turns))]
    # Four tokens that cannot be split stand between two of Gemma's calls, and the model remembers no more.
    spelt = ["parallel/twelve-calls"] if dialect == "gemma4" else []
    assert [case.name for case, turn in turns if counts.spells_a_marker(case, turn)] == spelt
