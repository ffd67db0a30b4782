"""What a request demands of its answer, read back from the body that was sent."""

from dataclasses import dataclass, field
from typing import Any

from conformance.apis.values import as_dict, as_dicts, as_int, as_list, as_text, parse_object
from conformance.terms import Api
from conformance.wire.exchange import Request


@dataclass(frozen=True)
class OfferedTool:
    name: str
    namespace: str | None
    custom: bool
    strict_schema: Any


@dataclass(frozen=True)
class Demands:
    """The defaults demand nothing, as for a saved stream whose request is unknown."""

    stream: bool = False
    tools: tuple[OfferedTool, ...] | None = None
    tool_choice: str = "auto"
    named_tool: str | None = None
    one_call: bool = False
    max_tokens: int | None = None
    stop: tuple[str, ...] = ()
    json_schema: dict[str, Any] | None = None
    usage: bool = False
    body: dict[str, Any] = field(default_factory=dict)

    @property
    def forces_a_call(self) -> bool:
        return bool(self.named_tool) or self.tool_choice == "required"


def read_demands(request: Request) -> Demands:
    body = parse_object(request.body) or {}
    stream = body.get("stream") is True
    if "model" not in body:
        return Demands(stream=stream)
    choice, stop = body.get("tool_choice"), body.get("stop")
    caps = [as_int(body.get(key)) for key in ("max_tokens", "max_completion_tokens", "max_output_tokens")]
    asked_for_usage = as_dict(body.get("stream_options")).get("include_usage") is True
    return Demands(
        stream=stream,
        tools=tuple(_offered(body.get("tools"), None)),
        tool_choice=as_text(choice) or "auto",
        named_tool=as_text(_unwrap(choice, "function").get("name")) or None,
        one_call=body.get("parallel_tool_calls") is False,
        max_tokens=max(filter(None, caps), default=None),
        stop=tuple(filter(None, map(as_text, as_list(stop) or [stop]))),
        json_schema=_json_schema(body.get("response_format") or as_dict(body.get("text")).get("format")),
        usage=request.api is Api.RESPONSES or not stream or asked_for_usage,
        body=body,
    )


def _unwrap(value: Any, key: str) -> dict[str, Any]:
    """The chat API nests under a key what the Responses API keeps flat."""
    return as_dict(as_dict(value).get(key, value))


def _offered(tools: Any, namespace: str | None) -> list[OfferedTool]:
    offered = []
    for tool in as_dicts(tools):
        function = _unwrap(tool, "function")
        name = as_text(function.get("name"))
        if tool.get("type") == "namespace":
            offered += _offered(tool.get("tools"), name)
        elif name:
            schema = function.get("parameters") if function.get("strict") is True else None
            offered.append(OfferedTool(name, namespace, tool.get("type") == "custom", schema))
    return offered


def _json_schema(output_format: Any) -> dict[str, Any] | None:
    kind, described = as_dict(output_format).get("type"), _unwrap(output_format, "json_schema")
    if kind == "json_schema" and described.get("strict") is True:
        return as_dict(described.get("schema"))
    return {"type": "object"} if kind == "json_object" else None
