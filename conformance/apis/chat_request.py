"""Writes /chat/completions requests, the way opencode does."""

from collections.abc import Sequence
from typing import Any

from conformance.apis.turn import ToolCall, Turn
from conformance.catalog.spec import NamedChoice, Settings
from conformance.catalog.tools import Tool

Json = dict[str, Any]


def function_fields(tool: Tool) -> Json:
    fields = {
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.parameters,
        "strict": tool.strict,
    }
    return {key: value for key, value in fields.items() if value is not None} | tool.extra


class ChatWriter:
    history_field = "messages"
    cap_fields = ("max_tokens", "max_completion_tokens")

    def message(self, role: str, parts: Sequence[str]) -> Json:
        return {"role": role, "content": "\n\n".join(parts)}

    def assistant(self, turn: Turn) -> list[Json]:
        message: Json = {"role": "assistant", "content": turn.text}
        if turn.reasoning:
            message["reasoning_content"] = turn.reasoning
        if turn.calls:
            message["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": call.arguments or "{}"},
                }
                for call in turn.calls
            ]
        return [message]

    def result(self, call: ToolCall, output: str) -> Json:
        return {"role": "tool", "tool_call_id": call.id, "content": output}

    def tool(self, tool: Tool) -> Json:
        return {"type": "function", "function": function_fields(tool)}

    def parameters(self, settings: Settings, stream: bool) -> Json:
        body: Json = {"stream_options": {"include_usage": True}} if stream else {}
        if isinstance(settings.tool_choice, NamedChoice):
            body["tool_choice"] = {"type": "function", "function": {"name": settings.tool_choice.name}}
        if settings.json_output == "object":
            body["response_format"] = {"type": "json_object"}
        elif settings.json_output is not None:
            schema = {"name": "answer", "strict": True, "schema": settings.json_output}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body
