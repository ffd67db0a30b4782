"""From a request of each API to the conversation that the template is to get."""

import pytest

from conformance.apis import api_named
from conformance.core.errors import InputError
from conformance.scripted.expected_prompt import conversation_of
from conformance.scripted.mirror_request import comparable
from conformance.scripted.served_format import keep_template, kept_template, template_digest

HELLO = {"role": "user", "content": "Hello."}
OFF, ON = {"enable_thinking": False}, {"enable_thinking": True}


def read(api, *history, template="{{ enable_thinking }}", **fields):
    body = {"model": "m", api_named(api).history_field: [HELLO, *history], **fields}
    return conversation_of(api_named(api), comparable(body), template)


def outline(conversation):
    def texts(parts):
        return "+".join(part["text"] for part in parts)

    return [
        (
            each["role"],
            texts(each.get("reasoning_content", ())),
            texts(each["content"]),
            len(each.get("tool_calls", ())),
        )
        for each in conversation.messages[1:]
    ]


def test_the_items_of_one_turn_become_one_message():
    thought = {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "Hm."}]}
    said = {"role": "assistant", "content": "Wait."}
    call = {"type": "function_call", "call_id": "a", "name": "f", "arguments": "{}"}
    output = {"type": "function_call_output", "call_id": "a", "output": "Done."}
    assert outline(read("responses", said, thought, said, call, call, output)) == [
        ("assistant", "", "Wait.", 0),
        ("assistant", "Hm.", "Wait.", 2),
        ("tool", "", "Done.", 0),
    ]


def test_text_after_a_result_is_a_message_of_its_own():
    call = {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "f", "input": {}}]}
    blocks = [
        {"type": "tool_result", "tool_use_id": "a", "content": "Done."},
        {"type": "text", "text": "Go on."},
    ]
    assert outline(read("messages", call, {"role": "user", "content": blocks}))[1:] == [
        ("tool", "", "Done.", 0),
        ("user", "", "Go on.", 0),
    ]


@pytest.mark.parametrize(
    ("api", "fields", "variables", "extension"),
    [
        ("chat", {}, {}, None),
        ("chat", {"reasoning_effort": "none"}, OFF, None),
        ("chat", {"reasoning_effort": "xhigh"}, {}, None),
        ("responses", {"reasoning": {"effort": "low"}}, {"reasoning_effort": "low"}, None),
        ("messages", {"thinking": {"type": "disabled"}}, OFF, None),
        ("messages", {"output_config": {"effort": "low"}}, {}, None),
        ("chat", {"thinking": {"type": "enabled"}}, ON, "thinking"),
        ("chat", {"think": False}, OFF, "think"),
        ("chat", {"reasoning_effort": "none", "chat_template_kwargs": OFF}, OFF, None),
        ("chat", {"reasoning_effort": "none", "chat_template_kwargs": ON}, ON, "chat_template_kwargs"),
    ],
)
def test_only_a_specified_field_binds_the_server(api, fields, variables, extension):
    conversation = read(api, **fields)
    assert (conversation.variables, conversation.extensions.get("enable_thinking")) == (variables, extension)


def test_the_switch_has_the_templates_name():
    conversation = read("chat", template="{% if thinking is defined %}", reasoning_effort="none")
    assert conversation.variables == {"thinking": False}


@pytest.mark.parametrize(
    ("history", "fields", "why"),
    [
        ([{"role": "assistant", "content": "Once upon"}], {}, "ends with the assistant"),
        ([], {"previous_response_id": "resp_1"}, "previous_response_id"),
        ([{"type": "item_reference", "id": "msg_1"}], {}, "not text"),
    ],
)
def test_a_request_that_does_not_decide_its_prompt_is_refused(history, fields, why):
    with pytest.raises(InputError, match=why):
        read("responses", *history, **fields)


def test_a_kept_template_is_found_by_its_digest_alone():
    source = "{{ messages }}\r\n"
    keep_template(source)
    assert kept_template(template_digest(source)) == source
    assert kept_template(f"../templates/{template_digest(source)}") == ""
