"""What OpenAI's APIs have in common, for their packages to share."""

from typing import Any, Literal

from conformance.apis.common.bodies import read_thinking
from conformance.apis.common.request import ImagePart, NeutralRequest, RequestPart
from conformance.apis.common.turn import Usage
from conformance.core.jsonvalues import Json, as_dict, as_int, as_text
from conformance.wire.sse import Span

DONE = "[DONE]"
SHARED_SETTINGS: dict[str, tuple[str, ...]] = {
    name: (name,) for name in ("temperature", "top_p", "top_logprobs", "user", "metadata")
}


def common_fields(request: NeutralRequest) -> Json:
    body = (request.shape.fields if request.shape else {}) | {"stream": request.stream}
    if not request.stream:
        body.pop("stream_options", None)
    if request.tool_choice:
        body["tool_choice"] = request.tool_choice
    if request.parallel_calls is not None:
        body["parallel_tool_calls"] = request.parallel_calls
    return body


def read_common_fields(body: Json, settings: Json) -> Json:
    """Gives those arguments of `NeutralRequest` that both APIs send alike."""
    parallel = body.get("parallel_tool_calls")
    return {
        "model": as_text(body.get("model")),
        "stream": body.get("stream") is True,
        "tool_choice": as_text(body.get("tool_choice")) or None,
        "parallel_calls": parallel if isinstance(parallel, bool) else None,
        "thinking": read_thinking(settings),
        "settings": settings,
        "body": body,
    }


def read_json_output(kind: Any, described: Json) -> Literal["object"] | Json | None:
    """A schema that is not strict holds the answer to nothing."""
    if kind == "json_schema" and described.get("strict") is True:
        return as_dict(described.get("schema"))
    return "object" if kind == "json_object" else None


def read_part(part: Json) -> RequestPart | None:
    image = part.get("image_url")
    url = as_text(image) or as_text(as_dict(image).get("url"))
    return ImagePart(url) if url else None


def read_usage(usage: Any, input_key: str, output_key: str, span: Span) -> Usage | None:
    if not isinstance(usage, dict):
        return None
    reasoning = as_int(as_dict(usage.get(f"{output_key}_details")).get("reasoning_tokens"))
    cached = as_int(as_dict(usage.get(f"{input_key}_details")).get("cached_tokens"))
    counts = [as_int(usage.get(key)) for key in (input_key, output_key, "total_tokens")]
    return Usage(counts[0], counts[1], counts[2], reasoning or 0, span, cached, reasoning is not None)
