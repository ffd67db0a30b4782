"""Dialects from templates alone."""

import json
import tomllib

import gguf
import jsonschema
import pytest

from conformance.catalog.load import load_catalog
from conformance.core.errors import InputError
from conformance.core.paths import SCHEMAS
from conformance.core.records.script import Call, Reasoning, Text
from conformance.scripted.dialects import renderer
from conformance.scripted.dialects.check import mismatches
from conformance.scripted.dialects.dialect import Format
from conformance.scripted.dialects.file import dialect_toml
from conformance.scripted.dialects.load import DIALECTS, derived_dialect, load_dialect
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.probes import Probes
from conformance.scripted.dialects.source import read_source
from conformance.scripted.dialects.template import analyse_template
from conformance.scripted.dialects.writing import write
from conformance.scripted.expressible import left_out
from conformance.scripted.program import compile_program
from conformance.scripted.unseen import unseen_cases
from tests.dialects.templates import ARGUMENTS, FORMATS, JSON_CALL, saved, template
from tests.scripted.helpers import make_cases, note, one_turn

THOUGHT = "{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}"


def written(dialect, *parts):
    return joined(write(parts, dialect, analyse_template(dialect).thinking)).decode()


def format_of(dialect):
    return dialect.model_dump(include={*Format.model_fields, "other_tokens"})


@pytest.mark.parametrize("name", FORMATS)
def test_a_call_is_written_as_the_model_would_and_the_file_says_the_same(tmp_path, name):
    snippet, text = FORMATS[name]
    dialect = derived_dialect(saved(tmp_path, snippet))
    assert written(dialect, Call(call="plan", arguments=ARGUMENTS)) == f"{text}<|over|>"
    assert (dialect.calls.parallel, dialect.calls.with_text, dialect.calls.cannot_write) == (True, True, [])
    (tmp_path / "d.toml").write_text(dialect_toml(dialect), encoding="utf-8-sig", newline="\r\n")
    jsonschema.validate(
        tomllib.loads(dialect_toml(dialect)), json.loads((SCHEMAS / "dialect.schema.json").read_text())
    )
    assert format_of(load_dialect(str(tmp_path / "d.toml"))) == format_of(dialect)


@pytest.mark.parametrize(
    ("thought", "opens", "reasoned", "plain"),
    [
        (THOUGHT, "", "<think>Hm.</think>Yes.", "Yes."),
        ("<think>{{ message.thinking }}</think>", "", "<think>Hm.</think>Yes.", "Yes."),
        (THOUGHT, "<think>", "Hm.</think>Yes.", "</think>Yes."),
        ("{# </think> is dropped #}", "<think>", "Hm.</think>Yes.", "</think>Yes."),
        ("<think>{{ message.reasoning_content }}</think>", "<think></think>", None, "Yes."),
    ],
    ids=["optional", "empty in the history", "opened", "only in the prompt", "closed by the prompt"],
)
def test_think_blocks_follow_the_prompt_and_not_the_history(tmp_path, thought, opens, reasoned, plain):
    dialect = derived_dialect(saved(tmp_path, thought=thought, opens=opens))
    assert written(dialect, Text(text="Yes.")) == f"{plain}<|over|>"
    if reasoned:
        assert written(dialect, Reasoning(reasoning="Hm."), Text(text="Yes.")) == f"{reasoned}<|over|>"
    else:
        assert dialect.reasoning is None


def test_what_the_template_cannot_say_is_left_out_with_the_reason(tmp_path):
    snippet = (
        "{% if loop.first %}"
        + FORMATS["typed tags"][0].replace("'<' + v if", "'<' + v | trim if")
        + "{% endif %}"
    )
    dialect = derived_dialect(saved(tmp_path, snippet))
    turns = {"a": [note("x")], "b": [note(" x")], "c": [note("x"), note("y")]}
    cases = make_cases(
        tmp_path, **{name: one_turn(f"Save the note {name}.", *parts) for name, parts in turns.items()}
    )
    assert [left_out(case, dialect, reasoning=False) for case in cases] == [
        None,
        "made-up is not known to write white space round a string as its template does",
        "made-up has one call a turn",
    ]


