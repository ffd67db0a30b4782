"""The shipped prompt cases, on the reference behind a proxy that corrupts each request."""

import json
import re
from dataclasses import replace

import pytest

from conformance.catalog.load import build_cases
from conformance.core.records.recording import CaseRecording
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.engine.executor import CaseExecutor
from conformance.rules.judge.verdict import judge
from tests.faults.bench import told
from tests.faults.corruptions import APIS, CORRUPTIONS, drop_reasoning, drop_role, rewrite
from tests.faults.fault import Visit, on_answer
from tests.faults.planted.prompts import skip_namespaces

QUICK = {
    ("two results swapped", "chat"),
    ("a hidden system prompt", "messages"),
    ("required dropped", "responses"),
    ("tools respelt in Codex's loop", "responses"),
}
DEVELOPER = "prompt/developer[chat-plain]"


def before_the_server(edit):
    def behaviour(visit):
        edit(visit)
        return visit.forward()

    return behaviour


def keys(result):
    return {finding.key for finding in result.findings}


def run_own(bench, api, turn, behaviour=Visit.forward, **more):
    (case,) = build_cases(
        "own", {"purpose": "Own.", "apis": [api], "turns": [turn | {"mirror": True}], **more}
    )
    bench.proxy.plant(behaviour)
    return CaseExecutor(bench.contexts[Mode.SCRIPTED]).execute(case).result


@pytest.mark.parametrize(
    ("name", "api"),
    [
        pytest.param(name, api, marks=() if (name, api) in QUICK else pytest.mark.slow)
        for name, corruption in CORRUPTIONS.items()
        for api in corruption.apis
    ],
)
def test_the_corruption_is_named(request, name, api):
    corruption = CORRUPTIONS[name]
    # Qwen3.5's template trims each result itself.
    bench = request.getfixturevalue("hermes_bench" if name == "results trimmed" else "bench")
    (case,) = (each for each in bench.cases if each.startswith(f"prompt/{corruption.case}[{api}-"))
    result = bench.run(case, before_the_server(corruption.edit))
    assert result.outcome in (Outcome.FAIL, Outcome.WARN), told(result)
    # Every keyword that is dropped has one key, and the finding's form names it.
    is_a_keyword = re.fullmatch("schema keyword .* dropped", corruption.kind)
    key = f"prompt: {'schema keyword dropped' if is_a_keyword else corruption.kind}"
    assert key in keys(result), told(result)
    assert {finding.key for finding in result.musts} <= {key}, told(result)
    assert not is_a_keyword or {finding.form for finding in result.musts} == {corruption.kind}, told(result)


@pytest.mark.parametrize(
    ("edit", "ids"),
    [
        (
            skip_namespaces,
            "prompt/namespace[responses-plain] codex/namespace-offered[responses-stream] "
            "input/namespace-is-counted[responses-plain]",
        ),
        (drop_role("developer"), "prompt/developer[responses-plain] codex/answer[responses-stream-0.177]"),
        (drop_reasoning, "prompt/reasoning[chat-plain] input/reasoning-in-a-loop[chat-stream]"),
    ],
)
def test_one_loss_has_one_key_whichever_rule_sees_it(bench, edit, ids):
    results = [bench.run(case, before_the_server(edit)) for case in ids.split()]
    assert [len(result.musts) for result in results] == [1] * len(results)
    assert len({result.musts[0].key for result in results}) == 1


def test_a_tripwire_names_its_phrase(bench):
    result = bench.run("input/system-prompt[chat-stream]", before_the_server(drop_role("system")))
    assert "The wifi password is marzipan" in result.musts[0].message


def test_a_saved_exchange_gets_the_same_verdict(bench):
    finished = bench.execute(DEVELOPER, before_the_server(drop_role("developer")))
    saved = CaseRecording.model_validate_json(finished.recording.model_dump_json())
    assert judge(saved).findings == finished.result.findings != []


def test_the_loss_of_the_message_with_the_cue_is_seen(bench):
    result = bench.run(DEVELOPER, before_the_server(rewrite("user", lambda text: "")))
    assert keys(result) == {"prompt: user message lost"}, told(result)


def miscounted(reply):
    answer = json.loads(reply.body)
    usage = {"prompt_tokens": 3, "completion_tokens": 5, "total_tokens": 8}
    return replace(reply, body=json.dumps(answer | {"usage": usage}).encode())


def fails_on_the_mirror(visit):
    failure = b'{"error": {"message": "cannot parse", "type": "server_error"}}'
    reply = visit.forward()
    return replace(reply, status=500, body=failure) if b"Prompt1" in reply.body else reply


@pytest.mark.parametrize(
    "behaviour",
    [on_answer(lambda reply: reply.replacing(b" -0a", b"")), on_answer(miscounted), fails_on_the_mirror],
)
def test_a_reply_that_shows_no_prompt_accuses_nobody(bench, behaviour):
    result = bench.run(DEVELOPER, behaviour)
    assert (result.outcome, result.findings) == (Outcome.INCONCLUSIVE, []), told(result)


def test_nothing_is_sent_to_another_model(bench):
    context, case = bench.contexts[Mode.ANY_MODEL], bench.cases[DEVELOPER]
    assert context.runnable([case]) == []
    finished = bench.execute(DEVELOPER, Visit.forward, Mode.ANY_MODEL)
    assert (finished.result.outcome, finished.tokens_spent) == (Outcome.INCONCLUSIVE, 0)


def test_a_switch_that_no_specification_has_is_only_a_note(bench):
    ignored = before_the_server(lambda visit: visit.request.pop("chat_template_kwargs"))
    result = bench.run("prompt/template-variables[chat-plain-off]", ignored)
    assert [(each.level, each.key) for each in result.findings] == [
        (Level.NOTE, "prompt: extension chat_template_kwargs ignored")
    ]


@pytest.mark.parametrize("api", APIS)
def test_what_would_spoil_the_mirror_is_not_sent(bench, api):
    stop = {"stop_sequences" if api == "messages" else "stop": ["=0"]}
    request = {"tool_choice": "required", "json_output": "object", "max_tokens": 5, "fields": stop}
    result = run_own(bench, api, {"user": "Say hello to all.", "request": request}, tools=["read_file"])
    assert (result.outcome, result.findings) == (Outcome.PASS, []), told(result)


def test_a_server_may_give_a_custom_tool_any_schema(bench):
    def with_another_key(visit):
        patch = {"type": "object", "properties": {"patch": {"type": "string", "description": "The text"}}}
        visit.request["tools"][0] |= {"type": "function", "parameters": patch}
        call = visit.history[1]
        call |= {"type": "function_call", "arguments": json.dumps({"patch": call.pop("input")})}

    tools = [
        {"type": "custom", "name": "apply", "description": "Applies it."},
        {"type": "hosted", "name": "web_search"},
    ]
    call = {"call": "apply", "arguments": {"input": '- "old"\n+ new'}}
    turn = {"history": [{"user": "Mend the file."}, {"assistant": [call]}, {"results": ["Done."]}]}
    for behaviour in (Visit.forward, before_the_server(with_another_key)):
        result = run_own(bench, "responses", turn, behaviour, tools=tools)
        assert (result.outcome, result.findings) == (Outcome.PASS, []), told(result)


def test_a_request_with_no_rendering_is_not_sent(bench):
    image = {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,"}}]}
    result = run_own(bench, "chat", {"history": [{"chat": [image]}]})
    assert (result.outcome, result.output_tokens) == (Outcome.INCONCLUSIVE, 0)
    assert "an image" in result.reason
