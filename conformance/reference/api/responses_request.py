"""Read a /responses request."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..conversation import Call, Conversation, Json, Message, Tool, ToolChoice, shown_name
from . import common
from .fields import Fields

_UNSUPPORTED: dict[str, tuple[object, ...]] = {
    "conversation": (),
    "prompt": (),
    "background": (False,),
    "context_management": ([],),
    "moderation": (),
}
# Codex offers some of these on every turn. The model is not told of them, so it never calls one.
_HOSTED_TOOLS = (
    "web_search",
    "web_search_2025_08_26",
    "web_search_preview",
    "web_search_preview_2025_03_11",
    "tool_search",
    "file_search",
    "code_interpreter",
    "image_generation",
)
_ITEMS = (
    "message",
    "reasoning",
    "function_call",
    "function_call_output",
    "custom_tool_call",
    "custom_tool_call_output",
    "web_search_call",
)


def read(body: Fields, earlier: Sequence[Json] = ()) -> Conversation:
    """`earlier` has the items of the stored conversation that the request continues."""
    body.refuse(_UNSUPPORTED | common.EXTENSIONS)
    tools = common.by_name(tool for entry in body.children("tools") for tool in _tools(entry))
    output_format = body.child("text").child("format")
    include = body.get("include", list) or []
    return Conversation(
        messages=[Message("system", body.text("instructions")), *_input(body, earlier)],
        tools=tools,
        choice=_choice(body, tools),
        answer_schema=common.answer_schema(output_format, output_format),
        sampling=common.sampling(body, "message.output_text.logprobs" in include),
        max_tokens=body.integer("max_output_tokens", 1),
        stop=common.stop(body),
        template_options=common.template_options(body, body.child("reasoning"), "effort"),
    )


def _input(body: Fields, earlier: Sequence[Json]) -> list[Message]:
    stored = [message for item in earlier if (message := _item(Fields(item)))]
    if body.has("input", str):
        return [*stored, Message("user", body.text("input"))]
    items = body.children("input") if earlier else body.require_items("input")
    return stored + [message for item in items if (message := _item(item))]


def _item(item: Fields) -> Message | None:
    match item.one_of("type", _ITEMS, "message"):
        case "message":
            return _message(item)
        case "reasoning":
            reasoning = common.content(item, "content", "") or common.content(item, "summary", "\n\n")
            return Message("assistant", reasoning=reasoning) if reasoning else None
        case "function_call":
            return _call(item, common.arguments(item))
        case "custom_tool_call":
            return _call(item, json.dumps({"input": item.text("input")}))
        case "function_call_output" | "custom_tool_call_output":
            return Message("tool", common.content(item, "output"), call_id=item.require("call_id", str))
    return None  # What a hosted search found is in the message after it.


def _message(item: Fields) -> Message:
    role = item.one_of("role", common.ROLES)
    if role == "assistant":
        return Message("assistant", common.content(item, "content", ""))
    item.require_present("content")
    return Message("user" if role == "user" else "system", common.content(item, "content"))


def _call(item: Fields, arguments: str) -> Message:
    name = shown_name(item.require("name", str), item.text("namespace"))
    return Message("assistant", calls=(Call(item.require("call_id", str), name, arguments),))


def _tools(entry: Fields) -> Iterator[Tool]:
    kind = entry.one_of("type", ("function", "custom", "namespace", *_HOSTED_TOOLS))
    if kind == "namespace":
        namespace, about = common.tool_name(entry), entry.text("description")
        entry.require("tools", list)
        for member in entry.children("tools"):
            tool = _tool(member, namespace)
            # The namespace's own description is shown once, with its first function.
            yield replace(tool, description="\n\n".join(filter(None, (about, tool.description))))
            about = ""
    elif kind not in _HOSTED_TOOLS:
        yield _tool(entry, None)


def _tool(entry: Fields, namespace: str | None) -> Tool:
    if entry.one_of("type", ("function", "custom"), "function") == "function":
        return common.function(entry, namespace)
    text = {"type": "string"}
    form = entry.child("format")
    if definition := form.text("definition"):
        text["description"] = f"Text that follows this {form.text('syntax')} grammar:\n{definition}"
    parameters = {"type": "object", "properties": {"input": text}, "required": ["input"]}
    return Tool(
        common.tool_name(entry), entry.text("description"), parameters, namespace=namespace, custom=True
    )


def _choice(body: Fields, tools: dict[str, Tool]) -> ToolChoice:
    if not body.has("tool_choice", dict):
        return common.tool_choice(body, tools, body.one_of("tool_choice", common.MODES, "auto"))
    choice = body.child("tool_choice")
    if choice.one_of("type", ("function", "custom", "allowed_tools")) != "allowed_tools":
        return common.tool_choice(body, tools, "required", _names(choice, tools), single=True)
    names = [name for reference in choice.children("tools") for name in _names(reference, tools)]
    return common.tool_choice(body, tools, choice.one_of("mode", ("auto", "required")), names)


def _names(reference: Fields, tools: dict[str, Tool]) -> list[str]:
    if reference.text("type") in _HOSTED_TOOLS:
        return []
    name = shown_name(reference.require("name", str), reference.text("namespace"))
    if name in tools:
        return [name]
    return [shown for shown, tool in tools.items() if name in (tool.name, tool.namespace)] or [name]
