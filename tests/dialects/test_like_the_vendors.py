"""A built-in template refuses, loses and reorders just what its vendor's does, in each request of the catalogue."""

import contextlib
import functools
import itertools
import json
import re

import pytest

from conformance.apis import APIS
from conformance.catalog.conversation import Conversation
from conformance.catalog.load import load_catalog
from conformance.core.errors import InputError
from conformance.core.jsonvalues import parse_object
from conformance.scripted.dialects.environment import render
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.expected_prompt.request import conversation_of
from tests.support.vendors import vendors_template

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", DIALECTS)]
# A mark shows whether its text was trimmed or quoted. A template may also print a null.
MARK = re.compile(r'\t?(?:\\t)?@\d+@(?:\\?")?\t?|None')
QUESTION = [{"role": "user", "content": "Qq?"}]
SWITCHES = [{}, {"enable_thinking": True}, {"enable_thinking": False}]


@pytest.fixture(scope="module")
def conversations():
    found = []
    for case in {(case.name, case.labels, case.api): case for case in load_catalog()}.values():
        if not (case.spec.driver or case.spec.forms):
            found += requests_of(case)
    return found


def requests_of(case):
    """Later turns replay the script. Some requests have no form as a chat template's messages."""
    conversation = Conversation(case, "model")
    with contextlib.suppress(InputError):
        for index, turn in enumerate(case.spec.turns):
            yield conversation_of(APIS[case.api], parse_object(conversation.request(index).body) or {}, "")
            conversation.append_reply(conversation._made_up_turn(turn.expected_reply))


def marked(messages, as_parts, no_text, reasoning_key, developer):
    """The messages as a plain server may hand them over, with a mark in place of each text."""
    marks = (f'\t@{number}@"\t' for number in itertools.count())
    for message in messages:
        texts = [next(marks) for part in message["content"][:3] if part["text"]]
        parts = [{"type": "text", "text": text} for text in texts]
        role = developer if message["role"] == "developer" else message["role"]
        shown = {"role": role, "content": (parts if as_parts else "".join(texts)) or ""}
        if role == "assistant" and not texts:
            shown["content"] = no_text
        if message.get("reasoning_content"):
            shown[reasoning_key] = next(marks)
        for number, _ in enumerate(message.get("tool_calls", [])[:3]):
            function = {"name": "f", "arguments": {"b": next(marks), "a": next(marks)}}
            call = {"id": f"functions.f:{number}", "type": "function", "function": function}
            shown.setdefault("tool_calls", []).append(call)
        yield shown | ({"tool_call_id": "functions.f:0"} if role == "tool" else {})


def roles_of(conversation):
    return json.dumps(
        [list(marked(conversation.messages[:12], True, "", "r", "developer")), bool(conversation.tools)]
    )


@functools.cache
def sources(name):
    return load_dialect(name).template_source, vendors_template(name).read_text(encoding="utf-8")


def prompt(source, **variables):
    request = {"add_generation_prompt": True, "bos_token": "<s>", "eos_token": "</s>"} | variables
    return render(source, json.dumps(request)).get("text")


def test_messages(name, conversations):
    spellings = itertools.product(
        (False, True), ("", None), ("reasoning_content", "thinking"), ("developer", "system")
    )
    distinct = {roles_of(each): each for each in conversations}.values()
    shapes = {
        json.dumps([list(marked(each.messages[:12], *spelling)), bool(each.tools)])
        for spelling in spellings
        for each in distinct
    }
    assert len(shapes) > 200
    tool = {"type": "function", "function": {"name": "f", "description": "Dd.", "parameters": {}}}
    different = []
    for shape, switch in itertools.product(sorted(shapes, key=len), SWITCHES):
        messages, has_tools = json.loads(shape)
        seen = []
        for source in sources(name):
            text = prompt(source, messages=messages, tools=[tool] if has_tools else None, **switch)
            # What follows the last mark is the generation prompt.
            seen.append(text and (MARK.findall(text), MARK.split(text)[-1] if MARK.search(text) else ""))
        different += [(shape, switch, *seen)] if seen[0] != seen[1] else []
    assert not different, f"{len(different)} differ, such as {different[0]}"


def test_tools(name, conversations):
    tools = {
        json.dumps(
            {
                key: tool["function"][key]
                for key in ("name", "description", "parameters")
                if key in tool["function"]
            }
        )
        for each in conversations
        for tool in each.tools
    }
    assert len(tools) > 200
    ours, theirs = sources(name)
    if name == "deepseek":
        # The vendor's file shows no tools at all. Ours does, as the templates that servers ship for it do.
        assert "Dd." not in prompt(theirs, messages=QUESTION, tools=[{"function": {"description": "Dd."}}])
        return

    @functools.cache
    def wording(source):
        empty = {"name": "", "description": "", "parameters": {}}
        return words(prompt(source, messages=QUESTION, tools=[{"type": "function", "function": empty}]))

    different = []
    for tool in sorted(tools, key=len):
        listed = [{"type": "function", "function": json.loads(tool)}]
        own = words(json.dumps(json.loads(tool), ensure_ascii=False)) - wording(ours) - wording(theirs)
        texts = [prompt(source, messages=QUESTION, tools=listed) for source in (ours, theirs)]
        shown = [text and [word for word in re.findall(r"\w+", text) if word in own] for text in texts]
        different += [(tool, *shown)] if shown[0] != shown[1] else []
    assert not different, f"{len(different)} differ, such as {different[0]}"


def words(text):
    return set(re.findall(r"\w+", text))
