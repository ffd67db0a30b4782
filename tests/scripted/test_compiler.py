"""What the compiler writes, leaves out, refuses and caches."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from conformance.cli.commands.model import command
from conformance.core.errors import InputError, ScriptError
from conformance.scripted.cache import KEPT_MODELS, cached_model
from conformance.scripted.dialects.load import load_dialect, with_template
from conformance.scripted.dialects.template import Thinking, analyse_template
from conformance.scripted.expressible import left_out
from conformance.scripted.scripts import scripts_digest, spoken
from tests.scripted.helpers import make_cases, note, one_turn, says

ASK = "Please note it."
THOUGHT = {"reasoning": "Hm."}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "models"


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("hermes", 'So:<tool_call>\n{"name": "save_note", "arguments": {"text": "é"}}\n</tool_call>'),
        (
            "qwen-xml",
            "</think>\n\nSo:<tool_call>\n<function=save_note>\n<parameter=text>\né\n</parameter>\n"
            "</function>\n</tool_call>",
        ),
        ("glm", "</think>So:<tool_call>save_note<arg_key>text</arg_key><arg_value>é</arg_value></tool_call>"),
        ("mistral", 'So:[TOOL_CALLS]save_note[ARGS]{"text": "é"}'),
        (
            "harmony",
            "<|channel|>commentary<|message|>So:<|end|><|start|>assistant"
            '<|channel|>commentary to=functions.save_note <|constrain|>json<|message|>{"text": "é"}',
        ),
    ],
)
def test_writes_a_preamble_and_its_call(tmp_path, dialect, text):
    (case,) = make_cases(tmp_path, a=one_turn(ASK, "So:", note("é")))
    assert spoken(case, 0, load_dialect(dialect)) == text


@pytest.mark.parametrize(
    ("spec", "unable", "reason", "able"),
    [
        (one_turn(ASK, THOUGHT, "Yes."), "hermes", "no reasoning", "glm"),
        (one_turn(ASK, "Yes.") | {"dialects": ["glm"]}, "hermes", "only for glm", "glm"),
        (one_turn(ASK, {"raw": {"glm": ["a"]}}, expect={"reply": []}), "kimi", "raw script", "glm"),
        (one_turn(ASK, note("é", escape="ascii", cut={"inside": "\\u", "after": 1})), "glm", "cuts", "kimi"),
        (one_turn(ASK, note("a"), note("b")), "harmony", "one call a turn", "mistral"),
        (one_turn(ASK, "So:", note("a")), "llama3", "no text beside a call", "harmony"),
        (one_turn(ASK, note("a</arg_value>")), "glm", "its own marker", "qwen-xml"),
    ],
)
def test_leaves_out_what_a_dialect_cannot_say(tmp_path, spec, unable, reason, able):
    (case,) = make_cases(tmp_path, a=spec)
    assert reason in left_out(case, load_dialect(unable), reasoning=True)
    assert left_out(case, load_dialect(able), reasoning=True) is None


def test_a_template_without_a_think_block_has_no_reasoning(tmp_path):
    (case,) = make_cases(tmp_path, a=one_turn(ASK, THOUGHT, "Yes."))
    dialect = load_dialect("qwen-xml")
    (tmp_path / "t.jinja").write_text(dialect.template.read_text().replace("<think>", ""))
    assert analyse_template(load_dialect("qwen-xml", tmp_path / "t.jinja")).thinking is Thinking.NEVER
    assert left_out(case, load_dialect("qwen-xml"), reasoning=False) == "this template has no reasoning"


@pytest.mark.parametrize(
    ("first", "second", "problem"),
    [
        (one_turn(ASK, "Yes."), one_turn(ASK, "No."), "has another script"),
        (
            one_turn("Apples first. Pears later.", "A.", cue="Apples first"),
            one_turn("Apples first. Pears later.", "P.", cue="Pears later"),
            "cannot each win",
        ),
        (one_turn(ASK, "Yes.", cue="Please note"), one_turn(ASK, "No."), "hidden inside"),
        (one_turn(ASK, "Yes.", cue="Please note"), one_turn("So note it.", "No.", cue="note it."), "overlap"),
    ],
)
def test_clashing_cues_are_refused_with_both_files(tmp_path, cache, first, second, problem):
    with pytest.raises(ScriptError, match=problem) as error:
        cached_model(make_cases(tmp_path, first=first, second=second), load_dialect("hermes"))
    assert "first.yaml" in str(error.value)
    assert "second.yaml" in str(error.value)
    assert [path.suffix for path in cache.iterdir() if path.suffix != ".lock"] == []


def test_cases_with_one_script_may_share_a_cue(tmp_path):
    later = {"turns": [says("Good morning.", "Hello."), says(ASK, "Yes.")]}
    assert cached_model(
        make_cases(tmp_path, a=one_turn(ASK, "Yes."), b=later), load_dialect("hermes")
    ).is_file()


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("{% if %}", "t.jinja:1: not a Jinja template"),
        ("{{ raise_exception('No tools.') }}", "No tools."),
        ("{{ messages.__class__.__subclasses__() }}", "unsafe"),
        ("Hello.", "not a chat template"),
        (load_dialect("glm").template.read_text(), "not a template of the hermes dialect; add --dialect glm"),
    ],
    ids=["syntax", "raises", "sandbox", "plain", "other-dialect"],
)
def test_a_bad_template_is_named(tmp_path, source, problem):
    (tmp_path / "t.jinja").write_text(source)
    with pytest.raises(InputError, match=problem):
        cached_model([], with_template(load_dialect("hermes"), tmp_path / "t.jinja"))


def test_an_unknown_dialect_lists_the_choices():
    with pytest.raises(InputError, match=r"no dialect named 'qwen'.*qwen-xml"):
        load_dialect("qwen")


def test_the_digest_follows_the_scripts_alone(tmp_path):
    def digest(spec, dialect="hermes"):
        return scripts_digest(make_cases(tmp_path, a=spec), load_dialect(dialect))

    base = one_turn(ASK, "Yes.")
    assert digest(base) == digest(base | {"purpose": "Another.", "stream": [False]})
    assert len({digest(base), digest(base, "glm"), digest(one_turn(ASK, "No."))}) == 3


def test_a_model_is_compiled_once_however_its_template_was_saved(tmp_path):
    cases = make_cases(tmp_path, a=one_turn(ASK, "Yes."))
    source = load_dialect("hermes").template.read_text()
    (tmp_path / "t.jinja").write_text(source)
    path = cached_model(cases, with_template(load_dialect("hermes"), tmp_path / "t.jinja"))
    (tmp_path / "t.jinja").write_text(source, encoding="utf-8-sig", newline="\r\n")
    path.write_bytes(b"not rebuilt")
    assert (
        cached_model(cases, with_template(load_dialect("hermes"), tmp_path / "t.jinja")).read_bytes()
        == b"not rebuilt"
    )
    (tmp_path / "t.jinja").write_text(source + "{# Another. #}")
    assert cached_model(cases, with_template(load_dialect("hermes"), tmp_path / "t.jinja")) != path


def test_old_models_are_pruned(cache):
    cache.mkdir(parents=True)
    for age in range(KEPT_MODELS + 5):
        (cache / str(age)).mkdir()
        os.utime(cache / str(age), (1000 - age, 1000 - age))
    newest = cached_model([], load_dialect("hermes"))
    assert set(cache.glob("*/")) == {newest.parent, *(cache / str(age) for age in range(KEPT_MODELS - 1))}


def test_compiles_to_the_same_bytes_in_any_process_and_needs_no_numpy_to_import(tmp_path):
    wire = {"missing": "Keep the key", "means": "Dropped."}
    make_cases(tmp_path, a=one_turn(ASK, note("a"), contrary=[{"text": "No."}], tripwire=wire))
    program = (
        "import sys, conformance.cli.commands.model as m; assert 'numpy' not in sys.modules; m.command()"
    )
    for seed in "12":
        environment = os.environ | {
            "PYTHONHASHSEED": seed,
            "CONFORMANCE_CACHE": str(tmp_path / f"cache{seed}"),
        }
        arguments = ["--cases", tmp_path, "-o", tmp_path / seed]
        subprocess.run([sys.executable, "-c", program, *arguments], env=environment, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    assert (tmp_path / "1").read_bytes().startswith(b"GGUF")


def test_a_folder_is_rewritten_only_if_it_is_ours(tmp_path):
    make_cases(tmp_path, a=one_turn(ASK, "Yes."))
    arguments = ["--cases", str(tmp_path), "--format", "hf", "-o", str(tmp_path / "model")]
    assert [CliRunner().invoke(command, arguments).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "model" / "config.json").write_text("{}")
    assert "move it, or write somewhere else" in str(CliRunner().invoke(command, arguments).exception)
    assert (tmp_path / "model" / "config.json").read_text() == "{}"
