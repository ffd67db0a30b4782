"""What is learnt by sending a failed request again: a smaller request, and the token that a grammar forbade."""

import json

import pytest

from conformance.apis import decode_exchange
from conformance.core.records.exchange import Exchange
from conformance.engine.departure import find_departure
from conformance.engine.provocation import find_provocation
from conformance.engine.smallest import smallest_exchange
from tests.faults.writer import Call
from tests.rules.build import CHAT, RESPONSES, WANTS_READ, calls, record, says, step

LONG = "Follow the house style in all that you write. " * 5
TOOLS = [
    {"type": "function", "function": {"name": name, "description": LONG}} for name in ("ls", "read", "rm")
]
SYSTEM, QUESTION = {"role": "system", "content": LONG}, {"role": "user", "content": f"Read a.txt. {LONG}"}


def answered(request, status=200, body=b""):
    return Exchange(request=request, status=status, headers={"content-type": "application/json"}, body=body)


def refuses_a_second_system_message(request):
    roles = [each["role"] for each in json.loads(request.body).get("messages", [])]
    if "system" in roles[1:]:
        return answered(request, 400, b'{"error": {"message": "system message %d is late"}}' % len(roles))
    return answered(request, body=says(CHAT, stream=False).body)


def smallest_of(failed, send):
    found = smallest_exchange(record(failed), failed, send)
    return found and json.loads(found.request.body)


def test_a_refused_request_keeps_only_what_provokes_it_and_a_question():
    wants = {"provoked_by": "a later system message"}
    sent = step(
        says(CHAT, stream=False), wants, messages=[SYSTEM, SYSTEM, SYSTEM, QUESTION], tools=TOOLS, seed=1
    )
    failed = sent.model_copy(update={"exchange": refuses_a_second_system_message(sent.exchange.request)})
    body = smallest_of(failed, refuses_a_second_system_message)
    assert body.keys() == {"model", "messages"}
    assert [each["role"] for each in body["messages"]] == ["system", "system", "user"]
    assert LONG not in json.dumps(body)


def test_a_wrong_answer_keeps_its_tool_its_question_and_the_phrase_that_was_lost():
    wants = WANTS_READ | {"lost_phrases": {"Tripped.": ["password"]}}
    secret = {"role": "developer", "content": f"{LONG} The password is oak."}
    failed = step(says(CHAT, stream=False), wants, messages=[SYSTEM, secret, QUESTION], tools=TOOLS)
    body = smallest_of(failed, lambda request: answered(request, body=failed.exchange.body))
    assert [each["function"]["name"] for each in body["tools"]] == ["read"]
    assert body["messages"] == [SYSTEM | {"content": "Be brief."}, secret, QUESTION]


def test_a_failure_on_the_models_call_keeps_the_tool_that_is_called():
    sent = step(
        says(CHAT, stream=False),
        WANTS_READ | {"provoked_by": "the model's call"},
        messages=[QUESTION],
        tools=TOOLS,
    )

    def fails(request):
        return answered(request, 500, b'{"error": {"message": "bad call"}}')

    body = smallest_of(sent.model_copy(update={"exchange": fails(sent.exchange.request)}), fails)
    assert [each["function"]["name"] for each in body["tools"]] == ["read"]


def test_an_invalid_request_is_not_made_valid():
    failed = step(says(CHAT, stream=False), {"answer": "refused"}, messages=[SYSTEM, QUESTION], tools=TOOLS)
    assert smallest_of(failed, lambda request: answered(request, body=failed.exchange.body)) is None


@pytest.mark.parametrize("types", [("namespace", "web_search"), ("web_search", "namespace")])
def test_of_two_features_that_get_the_same_error_the_key_names_the_one_in_the_error(types):
    tools = [{"type": each, "name": "team", "tools": []} for each in types]
    sent = step(says(RESPONSES, stream=False), input="Hello.", tools=tools)

    def send(body):
        request = sent.exchange.request.model_copy(update={"body": json.dumps(body)})
        if not body.get("tools"):
            return decode_exchange(answered(request, body=sent.exchange.body))
        error = {"error": {"message": f'tool type "{body["tools"][0]["type"]}" is not supported'}}
        return decode_exchange(answered(request, 400, json.dumps(error).encode()))

    failed = sent.model_copy(update={"exchange": send(json.loads(sent.exchange.request.body)).exchange})
    assert find_provocation("a/b", failed, True, send) == f"a tool of type `{types[0]}`"


def departure_with(pairs, path="b", script=""):
    """The server wrote each pair's first token where the model's likeliest was the second."""
    wrong = step(calls(RESPONSES, Call("read", '{"path": "b"}')), WANTS_READ, input="Read a.txt.")
    again = json.loads(calls(CHAT, Call("read", json.dumps({"path": path})), stream=False).body)
    tokens = [
        {"token": one, "top_logprobs": [{"token": two, "logprob": chance}]} for one, two, chance in pairs
    ]
    again["choices"][0]["logprobs"] = {"content": tokens}
    return find_departure(
        wrong.exchange, script, lambda request: answered(request, body=json.dumps(again).encode())
    )


def test_a_grammar_is_seen_where_the_server_passes_over_a_token_that_is_certain():
    found = departure_with([("path", "path", 0), ("=", "=", 0), ("b", "a", 0), ("x", "y", 0)])
    assert (found.after, found.wanted, found.taken) == ("path=", "a", "b")


def test_no_grammar_is_seen_on_the_script_by_chance_or_in_another_reply():
    assert departure_with([("b", "b", 0)]) is None
    assert departure_with([("b", "a", -0.7)]) is None
    assert departure_with([("b", "a", 0)], path="c") is None


def test_white_space_that_a_grammar_skips_is_not_taken_for_the_cause():
    pairs = [("{", "\n\n", 0), ("}", "3", 0)]
    assert departure_with(pairs, script="\n\n{3}").wanted == "3"
    assert departure_with(pairs, script="\n\n<call>").wanted == "\n\n"
