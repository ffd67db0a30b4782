"""Compares what reached the upstream with what the client sent to the gateway."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from conformance.apis import api_named
from conformance.apis.common.request import NeutralRequest, ReasoningPart, ResultPart, TextPart, texts_in
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step, Subject
from conformance.apis.common.turn import ToolCall
from conformance.core.jsonvalues import Json, parse_object, same_json, show
from conformance.core.records.terms import Level

# These fields say who is asking or how to bill it, and change no answer.
_LABELS = {"user", "metadata", "store", "service_tier", "prompt_cache_key", "safety_identifier"}
_SOURCE = "what our upstream received"


@dataclass(frozen=True)
class Forwarded(Subject):
    """A request that a gateway served, and the last one that it made for it."""

    sent: NeutralRequest
    arrived: NeutralRequest
    settings: dict[str, tuple[Any, Any]]
    """Each setting that the upstream's API can hold, as it was sent and as it arrived."""

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        if not (step and step.upstream and step.upstream.requests and response.served):
            return None
        request = step.upstream.requests[-1].request
        api, upstream_api = response.decoded_by, api_named(request.api)
        sent, arrived = response.request, upstream_api.read_request(parse_object(request.body) or {})
        settings = {
            name: (value, arrived.settings.get(name))
            for name, value in sent.settings.items()
            if upstream_api is api or name in api.settings.keys() & upstream_api.settings.keys()
        }
        kept = _constraints(arrived)
        settings |= {name: (value, kept[name]) for name, value in _constraints(sent).items() if value}
        if not upstream_api.has_stop_sequences:
            settings.pop("stop", None)
        return cls(response, sent, arrived, settings)


def _constraints(request: NeutralRequest) -> Json:
    return {
        "the output limit": request.max_tokens,
        "stop": list(request.stop) or None,
        "tool_choice": request.named_tool or (None if request.tool_choice == "auto" else request.tool_choice),
        "one call at a time": request.parallel_calls is False,
        "the answer's schema": request.json_schema,
    }


def _losses(sent: Any, arrived: Any, key: str = "") -> Iterator[str]:
    """Yields the keys whose values did not arrive. A gateway may add to an object."""
    if isinstance(sent, dict) and isinstance(arrived, dict):
        for name, value in sent.items():
            yield from _losses(value, arrived[name], name) if name in arrived else [name]
    elif isinstance(sent, list) and isinstance(arrived, list) and len(sent) == len(arrived):
        for value, other in zip(sent, arrived, strict=True):
            yield from _losses(value, other, key)
    elif not same_json(sent, arrived):
        yield key


def _lost_settings(forwarded: Forwarded, labels: bool) -> Iterator[Problem]:
    for name, (sent, arrived) in forwarded.settings.items():
        # To leave out what is switched off changes nothing.
        is_off = sent is False and arrived is None
        if (name in _LABELS) == labels and list(_losses(sent, arrived)) and not is_off:
            what = (
                "never reached the upstream"
                if arrived is None
                else f"reached the upstream as {show(arrived)}"
            )
            yield Problem(f"{name} was sent as {show(sent)}, and {what}", cause=name)


@rule("gateway.settings", Level.MUST, source=_SOURCE)
def settings_arrive(forwarded: Forwarded) -> Iterator[Problem]:
    """Each setting reaches the upstream, or the request is refused. Between APIs, each that both of them have."""
    yield from _lost_settings(forwarded, labels=False)


@rule("gateway.labels", Level.SHOULD, source=_SOURCE)
def labels_arrive(forwarded: Forwarded) -> Iterator[Problem]:
    """Fields that change no answer, such as `user` and `metadata`, reach the upstream too."""
    yield from _lost_settings(forwarded, labels=True)


class _Entry(NamedTuple):
    """One part of a history, reduced to what every API can carry."""

    role: str
    text: str
    call: ToolCall | None = None


def _entries(request: NeutralRequest) -> Iterator[_Entry]:
    for message in request.messages:
        for part in message.parts:
            match part:
                case TextPart(text) if text:
                    yield _Entry("system" if message.role == "developer" else message.role, text)
                # Reasoning without text counts only where it is an item of its own, which can be passed on.
                case ReasoningPart(text) if text or (message.items and len(message.parts) == 1):
                    yield _Entry("reasoning", text)
                case ToolCall():
                    yield _Entry("call", part.name, part)
                case ResultPart(_, parts):
                    yield _Entry("result", "\n".join(filter(None, texts_in(parts))))


@rule("gateway.messages", Level.MUST, source=_SOURCE, explains={"prompt.tripwire"})
def history_arrives(forwarded: Forwarded) -> Iterator[Problem]:
    """Each message, call and result reaches the upstream, in its role and its order. Messages may be joined."""
    arrived, position = list(_entries(forwarded.arrived)), 0
    for entry in _entries(forwarded.sent):
        places = [index for index, other in enumerate(arrived) if _holds(other, entry)]
        # An API may keep the system text apart, and reasoning on either side of its text.
        later = [index for index in places if index >= position or entry.role in ("system", "reasoning")]
        if not later:
            what = "came out of order" if places else "never reached the upstream"
            yield Problem(f"the {entry.role} entry {show(entry.text, 80)} {what}", cause=entry.role)
        elif entry.role not in ("system", "reasoning"):
            position = later[0]
    if _pairs_up(forwarded.sent) and not _pairs_up(forwarded.arrived):
        yield Problem("a result no longer has the id of a call", cause="ids")


def _holds(arrived: _Entry, sent: _Entry) -> bool:
    same_role = arrived.role == sent.role or (sent.role, arrived.role) == ("reasoning", "assistant")
    return same_role and sent.text in arrived.text and _same_arguments(arrived.call, sent.call)


def _same_arguments(arrived: ToolCall | None, sent: ToolCall | None) -> bool:
    if arrived is None or sent is None:
        return True
    # Where the upstream has no custom tools, a gateway makes the input a function's argument, under any name.
    if sent.custom:
        return sent.arguments in (arrived.values or {}).values()
    return same_json(sent.values, arrived.values)


def _pairs_up(request: NeutralRequest) -> bool:
    return request.result_ids <= request.call_ids


@rule("gateway.tools", Level.MUST, source=_SOURCE, explains={"prompt.tripwire"})
def tools_arrive(forwarded: Forwarded) -> Iterator[Problem]:
    """Each tool reaches the upstream with its description, its `strict`, and every keyword of its schema."""
    for tool in forwarded.sent.tools:
        other = next((each for each in forwarded.arrived.tools if each.name.endswith(tool.name)), None)
        if other is None:
            yield Problem(f"the tool {tool.name} never reached the upstream", cause="tool")
            continue
        if tool.description not in other.description:
            yield Problem(f"the description of {tool.name} never reached the upstream", cause="description")
        if tool.strict != other.strict and tool.type != "custom":
            yield Problem(
                f"{tool.name} reached the upstream with strict {show(other.strict)}", cause="strict"
            )
        # `$schema` constrains nothing.
        if lost := sorted(set(_losses(tool.schema, other.schema)) - {"$schema"}):
            yield Problem(f"the schema of {tool.name} lost or changed: {', '.join(lost)}", cause="schema")
