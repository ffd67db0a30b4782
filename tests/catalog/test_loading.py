import json

import jsonschema
import pytest

from conformance.apis.common.turn import Turn
from conformance.catalog.conversation import OUTPUT_CAP, Conversation
from conformance.catalog.load import catalog_digest, load_catalog
from conformance.core.errors import InputError
from conformance.core.paths import CASES, SCHEMAS
from conformance.core.records.terms import Mode
from conformance.core.yamlfile import load_yaml

CASE = """\
purpose: A note is saved.
tools: [save_note]
turns:
  - user: Save this note for me.
    model:
      - call: save_note
        arguments:
          text: VALUE
"""


def load(folder, text, name="mine/note.yaml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_catalog([folder])


def test_a_case_expands_over_apis_streaming_and_parameters(tmp_path):
    text = "parameters:\n  n: [1, 2]\n  v: {home: {path: '${HOME}'}}\n" + CASE.replace(
        "VALUE", "${v.path}/${n}"
    )
    cases = load(tmp_path, text)
    assert len(cases) == 8
    assert cases[0].id == "mine/note[chat-stream-1-home]"
    assert cases[-1].spec.turns[0].model[0].arguments == {"text": "${HOME}/2"}


@pytest.mark.parametrize("value", ["no", "On", "y", "2026-01-02", "12:30", "1.2.3"])
def test_yaml_traps_stay_text(tmp_path, value):
    assert load(tmp_path, CASE.replace("VALUE", value))[0].spec.turns[0].model[0].arguments == {"text": value}


@pytest.mark.parametrize("value", ["1e5", "02134", "1.10", "0x1F", "1_000", "+1", ".5", ".inf", "~"])
def test_ambiguous_values_are_refused(tmp_path, value):
    with pytest.raises(
        InputError, match=r"note.yaml:8: turns\[0\].model\[0\].arguments.text: .* is ambiguous"
    ):
        load(tmp_path, CASE.replace("VALUE", value))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CASE + "purpose: Again.\n", "note.yaml:9: purpose: this key appears twice"),
        (CASE.replace("purpose", "porpoise"), "note.yaml:1: porpoise: unknown field"),
        (CASE.replace("purpose: A note is saved.\n", ""), "note.yaml:1: purpose: Field required"),
        (CASE.replace("arguments", "args"), r"note.yaml:7: turns\[0\].model\[0\].args: unknown field"),
        (CASE + "alone: yes\n", "note.yaml:9: alone: .*boolean"),
        (CASE + "apis: [chat, grpc]\n", r"note.yaml:9: apis\[1\]: .*'chat' or 'responses'"),
        (CASE.replace("[save_note]", "[nope]"), r"note.yaml:2: tools\[0\]: no tool named nope"),
        (CASE.replace("call: save_note", "call: nope"), "note.yaml:6: .*nope is not among the tools"),
        (CASE.replace("VALUE", "5"), "note.yaml:6: .*the arguments break the tool's schema"),
        (CASE + "  - user: And now something else.\n    model: []\n", "note.yaml:9: .*one result for each"),
        (CASE.replace("  - user", "\t- user"), r"note.yaml:4: not valid YAML: .*\\t- user"),
        (CASE.replace("VALUE", "!!python/name:os.system"), "note.yaml:8: YAML tags"),
        (CASE.replace("VALUE", "[" * 100 + "]" * 100), "note.yaml:8: nested deeper"),
        (CASE.replace("VALUE", "[" * 100_000), "note.yaml:8: .*nest"),
        (CASE.replace("VALUE", "&a [*a]"), "aliases expand"),
        (CASE.replace("VALUE", "é").encode("latin-1"), "note.yaml:8: not UTF-8"),
        ("# nothing\n", "note.yaml:1: the file is empty"),
        ("- a\n", "note.yaml:1: the file: "),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_its_line_and_field(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


def test_an_alias_bomb_is_refused(tmp_path):
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12))
    with pytest.raises(InputError, match="aliases expand past"):
        load(tmp_path, "a0: &a0 x\n" + levels)


def test_files_read_the_same_however_they_were_saved(tmp_path):
    text = CASE.replace("VALUE", "|\n            two\n            lines")
    windows = b"\xef\xbb\xbf\r\n" + text.replace("\n", "\r\n").encode() + b"\r\n"
    saved = load(tmp_path / "b", windows, "mine/note.YML")
    assert catalog_digest(saved) == catalog_digest(load(tmp_path / "a", text))
    assert catalog_digest(saved) != catalog_digest(load(tmp_path / "c", CASE))


def test_two_files_cannot_share_a_name(tmp_path):
    load(tmp_path, CASE)
    with pytest.raises(InputError, match="defined twice"):
        load(tmp_path, CASE, "mine/note.yml")


@pytest.fixture(scope="module")
def shipped():
    return load_catalog()


def test_shipped_cases_fit_the_shipped_schema(shipped):
    validator = jsonschema.Draft202012Validator(json.loads((SCHEMAS / "case.schema.json").read_text()))
    documents = [load_yaml(path).data for path in {case.path for case in shipped}]
    assert len(documents) >= 150
    assert [
        error.message
        for data in documents
        if "parameters" not in data and "${client." not in json.dumps(data)
        for error in validator.iter_errors(data)
    ] == []


def test_every_request_to_a_real_model_caps_its_output(shipped):
    for case in shipped:
        conversation = Conversation(case, "m", mode=Mode.ANY_MODEL)
        for index in range(len(case.spec.turns)):
            if case.settings(index).body is None and not case.spec.driver:
                body = json.loads(conversation.request(index).body)
                if any(turn.after for turn in case.spec.turns):
                    conversation.append_reply(Turn())
                caps = [body.get(key) for key in ("max_tokens", "max_completion_tokens", "max_output_tokens")]
                assert any(cap is not None for cap in caps), case.id
                # The Messages API demands a limit above the thinking budget.
                most = OUTPUT_CAP + body.get("thinking", {}).get("budget_tokens", 0)
                assert all(cap <= most for cap in caps if isinstance(cap, int)), case.id


@pytest.mark.parametrize(
    ("line", "apis"),
    [
        ("", {"chat", "responses"}),
        ("not_on: {responses: it has no notes}", {"chat"}),
        ("apis: [messages]", {"messages"}),
    ],
)
def test_a_users_case_keeps_the_default_of_format_1(tmp_path, line, apis):
    assert {case.api for case in load(tmp_path, CASE + line)} == apis


def test_a_case_cannot_be_left_with_no_api(tmp_path):
    with pytest.raises(InputError, match="leaves no API"):
        load(tmp_path, CASE + "not_on: {chat: no notes, responses: no notes}")


@pytest.mark.parametrize("given", [CASES / "basics", CASES / "basics/text-answer.yaml"])
def test_a_shipped_case_runs_on_every_api_however_it_is_named(given):
    apis = {case.api for case in load_catalog([given]) if case.name == "text-answer"}
    assert apis == {"chat", "responses", "messages"}


def test_the_digest_ignores_how_a_case_is_described(tmp_path):
    reworded = CASE.replace("A note is saved.", "It saves a note.") + "sources: [owner/repo#1]"
    assert catalog_digest(load(tmp_path / "a", CASE)) == catalog_digest(load(tmp_path / "b", reworded))
    assert catalog_digest(load(tmp_path / "a", CASE)) != catalog_digest(
        load(tmp_path / "c", CASE + "apis: [chat]")
    )
