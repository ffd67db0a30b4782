"""Each fault once, in the user's own words, and steps that were seen to work."""

import itertools
import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.apis import APIS
from conformance.catalog.library import Library
from conformance.core.jsonvalues import compact, places
from conformance.core.paths import CASES
from conformance.tools.doctor.lost_input import pairs_of
from conformance.tools.doctor.rewrites import REWRITES
from conformance.tools.doctor.sender import agent_behind
from conformance.tools.doctor.translate import translated
from tests.doctor.running import diagnose, doctor
from tests.doctor.test_diagnosis import PRIVATE, exchange, refusing, request, tool, values
from tests.doctor.test_masking import BODIES, planted
from tests.support import all_apis, mock

PARTS = [{"type": "text", "text": PRIVATE}] * 2
CALL = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"}
RESULT = {"type": "function_call_output", "call_id": "c", "output": "Shipped."}
ASKED = {"role": "user", "content": "Where is it?"}


def says(role, content=PRIVATE):
    return {"role": role, "content": content}


def on_responses(is_refused, chat=True):
    def answer(api, seen):
        if is_refused(seen.body) if api == "responses" else not chat:
            return SimpleNamespace(
                status=400, body=b'{"error":{"message":"no"}}', content_type="application/json"
            )
        return all_apis.saying("Hello.")(api, seen)

    return all_apis.server(answer)


def does_not_alternate(body):
    roles = [each["role"] for each in body["messages"] if each["role"] != "system"]
    return roles[0] != "user" or any(one == other for one, other in itertools.pairwise(roles))


@pytest.mark.parametrize(
    ("body", "is_refused", "step"),
    [
        (
            {"history": [says("assistant", PARTS), says("user", PARTS)] * 3},
            lambda body: any(isinstance(each, list) for each in values(body, "content")),
            "send each text as a string",
        ),
        ({"history": exchange(1)}, lambda body: None in values(body, "content"), '`"content": ""`'),
        (
            {"history": [says("system"), says("user"), says("system")]},
            lambda body: "system" in values(body["messages"][1:], "role"),
            "into one system prompt",
        ),
        ({"max_tokens": 99}, lambda body: "max_tokens" in body, "`max_completion_tokens`"),
        ({"reasoning_effort": "xhigh"}, lambda body: "xhigh" in body.values(), "effort to `high`"),
        (
            {
                "tools": [
                    tool("a", id={"type": ["string", "null"]}),
                    tool("b", id={"type": ["number", "null"]}),
                ]
            },
            lambda body: any(isinstance(each, list) for each in values(body, "type")),
            "as an `anyOf`",
        ),
        (
            {"tools": [tool("a", id={"pattern": r"^\d[\w.]$"})]},
            lambda body: "\\" in "".join(values(body, "pattern")),
            "as ranges",
        ),
        (
            {"history": [says("user", [{"type": "file", "file": {}}, *PARTS])] * 3},
            lambda body: "file" in values(body, "type"),
            "leave out each part of type `file`",
        ),
    ],
)
def test_a_fault_in_many_places_is_one_fault_with_a_form_that_works(tmp_path, body, is_refused, step):
    status, found = diagnose(tmp_path, refusing(is_refused), request(count=1, **body))
    (fault,) = found["faults"]
    assert (status, step in fault["advice"][-1], fault["steps"][-1]["seen"]) == (1, True, "whole request"), (
        fault
    )
    assert ("at fault" in fault["cause"], "Say hello" in fault["cause"]) == (False, False)


def test_the_cause_is_the_users_own_neighbouring_messages(tmp_path):
    history = [says("assistant", "Done."), says("user", "Now this."), says("user", "And that.")]
    _, found = diagnose(tmp_path, refusing(does_not_alternate), request(count=0, history=history))
    (fault,) = found["faults"]
    assert [part["value"] for part in fault["parts"]] == history[:0:-1]
    assert '`messages[4]`, the user message "And that."' in fault["cause"]


def test_a_call_is_to_be_left_out_with_its_result(tmp_path):
    server = refusing(lambda body: "tool" in values(body, "role"))
    (fault,) = diagnose(tmp_path, server, request(count=0, history=exchange(1)))[1]["faults"]
    assert {part["path"] for part in fault["parts"]} == {"messages[2]", "messages[3]"}
    assert fault["advice"] == ["leave out `messages[2]`, `messages[3]`; the model then does not see them"]


def test_a_failure_that_a_mend_makes_is_not_reported(tmp_path):
    def handle(seen):
        if "messages" in seen.body and "refusal" in values(seen.body, "type"):
            return mock.error(400, "unknown part")
        return refusing(does_not_alternate)(seen) if "messages" in seen.body else mock.error(404, "no")

    history = [says("assistant", [{"type": "refusal", "refusal": "No."}]), says("user")]
    _, found = diagnose(tmp_path, handle, request(count=0, history=history))
    (fault,) = found["faults"]
    assert [step["seen"] for step in fault["steps"]] == ["smallest request"]
    assert (found["served_when_mended"], "hides behind" in found["not_seen"][0]) == (False, True)


