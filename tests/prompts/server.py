"""A plain server: it hands a conversation to the template as it is, with none of the code that makes expectations."""

import copy
import functools
import json
from types import SimpleNamespace

from conformance.reference import dialects as reference_dialects
from conformance.reference.api import chat_request as reference_chat
from conformance.reference.api.fields import Fields
from conformance.reference.template import ChatTemplate
from conformance.scripted.dialects.environment import render
from conformance.scripted.dialects.probes import Probes
from conformance.scripted.dialects.renderer import Renderer


@functools.cache
def _renderer(path, source, begin, end):
    renderer = Renderer(path, begin, end, lambda request: render(source, request))
    return renderer, Probes(renderer).style


def prompt_of(dialect, conversation, joint="\n", **variables):
    """Raises TemplateRefusal where the template does."""
    renderer, style = _renderer(dialect.template, dialect.template_source, dialect.begin, dialect.end)
    messages, calls = copy.deepcopy(list(conversation.messages)), {}
    for message in messages:
        if isinstance(message["content"], list):
            message["content"] = joint.join(part["text"] for part in message["content"])
        if message["role"] == "assistant" and style.always_has_reasoning:
            message.setdefault("reasoning_content", "")
        if (thought := message.get("reasoning_content")) and style.reasoning_key == "content":
            message["content"] = [
                {"type": "thinking", "thinking": thought},
                {"type": "text", "text": message["content"]},
            ]
        elif thought and style.reasoning_key:
            message[style.reasoning_key] = thought
        for call in message.get("tool_calls", ()):
            function, sent_id = call["function"], call["id"]
            message["content"] = message["content"] or style.no_text
            if style.arguments_as_text:
                function["arguments"] = json.dumps(function["arguments"], ensure_ascii=False)
            if style.ids_hold_the_name:
                call["id"] = f"functions.{function['name']}:{len(calls)}"
            calls[sent_id] = {"tool_call_id": call["id"], "name": function["name"]}
        message |= calls.get(message.get("tool_call_id"), {})
    given = {"messages": messages, "tools": list(conversation.tools) or None, "add_generation_prompt": True}
    return renderer.render_variables({**given, **conversation.variables, **variables})


def chat_request(conversation):
    """The conversation as a client sends it to /v1/chat/completions."""
    messages = copy.deepcopy(list(conversation.messages))
    for call in (call for message in messages for call in message.get("tool_calls", ())):
        call["function"]["arguments"] = json.dumps(call["function"]["arguments"], ensure_ascii=False)
    request = {"model": "scripted", "messages": messages}
    request |= {"tools": list(conversation.tools)} if conversation.tools else {}
    return request | (
        {"chat_template_kwargs": dict(conversation.variables)} if conversation.variables else {}
    )


def reference_prompt(dialect, conversation):
    """What the reference server renders for the chat request, short of tokenising it."""
    family = reference_dialects.DIALECTS[dialect.name](dialect.template_source)
    tokens = SimpleNamespace(bos_text=dialect.begin, eos_text=dialect.end, defuse=lambda value: value)
    template = ChatTemplate(dialect.template_source, family, tokens)
    return template.render(reference_chat.read(Fields(chat_request(conversation))))
