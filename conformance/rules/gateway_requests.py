"""What reached the upstream, held against what the client sent to the gateway."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from conformance.apis import api_named
from conformance.apis.common.api import Api
from conformance.apis.common.constraints import RequestConstraints
from conformance.apis.common.content import Entry, RequestContent
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step, Subject
from conformance.core.jsonvalues import Json, parse_object, same_json, show
from conformance.core.records.terms import Level

# They say who is asking or how to bill it, and change no answer.
_LABELS = {"user", "metadata", "store", "service_tier", "prompt_cache_key", "safety_identifier"}
_SOURCE = "what our upstream received"


@dataclass(frozen=True)
class Forwarded(Subject):
    """A request that a gateway served, and the last one that it made for it."""

    sent: RequestContent
    arrived: RequestContent
    settings: dict[str, tuple[Any, Any]]
    """As sent and as arrived: each that the upstream's API can hold."""

    @classmethod
    def of(cls, api: Api, response: DecodedResponse, step: Step | None) -> Self | None:
        if not (step and step.upstream and step.upstream.visits and response.served):
            return None
        request = step.upstream.visits[-1].request
        far_api, far_body = api_named(request.api), parse_object(request.body) or {}
        sent, arrived = api.read_request(response.constraints.body), far_api.read_request(far_body)
        settings = {
            name: (value, arrived.settings.get(name))
            for name, value in sent.settings.items()
            if far_api is api or name in api.settings.keys() & far_api.settings.keys()
        }
        far = _demands(far_api.read_constraints(far_body))
        settings |= {
            name: (value, far[name]) for name, value in _demands(response.constraints).items() if value
        }
        if not far_api.has_stop_sequences:
            settings.pop("stop", None)
        return cls(response, sent, arrived, settings)


def _demands(constraints: RequestConstraints) -> Json:
    return {
        "the output limit": constraints.max_tokens,
        "stop": list(constraints.stop) or None,
        "tool_choice": constraints.named_tool
        or (None if constraints.tool_choice == "auto" else constraints.tool_choice),
        "one call at a time": constraints.one_call,
        "the answer's schema": constraints.json_schema,
    }


def _losses(sent: Any, arrived: Any, key: str = "") -> Iterator[str]:
    """The keys whose values are not there. A gateway may add to an object."""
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


@rule("gateway.messages", Level.MUST, source=_SOURCE, explains={"prompt.tripwire"})
def history_arrives(forwarded: Forwarded) -> Iterator[Problem]:
    """Each message, call and result reaches the upstream, in its role and its order. Messages may be joined."""
    arrived, position = forwarded.arrived.history, 0
    for entry in forwarded.sent.history:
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


def _holds(arrived: Entry, sent: Entry) -> bool:
    same_role = arrived.role == sent.role or (sent.role, arrived.role) == ("reasoning", "assistant")
    return same_role and sent.text in arrived.text and same_json(sent.arguments, arrived.arguments)


def _pairs_up(content: RequestContent) -> bool:
    calls = {entry.call_id for entry in content.history if entry.role == "call"}
    return all(entry.call_id in calls for entry in content.history if entry.role == "result")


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
        if tool.strict != other.strict:
            yield Problem(
                f"{tool.name} reached the upstream with strict {show(other.strict)}", cause="strict"
            )
        # `$schema` constrains nothing.
        if lost := sorted(set(_losses(tool.schema, other.schema)) - {"$schema"}):
            yield Problem(f"the schema of {tool.name} lost or changed: {', '.join(lost)}", cause="schema")