def test_the_fields_that_every_answer_lacks_are_one_fault(tmp_path):
    def answer(api, seen):
        reply = all_apis.saying("Hello.")(api, seen)
        body = re.sub(rb'"(created_at|model)"', rb'"x_\1"', reply.body) if api == "responses" else reply.body
        return SimpleNamespace(status=200, body=body, content_type=reply.content_type)

    _, found = diagnose(tmp_path, all_apis.server(answer), {"model": "m", "input": [ASKED], "stream": True})
    (fault,) = found["faults"]
    assert all(f"lacks {name}" in fault["details"] for name in ("created_at", "model"))
    assert sorted(each[:16] for each in fault["advice"]) == ["switch streaming", "use the chat API"]


def test_a_refusal_of_the_limit_that_the_doctor_added_is_no_fault(tmp_path):
    def handle(seen):
        return mock.error(400, "use no max_tokens") if "max_tokens" in seen.body else mock.says(seen)

    status, found = diagnose(tmp_path, handle, request(count=1))
    assert (status, "`max_completion_tokens: 1024` was added" in found["notes"][0]) == (0, True)


@pytest.mark.parametrize("has_chat", [True, False])
def test_another_api_is_advised_only_where_it_works(tmp_path, has_chat):
    def is_refused(body):
        return any(each.get("role") == "assistant" and "type" not in each for each in body["input"])

    body = {"model": "m", "input": [ASKED, says("assistant"), CALL, RESULT]}
    _, found = diagnose(tmp_path, on_responses(is_refused, has_chat), body)
    (fault,) = found["faults"]
    assert fault["advice"] == [
        *["use the chat API (POST /chat/completions) in place of /responses"] * has_chat,
        'add `"type": "message"` to each message in `input`',
    ]


def test_a_stored_response_is_to_be_replaced_by_the_history_and_not_left_out(tmp_path):
    body = {"model": "m", "previous_response_id": "r", "input": [RESULT]}
    _, found = diagnose(tmp_path, on_responses(lambda each: "previous_response_id" in each), body)
    (fault,) = found["faults"]
    (step,) = fault["advice"]
    assert (step.startswith("send the whole history"), "at fault" in fault["cause"]) == (True, False)


def test_an_agents_user_gets_no_api_that_the_agent_lacks(tmp_path):
    names = [each.name for each in Library(CASES).shape("codex-0.144").tools]
    tools = [{"type": "function", "name": name, "parameters": {}} for name in names]
    body = {"model": "m", "tools": tools, "input": [ASKED, says("assistant"), ASKED]}
    with mock.serve(
        on_responses(lambda each: '[{"role":"assistant"' in compact(each["input"][1:]))
    ) as origin:
        _, printed = doctor(tmp_path, origin, body)
    assert "chat API" not in printed
    assert printed.index("Try: start a new conversation") < printed.index(
        "If you can change what Codex sends"
    )
    assert agent_behind(APIS["responses"], body | {"tools": tools[:2]}) is None


def test_claude_code_is_known_by_the_start_of_its_system_prompt():
    prompts = ("x-anthropic-billing-header: cc_version=9;", "Note: be brief.")
    assert [agent_behind(APIS["messages"], {"system": each}) for each in prompts] == ["claude-code", None]


@pytest.mark.parametrize(("source", "target"), list(itertools.permutations(APIS, 2)))
def test_a_translation_keeps_the_conversation(source, target):
    body = request(count=2, history=[*exchange(1, "One."), *exchange(2, "Two."), says("user", "Go on.")])
    given = translated(body, APIS["chat"], APIS[source])
    back = translated(translated(given, APIS[source], APIS[target]), APIS[target], APIS["chat"])
    assert back["messages"] == [each | {"content": each["content"] or ""} for each in body["messages"]]
    assert values(back["tools"], "parameters") == values(body["tools"], "parameters")


@given(
    st.data(),
    st.sampled_from(list(BODIES)),
    st.sampled_from([None, 7, "", "x", [], [7], {}, {"type": []}, True]),
)
@settings(derandomize=True, max_examples=60, deadline=None)
def test_no_malformed_request_raises(data, name, value):
    at = data.draw(st.sampled_from([at for at, _ in places(BODIES[name]) if at]))
    api, body = APIS[name], planted(BODIES[name], at, value)
    before = compact(body)
    pairs_of(api, body)
    for rewrite in REWRITES:
        compact(rewrite.apply(api, body))
    for other in APIS.values():
        translated(body, api, other)
    assert compact(body) == before
