"""Read a /chat/completions request."""

from ..conversation import Call, Conversation, Message, Tool, ToolChoice
from . import common
from .fields import Fields

_UNSUPPORTED: dict[str, tuple[object, ...]] = {
    "n": (1,),
    "functions": ([],),
    "function_call": ("none", "auto"),
    "modalities": (["text"],),
    "audio": (),
    "moderation": (),
}


def read(body: Fields) -> Conversation:
    body.refuse(_UNSUPPORTED | common.EXTENSIONS)
    messages = body.require_items("messages")
    tools = common.by_name(_tool(tool) for tool in body.children("tools"))
    output_format = body.child("response_format")
    return Conversation(
        messages=[_message(message) for message in messages],
        tools=tools,
        choice=_choice(body, tools),
        answer_schema=common.answer_schema(output_format, output_format.child("json_schema")),
        sampling=common.sampling(body, bool(body.get("logprobs", bool))),
        max_tokens=body.integer("max_completion_tokens", 1) or body.integer("max_tokens", 1),
        stop=common.stop(body),
        template_options=common.template_options(body, body, "reasoning_effort"),
    )


def _message(message: Fields) -> Message:
    role = message.one_of("role", (*common.ROLES, "tool"))
    if role == "assistant":
        message.refuse({"function_call": (), "audio": ()})
        return Message(
            "assistant",
            common.content(message, "content", "") or message.text("refusal"),
            message.text("reasoning_content") or message.text("reasoning"),
            tuple(_call(call) for call in message.children("tool_calls")),
        )
    text = common.content(message, "content")
    if role == "tool":
        return Message("tool", text, call_id=message.require("tool_call_id", str))
    message.require_present("content")
    return Message("user" if role == "user" else "system", text)


def _call(call: Fields) -> Call:
    function = call.child("function")
    return Call(call.text("id"), function.require("name", str), common.arguments(function))


def _tool(tool: Fields) -> Tool:
    tool.one_of("type", ("function",), "function")
    return common.function(tool.child("function"))


def _choice(body: Fields, tools: dict[str, Tool]) -> ToolChoice:
    if not body.has("tool_choice", dict):
        return common.tool_choice(body, tools, body.one_of("tool_choice", common.MODES, "auto"))
    choice = body.child("tool_choice")
    if choice.one_of("type", ("function", "allowed_tools")) == "function":
        return common.tool_choice(body, tools, "required", [_name(choice)], single=True)
    allowed = choice.child("allowed_tools")
    names = [_name(tool) for tool in allowed.children("tools")]
    return common.tool_choice(body, tools, allowed.one_of("mode", ("auto", "required")), names)


def _name(reference: Fields) -> str:
    return reference.child("function").require("name", str)
