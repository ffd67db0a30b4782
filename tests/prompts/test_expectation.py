"""What is fair where a template has no form for a request, or leaves a choice open."""

import json
from dataclasses import replace

import pytest

from conformance.core.errors import InputError
from conformance.rules.prompt_diff import compare_prompt, prompt_diff
from conformance.scripted.dialects.load import DIALECTS, derived_dialect, load_dialect
from conformance.scripted.expected_prompt import Conversation, NoRenderingError, expect_prompt
from tests.dialects.templates import FORMATS, template
from tests.prompts.conversations import CONVERSATIONS, READ, assistant, call, result, system, user
from tests.prompts.faults import FAULTS
from tests.prompts.server import prompt_of, reference_prompt


def kinds(dialect, conversation, prompt):
    return [each.kind for each in compare_prompt(expect_prompt(dialect, conversation), prompt)]


def made_up(folder, text):
    (folder / "made-up.jinja").write_text(text, encoding="utf-8")
    return derived_dialect(folder / "made-up.jinja")


@pytest.mark.parametrize("name", DIALECTS)
def test_the_reference_is_clean(name):
    dialect = load_dialect(name)
    found = {
        key: kinds(dialect, each, reference_prompt(dialect, each)) for key, each in CONVERSATIONS.items()
    }
    assert {key: each for key, each in found.items() if each} == {}


def test_a_later_system_message_may_be_a_turn_of_its_own_where_the_template_refuses_one():
    dialect, conversation = load_dialect("qwen-xml"), CONVERSATIONS["later-system"]
    messages = [each | {"role": "user"} if at == 3 else each for at, each in enumerate(conversation.messages)]
    as_the_user_s = prompt_of(dialect, replace(conversation, messages=messages))
    assert kinds(dialect, conversation, as_the_user_s) == []
    assert kinds(dialect, conversation, as_the_user_s.replace("user\nFrom", "system\nFrom")) == []
    assert kinds(dialect, conversation, as_the_user_s.replace("user\nFrom", "assistant\nFrom")) == [
        "system message shown as assistant text"
    ]


@pytest.mark.parametrize("flat", ["files__read_file", "files.read_file", "read_file"])
def test_a_namespace_may_be_flattened_in_any_usual_way(flat):
    def conversation(name, description, **extra):
        made = call(1, name, path="a.txt")
        made["function"] |= {key: value for key, value in extra.items() if key == "namespace"}
        tool = READ | {"function": READ["function"] | {"name": name, "description": description} | extra}
        return Conversation([user("Open it."), assistant("", made), result(1, "Done.")], [tool])

    dialect = load_dialect("hermes")
    sent = conversation("read_file", "Reads.", namespace="files", namespace_description="All about files.")
    for description in ("Reads.", "All about files.\n\nReads."):
        assert kinds(dialect, sent, prompt_of(dialect, conversation(flat, description))) == []


def test_arguments_may_stay_as_the_client_spelt_them_only_where_the_template_takes_text():
    made = call(1, "read_file")
    made["function"]["arguments"] = '{"path":  "a.txt"}'
    conversation = Conversation([user("Open it."), assistant("", made), result(1, "Done.")], [READ])
    for name, wanted in (("kimi", []), ("hermes", ["spacing in an earlier call"])):
        prompt = plainest(name, conversation).replace('"path": "a.txt"', '"path":  "a.txt"')
        assert kinds(load_dialect(name), conversation, prompt) == wanted


def plainest(name, conversation):
    expectation = expect_prompt(load_dialect(name), conversation)
    return expectation.text_of(expectation.renderings[0])


def test_a_result_with_the_id_of_another_call_is_found():
    dialect, conversation = load_dialect("kimi"), CONVERSATIONS["parallel-results"]
    dialect = dialect.model_copy(
        update={"template_source": dialect.template_source.replace("{{ seen.calls }}", "{{ call.id }}")}
    )
    prompt = prompt_of(dialect, conversation)
    swapped = (
        prompt.replace("of call00001", "of X")
        .replace("of call00002", "of call00001")
        .replace("of X", "of call00002")
    )
    assert kinds(dialect, conversation, prompt.replace("call0000", "id-")) == []
    assert kinds(dialect, conversation, swapped) == ["tool result given to another call"]
    reversed_results = replace(conversation, messages=[conversation.messages[at] for at in (0, 1, 2, 4, 3)])
    assert kinds(dialect, conversation, prompt_of(dialect, reversed_results)) == [
        "tool results in another order"
    ]


def test_text_parts_printed_as_a_list_are_one_difference():
    dialect, conversation = load_dialect("hermes"), CONVERSATIONS["text-parts"]
    listed = str(conversation.messages[3]["content"])
    prompt = prompt_of(dialect, conversation).replace("The first page\nand the second", listed)
    assert kinds(dialect, conversation, prompt) == ["text parts shown as a list"]