@pytest.mark.parametrize("name", DIALECTS)
def test_a_built_in_dialect_writes_what_its_template_renders_and_is_derived_from_it(name):
    dialect = load_dialect(name)
    with renderer.open_renderer(
        dialect.template, dialect.template_source, dialect.begin, dialect.end
    ) as opened:
        assert list(mismatches(dialect, Probes(opened))) == []
    derived = derived_dialect(dialect.template)
    assert (derived.name, derived.calls.with_text) == (name, dialect.calls.with_text)


@pytest.mark.parametrize(
    ("wording", "call"),
    [
        (
            "<|im_start|>List of tools: ",
            '<|tool_call_start|>[plan(city="Bern", sure=True)]<|tool_call_end|><|im_end|>',
        ),
        (
            "<|start_of_role|><|tool_call|>",
            '<|tool_call|>[{"name": "plan", "arguments": {"city": "Bern", "sure": true}}]<|end_of_text|>',
        ),
    ],
    ids=["lfm2", "granite-3"],
)
def test_a_known_template_that_cannot_show_a_call_has_its_stated_format(tmp_path, wording, call):
    (tmp_path / "t.jinja").write_text(wording + template(""), encoding="utf-8")
    dialect = derived_dialect(tmp_path / "t.jinja")
    assert written(dialect, Call(call="plan", arguments={"city": "Bern", "sure": True})) == call
    history = [
        {"user": "Save it."},
        {"assistant": [note("a lost argument")]},
        {"results": ["Saved for good."]},
    ]
    cases = make_cases(
        tmp_path,
        call=one_turn(
            "Was it saved?", "Yes.", history=history, tripwire={"missing": "a lost argument", "means": "lost"}
        ),
        result=one_turn(
            "Is it kept?", "Yes.", history=history, tripwire={"missing": "Saved for good.", "means": "lost"}
        ),
    )
    assert unseen_cases(cases, dialect) == ["call"]


def test_the_template_is_not_blamed_for_a_phrase_that_the_case_never_sends(tmp_path):
    wire = {"missing": "the server's own house rules", "means": "lost"}
    case, *_ = make_cases(tmp_path, rules=one_turn("Are there rules?", "Yes.", tripwire=wire))
    assert left_out(case, load_dialect("hermes"), reasoning=True) is None


def test_a_case_is_left_out_only_for_what_the_template_itself_drops():
    cases = {case.name: case for case in load_catalog()}
    assert "leaves out" in left_out(cases["input/schema-definitions"], load_dialect("gemma4"), reasoning=True)
    # Real clients' prompts, filler and raw fields are in no message of their cases.
    assert unseen_cases(list(cases.values()), load_dialect("qwen-xml")) == []


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("$name<|with|>", "$name <|with|>", r"for a call, the dialect writes .*nna <\|with\|>.* renders"),
        ("$name<|with|>", "<|with|>", r"calls.call: needs \$name"),
        ('name = "made-up"', 'name = "hermes"', "does not write calls as the built-in hermes"),
        ('end = "<|over|>"', 'end = "<|done|>"', "has to be among"),
        ("[calls]", "[calls]\nparalel = false", "calls.paralel: unknown field"),
        ("[calls]", "[calls", "not valid TOML"),
    ],
)
def test_an_edited_file_is_checked(tmp_path, old, new, problem):
    (tmp_path / "d.toml").write_text(dialect_toml(derived_dialect(saved(tmp_path))).replace(old, new))
    with pytest.raises(InputError, match=problem):
        load_dialect(str(tmp_path / "d.toml"))


