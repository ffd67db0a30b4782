"""Read a /messages request."""

import json
from collections.abc import Iterator

from ..conversation import Call, Conversation, Json, Message, Mode, Role, Tool, ToolChoice
from . import common
from .fields import Fields

_UNSUPPORTED: dict[str, tuple[object, ...]] = {"mcp_servers": ([],), "container": ()}
_ROLES: tuple[Role, ...] = ("user", "assistant", "system")
_MODES: dict[str, Mode] = {"auto": "auto", "none": "none", "any": "required", "tool": "required"}
# Claude Code's first system block. Its value can change with each request, which would defeat the cache.
_BILLING = "x-anthropic-billing-header:"
# Every tool is shown to the model from the start, and encrypted thinking means nothing to it.
_IGNORED_BLOCKS = ("tool_addition", "redacted_thinking")


def read(body: Fields) -> Conversation:
    body.require("max_tokens", int)
    return read_for_counting(body)


def read_for_counting(body: Fields) -> Conversation:
    body.refuse(_UNSUPPORTED | common.EXTENSIONS)
    messages = [each for message in body.require_items("messages") for each in _messages(message)]
    if messages and messages[-1].role == "assistant":
        raise body.error(
            "messages", "must not end with the assistant: this server does not continue a message"
        )
    # A tool with another type runs on Anthropic's servers. The model is not told of it, so it never calls one.
    tools = common.by_name(
        _tool(tool) for tool in body.children("tools") if tool.text("type") in ("", "custom")
    )
    config = body.child("output_config")
    output_format = config.child("format") if config.has("format") else body.child("output_format")
    thinks = (
        body.child("thinking").one_of("type", ("enabled", "adaptive", "disabled"), "adaptive") != "disabled"
    )
    return Conversation(
        messages=[Message("system", _text(body, "system", "\n\n")), *messages],
        tools=tools,
        choice=_choice(body, tools),
        answer_schema=common.answer_schema(output_format, output_format),
        sampling=common.sampling(body, False),
        max_tokens=body.integer("max_tokens", 1),
        stop=common.stop(body, "stop_sequences"),
        template_options=common.template_options(body, config, "effort") | {"enable_thinking": thinks},
    )


def _messages(message: Fields) -> Iterator[Message]:
    role = message.one_of("role", _ROLES)
    message.require_present("content")
    if role == "system" or message.has("content", str):
        yield Message(role, _text(message, "content"))
    elif role == "assistant":
        yield _assistant(list(message.children("content")))
    else:
        blocks = list(message.children("content"))
        for result in _of_type(blocks, "tool_result"):
            failed = "Error: " if result.get("is_error", bool) else ""
            yield Message(
                "tool", failed + _text(result, "content"), call_id=result.require("tool_use_id", str)
            )
        if others := [block for block in blocks if block.text("type") != "tool_result"]:
            yield Message("user", "\n".join(map(_block_text, others)))


def _assistant(blocks: list[Fields]) -> Message:
    calls = [
        Call(block.require("id", str), block.require("name", str), json.dumps(block.require("input", dict)))
        for block in _of_type(blocks, "tool_use")
    ]
    texts = [_block_text(block) for block in blocks if block.text("type") not in ("tool_use", "thinking")]
    return Message(
        "assistant",
        "".join(texts),
        "".join(each.text("thinking") for each in _of_type(blocks, "thinking")),
        tuple(calls),
    )


def _of_type(blocks: list[Fields], kind: str) -> list[Fields]:
    return [block for block in blocks if block.text("type") == kind]


def _text(owner: Fields, key: str, separator: str = "\n") -> str:
    if not owner.has(key, list):
        return owner.text(key)
    texts = map(_block_text, owner.children(key))
    return separator.join(text for text in texts if text and not text.startswith(_BILLING))


def _block_text(block: Fields) -> str:
    kind = block.require("type", str)
    if kind == "tool_reference":
        return f"You can now call {block.require('tool_name', str)}."
    if kind == "image":
        source = block.child("source")
        source.one_of("type", ("base64",))
        return common.image(source, "data", f"data:{source.require('media_type', str)};base64,")
    if kind not in ("text", *_IGNORED_BLOCKS):
        raise common.not_text(block)
    return block.require("text", str) if kind == "text" else ""


def _tool(tool: Fields) -> Tool:
    schema: Json = tool.require("input_schema", dict)
    return Tool(common.tool_name(tool), tool.text("description"), schema, bool(tool.get("strict", bool)))


def _choice(body: Fields, tools: dict[str, Tool]) -> ToolChoice:
    choice = body.child("tool_choice")
    kind = choice.one_of("type", tuple(_MODES), "auto")
    among = [choice.require("name", str)] if kind == "tool" else None
    return common.tool_choice(
        body, tools, _MODES[kind], among, bool(among or choice.get("disable_parallel_tool_use", bool))
    )