def test_open_variables_and_the_date_are_free(tmp_path):
    head = "Today is {{ strftime_now('%d %b %Y') }}. Effort: {{ reasoning_effort or 'medium' }}."
    head += "{{ ' Terse.' if style == 'terse' }}"
    dialect, conversation = made_up(tmp_path, head + template()), CONVERSATIONS["one-question"]
    prompt = prompt_of(dialect, conversation, reasoning_effort="low", style="terse").replace(
        "15 Jan 2026", "3 Feb 2031"
    )
    assert kinds(dialect, conversation, prompt) == []
    assert kinds(dialect, replace(conversation, variables={"reasoning_effort": "high"}), prompt) == [
        "reasoning_effort ignored"
    ]


def test_a_hidden_prompt_is_no_version_of_the_default_one(tmp_path):
    head = "{% if messages[0].role != 'system' %}<|turn|>system\nYou are Ada, made by a small firm.<|over|>{% endif %}"
    dialect, conversation = made_up(tmp_path, head + template()), CONVERSATIONS["one-question"]
    prompt = prompt_of(dialect, conversation)
    assert kinds(dialect, conversation, prompt.replace("small", "large")) == ["template wording changed"]
    assert kinds(dialect, conversation, prompt_of(dialect, FAULTS["a hidden system prompt"].planted())) == [
        "text added"
    ]


LISTED_TOOLS = (
    "{% for tool in tools %}{% set f = tool.function %}// {{ f.description }}\ntype {{ f.name }} = (\n"
    "{% for key, p in f.parameters.properties.items() %}// {{ p.description }}\n"
    "{{ key }}{{ '' if key in f.parameters.required else '?' }}: {{ p.enum | join(' | ') if p.enum else p.type }},\n"
    "{% endfor %});\n{% endfor %}"
)


@pytest.mark.parametrize(
    "name",
    [
        "required dropped",
        "enums dropped",
        "tool descriptions cut",
        "top descriptions dropped",
        "a tool dropped",
    ],
)
def test_tools_in_a_syntax_of_the_template_s_own(tmp_path, name):
    dialect, fault = made_up(tmp_path, template().replace("{{ tools | tojson }}", LISTED_TOOLS)), FAULTS[name]
    (kind,) = kinds(dialect, CONVERSATIONS[fault.conversation], prompt_of(dialect, fault.planted()))
    assert kind in fault.kinds


@pytest.mark.parametrize("name", FORMATS)
def test_a_rounded_number_is_found_in_every_syntax(tmp_path, name):
    dialect, conversation = made_up(tmp_path, template(FORMATS[name][0])), CONVERSATIONS["numbers"]
    expectation, prompt = expect_prompt(dialect, conversation), prompt_of(dialect, conversation)
    assert compare_prompt(expectation, prompt) == []
    found = compare_prompt(expectation, prompt.replace("123456.78", "123457"))
    assert [each.kind for each in found] == ["number changed in an earlier call"]


def test_a_conversation_that_the_template_always_refuses_has_no_expectation(tmp_path):
    dialect = made_up(
        tmp_path, "{{ raise_exception('No Peru.') if 'Peru' in messages[0].content }}" + template()
    )
    with pytest.raises(NoRenderingError, match="No Peru"):
        expect_prompt(dialect, CONVERSATIONS["one-question"])


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (user([{"type": "image_url"}]), "all its content is text"),
        ({"role": "critic", "content": "No."}, "the role 'critic'"),
        (result(7, "Done."), "no earlier call"),
        (user("\ud83d"), "surrogate"),
        (user("a" * 500_001), "only up to 500,000"),
    ],
    ids=["image", "role", "result", "surrogate", "size"],
)
def test_what_cannot_be_compared_is_refused(message, words):
    with pytest.raises(InputError, match=words):
        expect_prompt(load_dialect("hermes"), Conversation([message]))


def test_a_long_loop_is_stored_once_and_its_one_fault_is_found():
    steps = [
        [assistant("", call(n, "read_file", path=f"{n}.txt")), result(n, "the same line\n" * 30)]
        for n in range(1, 201)
    ]
    conversation = Conversation(
        [system("Be brief."), user("Go."), *(each for step in steps for each in step)], [READ]
    )
    dialect = load_dialect("qwen-xml")
    expectation, prompt = expect_prompt(dialect, conversation), prompt_of(dialect, conversation)
    assert len(expectation.model_dump_json(exclude_defaults=True)) < 2 * len(json.dumps(prompt))
    head, name, rest = prompt.partition("150.txt")
    (found,) = compare_prompt(expectation, head + name + rest.replace("the same line\n", "", 3))
    assert found.sentence == "The prompt lacks 42 of the 419 characters of the tool result in message 302."


def test_the_whole_prompt_as_a_diff():
    dialect, conversation = load_dialect("hermes"), CONVERSATIONS["one-question"]
    expectation, prompt = expect_prompt(dialect, conversation), prompt_of(dialect, conversation)
    assert prompt_diff(expectation, prompt) == ""
    assert prompt_diff(expectation, prompt.replace("Peru", "Chile"), context=1).splitlines() == [
        "  <|im_start|>user↵",
        "- What is the capital of Peru?",
        "+ What is the capital of Chile?",
        "  <|im_end|>↵",
        "  …",
    ]