def test_a_template_is_not_taken_for_a_dialect_that_only_shares_a_marker(tmp_path):
    path = saved(tmp_path, "<tool_call>{{ call.name }} {{ call.arguments | tojson }}</tool_call>")
    with pytest.raises(InputError, match=r"not a template of the hermes dialect.*Leave --dialect out"):
        load_dialect("hermes", path)
    assert derived_dialect(path).name == "made-up"


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (template(""), "shows no tool calls"),
        (
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
            "more than 1 seconds",
        ),
        ("{% set n = 10 ** 10 %}{{ 'a' * n }}", "of memory"),
        ("{% for a in range(99999) %}{{ 'a' * 100 }}{% endfor %}", "writes more than"),
        ("{{ lipsum.__globals__['os'].system('true') }}", "unsafe"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "recursion"),
        ("{% include '/etc/passwd' %}", "no loader"),
    ],
    ids=["no calls", "time", "memory", "size", "escape", "recursion", "include"],
)
def test_a_template_that_cannot_be_used_says_why(tmp_path, monkeypatch, source, problem):
    monkeypatch.setattr(renderer, "MAX_SECONDS", 1 if "seconds" in problem else 30)
    (tmp_path / "t.jinja").write_text(source)
    with pytest.raises(InputError, match=problem):
        derived_dialect(tmp_path / "t.jinja")


TOKENS = {
    "§bos§": True,
    "<|over|>": True,
    "<|turn|>": True,
    "§use§": True,
    "<|used|>": False,
    "<|fill|>": True,
}
ODD_MARKER = template(JSON_CALL.replace("<|use|>", "§use§"))


def as_gguf(folder):
    writer = gguf.GGUFWriter(folder / "real.gguf", "llama")
    writer.add_token_list(["a", *TOKENS])
    writer.add_token_types([1, *(3 if hidden else 4 for hidden in TOKENS.values())])
    writer.add_bos_token_id(1)
    writer.add_eos_token_id(2)
    writer.add_chat_template(
        [{"name": "default", "template": template("")}, {"name": "tool_use", "template": ODD_MARKER}]
    )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    with (folder / "real.gguf").open("ab") as file:
        file.truncate(50 * 1024**3)
    return folder / "real.gguf"


def as_folder(folder):
    added = {
        str(n): {"content": token, "special": hidden} for n, (token, hidden) in enumerate(TOKENS.items())
    }
    config = {"added_tokens_decoder": added, "bos_token": {"content": "§bos§"}, "eos_token": "<|over|>"}
    (folder / "tokenizer_config.json").write_text(json.dumps(config | {"chat_template": ODD_MARKER}))
    return folder


@pytest.mark.parametrize("save", [as_gguf, as_folder])
def test_a_tokenizers_special_tokens_are_ours_too(tmp_path, save):
    dialect = derived_dialect(save(tmp_path))
    kinds = compile_program([], dialect).vocabulary.kinds
    assert {token: kinds[token].name == "CONTROL" for token in TOKENS} == TOKENS
    assert (dialect.begin, dialect.end, "<|with|>" in dialect.special) == ("§bos§", "<|over|>", False)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"GGUF\x03\0\0\0", "cut short"),
        (b"version https://git-lfs", "LFS"),
        (b"GGUF\x03" + bytes(19), "no chat template"),
    ],
)
def test_a_bad_gguf_says_why(tmp_path, data, problem):
    (tmp_path / "m.gguf").write_bytes(data)
    with pytest.raises(InputError, match=problem):
        derived_dialect(tmp_path / "m.gguf")


@pytest.mark.parametrize("ending", ["", "\n\n\n", "\n  \n"])
def test_white_space_after_the_last_tag_changes_nothing(tmp_path, ending):
    text = load_dialect("glm").template.read_text()
    (tmp_path / "t.jinja").write_text(text.rstrip() + ending)
    assert read_source(tmp_path / "t.jinja").text == text
