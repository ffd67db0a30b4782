"""The parts of a request that the APIs spell alike."""

import json
import re
from collections.abc import Iterable

from .. import images
from ..conversation import Json, Mode, Sampling, Tool, ToolChoice
from ..dialects.scanner import NAME_CHARACTER
from ..errors import RequestError
from .fields import Fields

ROLES = ("system", "developer", "user", "assistant")
MODES: tuple[Mode, ...] = ("auto", "none", "required")
# These are other servers' extensions. Clients that send them expect an effect.
EXTENSIONS: dict[str, tuple[object, ...]] = {
    "repetition_penalty": (1,),
    "repeat_penalty": (1,),
    "grammar": ("",),
    "guided_json": (),
    "ignore_eos": (False,),
    "continue_final_message": (False,),
}
_TEXT_PARTS = ("text", "input_text", "output_text", "reasoning_text", "summary_text", "refusal")
_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


def content(owner: Fields, key: str, separator: str = "\n") -> str:
    if not owner.has(key, list):
        return owner.text(key)
    return separator.join(_part(part) for part in owner.children(key))


def _part(part: Fields) -> str:
    kind = part.require("type", str)
    if kind == "image_url":
        return image(part.child(kind), "url")
    if kind == "input_image":
        part.refuse({"file_id": ()})
        return image(part, "image_url")
    if kind not in _TEXT_PARTS:
        raise not_text(part)
    return part.require("refusal" if kind == "refusal" else "text", str)


def image(owner: Fields, key: str, prefix: str = "") -> str:
    try:
        return images.as_text(prefix + owner.require(key, str))
    except ValueError as error:
        raise owner.error(key, str(error), "invalid_image") from None


def not_text(part: Fields) -> RequestError:
    kind = part.text("type")[:80]
    return part.error("type", f"{kind!r} is not supported: this server reads only text and images")


def arguments(call: Fields) -> str:
    return json.dumps(call.raw["arguments"]) if call.has("arguments", dict) else call.text("arguments")


def tool_name(tool: Fields) -> str:
    name = tool.require("name", str)
    if not re.fullmatch(f"{NAME_CHARACTER}{{1,256}}", name):
        raise tool.error("name", "must be 1 to 256 letters, digits or any of _ - . : / @")
    return name


def function(tool: Fields, namespace: str | None = None) -> Tool:
    parameters = tool.get("parameters", dict) or {"type": "object", "properties": {}}
    strict = bool(tool.get("strict", bool))
    return Tool(tool_name(tool), tool.text("description"), parameters, strict, namespace)


def by_name(tools: Iterable[Tool]) -> dict[str, Tool]:
    named: dict[str, Tool] = {}
    for tool in tools:
        if named.setdefault(tool.shown_name, tool) is not tool:
            raise RequestError(f"two tools are named {tool.shown_name}", "tools", "invalid_value")
    return named


def tool_choice(
    body: Fields, tools: dict[str, Tool], mode: Mode, among: list[str] | None = None, single: bool = False
) -> ToolChoice:
    for name in among or []:
        if name not in tools:
            raise body.error("tool_choice", f"{name[:80]!r} is not among the tools")
    if mode == "required" and (not tools or among == []):
        raise body.error("tool_choice", "demands a call, but there are no tools to call")
    single = single or body.get("parallel_tool_calls", bool) is False
    return ToolChoice(mode, None if among is None else tuple(among), single)


def answer_schema(output_format: Fields, holder: Fields) -> Json | None:
    kind = output_format.one_of("type", ("text", "json_object", "json_schema"), "text")
    if kind == "json_schema":
        return holder.require("schema", dict)
    return {"type": "object"} if kind == "json_object" else None


def sampling(body: Fields, wants_logprobs: bool) -> Sampling:
    biases = body.child("logit_bias")
    if not all(re.fullmatch("[0-9]{1,9}", token) for token in biases.raw):
        raise body.error("logit_bias", "its keys must be token ids")
    alternatives = body.integer("top_logprobs", 0, 20) or 0
    return Sampling(
        temperature=body.number("temperature", 0, 2, 1),
        top_p=body.number("top_p", 0, 1, 1),
        top_k=max(0, body.integer("top_k", -1) or 0),
        min_p=body.number("min_p", 0, 1, 0),
        frequency_penalty=body.number("frequency_penalty", -2, 2, 0),
        presence_penalty=body.number("presence_penalty", -2, 2, 0),
        logit_bias={int(token): biases.number(token, -100, 100, 0) for token in biases.raw},
        seed=body.get("seed", int),
        top_logprobs=alternatives if wants_logprobs or alternatives else None,
    )


def stop(body: Fields, key: str = "stop") -> tuple[str, ...]:
    stops = [body.text(key)] if body.has(key, str) else body.get(key, list) or []
    if len(stops) > 16 or not all(isinstance(each, str) and len(each) <= 256 for each in stops):
        raise body.error(key, "must be at most 16 strings, of at most 256 characters each")
    return tuple(filter(None, stops))


def template_options(body: Fields, holder: Fields, effort_key: str) -> Json:
    options: Json = {"enable_thinking": True}
    if holder.has(effort_key):
        effort = holder.one_of(effort_key, _EFFORTS)
        options = {"reasoning_effort": effort, "enable_thinking": effort != "none"}
    return options | body.child("chat_template_kwargs").raw
