"""What OpenAI's APIs have in common, for their packages to share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from conformance.apis.common.api import SdkResult
from conformance.apis.common.constraints import OfferedTool
from conformance.apis.common.prompt import Prompt
from conformance.apis.common.replay import replay
from conformance.apis.common.turn import Usage
from conformance.core.jsonvalues import Json, as_dict, as_int, as_text
from conformance.core.records.tools import Tool
from conformance.wire.sse import Span

if TYPE_CHECKING:
    import openai

DONE = "[DONE]"
SHARED_SETTINGS: dict[str, tuple[str, ...]] = {
    name: (name,) for name in ("temperature", "top_p", "top_logprobs", "user", "metadata")
}


def function_fields(tool: Tool) -> Json:
    fields = {
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.parameters,
        "strict": tool.strict,
    }
    return {key: value for key, value in fields.items() if value is not None} | tool.extra


def common_fields(prompt: Prompt) -> Json:
    body = (prompt.shape.fields if prompt.shape else {}) | {"stream": prompt.stream}
    if not prompt.stream:
        body.pop("stream_options", None)
    if isinstance(prompt.settings.tool_choice, str):
        body["tool_choice"] = prompt.settings.tool_choice
    if prompt.settings.parallel_tool_calls is not None:
        body["parallel_tool_calls"] = prompt.settings.parallel_tool_calls
    return body


def offered_tool(function: Json, namespace: str | None = None, custom: bool = False) -> OfferedTool:
    schema = function.get("parameters") if function.get("strict") is True else None
    return OfferedTool(as_text(function.get("name")), namespace, custom, schema)


def required_schema(kind: Any, described: Json) -> Json | None:
    """The schema that an output format of this type holds the text to."""
    if kind == "json_schema" and described.get("strict") is True:
        return as_dict(described.get("schema"))
    return {"type": "object"} if kind == "json_object" else None


def read_usage(usage: Any, input_key: str, output_key: str, span: Span) -> Usage | None:
    if not isinstance(usage, dict):
        return None
    reasoning = as_int(as_dict(usage.get(f"{output_key}_details")).get("reasoning_tokens"))
    cached = as_int(as_dict(usage.get(f"{input_key}_details")).get("cached_tokens"))
    counts = [as_int(usage.get(key)) for key in (input_key, output_key, "total_tokens")]
    return Usage(counts[0], counts[1], counts[2], reasoning or 0, span, cached, reasoning is not None)


def replay_through_sdk(
    read: "Callable[[openai.OpenAI], SdkResult]", body: bytes, content_type: str = "text/event-stream"
) -> SdkResult:
    return replay("openai", "OpenAI", read, body, content_type)
