"""Compares what a real client sends in a task with what its request shape makes the suite send."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.apis import api_named, decode_exchange
from conformance.catalog.case import Case
from conformance.catalog.conversation import Conversation
from conformance.catalog.offering import as_offered, as_own, handling_of
from conformance.core.clients.profiles import PROFILES
from conformance.core.jsonvalues import Json, as_dicts, compact
from conformance.core.records.recording import RecordedStep
from conformance.core.records.tools import ClientShape, Tool
from conformance.engine.real_clients.install import Release
from conformance.engine.real_clients.task import MCP_SERVER
from scripts.measure.mock import scripted
from scripts.measure.session import session
from scripts.measure.tools import PROBES, differing_places, sent_tools
from tests.faults.fault import Visit
from tests.faults.reply import MESSAGES, Reply
from tests.faults.writer import refusal

SIZE_TOLERANCE = 0.1
_NAMING = ("role", "type")
_OWN_TOOL = Tool(name="any", description="Any.", parameters={"type": "object", "properties": {}})


def shapes_of(release: Release, api: str) -> list[ClientShape]:
    """A release that has no shapes of its own is compared with the newest one's."""
    shapes = [each for each in PROFILES[release.client].requests.values() if each.api == api]
    version = release.version if any(each.version == release.version for each in shapes) else None
    return [ClientShape(**dict(each), client=release.client) for each in shapes if each.version == version]


def request_differences(release: Release, case: Case) -> list[str]:
    """Compares the last request of a task with the shape that is nearest to it."""
    with session(release, case) as opened:
        refusals = iter(range(release.drive.fallbacks))

        def behave(visit: Visit) -> Reply:
            # The shared cases send what a client falls back on, since any server may refuse its first try.
            if next(refusals, None) is not None:
                return refusal(visit.api, "This request is not understood.")
            return _signed(visit.forward())

        steps = [
            each
            for each in opened.control(scripted(opened.task, behave)).steps
            if each.exchange.status == 200
        ]
    found = ([*_differences(case, shape, steps)] for shape in shapes_of(release, case.api))
    return min(found, key=len, default=["the file has no request shape"])


def _signed(reply: Reply) -> Reply:
    """Anthropic signs its reasoning, and clients send unsigned reasoning back in other ways."""
    events = reply.payloads()
    if reply.api != MESSAGES or events[1]["content_block"]["type"] != "thinking":
        return reply
    stop = events.index({"type": "content_block_stop", "index": 0})
    delta = {
        "type": "content_block_delta",
        "index": 0,
        "delta": {"type": "signature_delta", "signature": "c2ln"},
    }
    return reply.holding([*events[:stop], delta, *events[stop:]])


def _differences(case: Case, shape: ClientShape, steps: Sequence[RecordedStep]) -> Iterator[str]:
    tools = (*shape.tools, *as_own([_OWN_TOOL], shape))
    conversation = Conversation(dataclasses.replace(case, shape=shape, tools=(tools,) * len(steps)), "model")
    for turn, step in enumerate(steps):
        ours = json.loads(conversation.request(turn).body)
        conversation.append_reply(decode_exchange(step.exchange).turn)
    history = api_named(case.api).history_field
    real, imitated = (
        set(_parts(body, history)) for body in (json.loads(steps[-1].exchange.request.body), ours)
    )
    yield from (f"only the client sends {each}" for each in sorted(real - imitated))
    yield from (f"only the suite sends {each}" for each in sorted(imitated - real))
    size = len(steps[0].exchange.request.body.encode())
    if shape.size and size > shape.size * (1 + SIZE_TOLERANCE):
        yield f"its first request has {size:,} bytes, and `size` is {shape.size:,}"


def _parts(body: Json, history: str) -> Iterator[str]:
    yield from (f"{key}: {compact(_outline(body[key]))}" for key in body.keys() - {history, "tools"})
    yield from (f"the entry {compact(_outline(entry))}" for entry in as_dicts(body[history]))
    for tool in as_dicts(body["tools"]):
        yield from (f"a tool with `{key}`" for key in tool.get("function", tool))


def _outline(value: Any) -> Any:
    """Leaves out what differs from run to run: every text but a role or a type, and how often a part comes."""
    if isinstance(value, dict):
        return {key: value[key] if key in _NAMING else _outline(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [json.loads(each) for each in sorted({compact(_outline(inner)) for inner in value})]
    return "text" if isinstance(value, str) and value else value


def tool_differences(release: Release, case: Case) -> list[str]:
    """Compares the names and schemas of MCP tools that have every keyword and awkward names."""
    handling = handling_of(shapes_of(release, case.api)[0])
    ours = [inner for tool in as_offered(PROBES, MCP_SERVER, handling) for inner in tool.tools or [tool]]
    return [
        f"the tool {real.name} differs at {place}"
        for mine, real in zip(ours, sent_tools(release, case, PROBES), strict=True)
        for place in sorted(
            differing_places(
                {"name": mine.name, "schema": mine.parameters}, {"name": real.name, "schema": real.schema}
            )
        )
    ]
