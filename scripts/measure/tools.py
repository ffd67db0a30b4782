"""Offers a client MCP tools with every keyword and awkward names, and finds the handling that gives what it sent."""

import itertools
import typing
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.apis import decode_exchange
from conformance.apis.common.request import OfferedTool
from conformance.catalog.case import Case
from conformance.catalog.offering import offered_name
from conformance.catalog.schema_rewrites import as_sent, keywords_in
from conformance.core.errors import LaunchError
from conformance.core.jsonvalues import Json, compact, places, written_path
from conformance.core.records.tools import Rewrite, Tool, ToolHandling, Toolset
from conformance.core.text import say
from conformance.core.yamlfile import load_yaml
from conformance.engine.real_clients.install import Release
from conformance.engine.real_clients.task import MCP_SERVER
from scripts.measure.session import session

PROBES = load_yaml(Path(__file__).with_name("probe-tools.yaml")).parse(Toolset).tools
SIZES = (2000, 4000, 5000, 6000, 8000, 16000)
UNKNOWN_KEYWORD = "x-vendor"
_STEPS: tuple[Rewrite, ...] = typing.get_args(Rewrite)


def sent_tools(release: Release, case: Case, tools: Sequence[Tool]) -> list[OfferedTool]:
    """Gives each tool as the client sent it."""
    listed = [
        {"name": each.name, "description": each.description, "inputSchema": each.parameters} for each in tools
    ]
    with session(release, case, listed) as opened:
        offered = decode_exchange(opened.control().steps[-1].exchange).request.tools
    sent: dict[str | None, OfferedTool] = {each.description: each for each in offered}
    if absent := [each.name for each in tools if each.description not in sent]:
        raise LaunchError(f"{release.title} did not send the tool {absent[0]}, or changed its description")
    return [sent[each.description] for each in tools]


def measure_tools(release: Release, case: Case) -> ToolHandling:
    sized = [_of_size(size) for size in SIZES]
    sent = sent_tools(release, case, [*PROBES, *sized])
    schemas = [(probe.parameters or {}, each.schema) for probe, each in zip(PROBES, sent, strict=False)]
    handling = _fit_schemas(_fit_names(sent), schemas)
    whole = [
        size for size, each in zip(SIZES, sent[len(PROBES) :], strict=True) if "~" in compact(each.schema)
    ]
    if len(whole) < len(SIZES):
        handling = handling.model_copy(update={"shrinks_past": max(whole, default=1)})
    if left := _differences(handling, schemas):
        say(f"  no step of catalog/schema_rewrites.py gives what it sent at: {', '.join(sorted(left))}")
    return handling


def _of_size(size: int) -> Tool:
    def schema(length: int) -> Json:
        return {"type": "object", "properties": {"note": {"type": "string", "description": "~" * length}}}

    parameters = schema(size - len(compact(schema(0))))
    return Tool(name=f"size_{size}", description=f"Probe of {size} bytes.", parameters=parameters)


def _fit_names(sent: Sequence[OfferedTool]) -> ToolHandling:
    first, *_, longest = sent[: len(PROBES)]
    namespace = first.namespace
    handling = ToolHandling(
        name=first.name.replace(PROBES[0].name, "{tool}").replace(MCP_SERVER, "{server}"),
        namespace=namespace and namespace.replace(MCP_SERVER, "{server}"),
        name_keeps=None,
        strict=first.fields.get("strict"),
    )
    kept = "".join(mark for mark in "_-./" if any(mark in each.name for each in sent))
    is_cut = len(longest.name) < len(offered_name(handling.name, handling, MCP_SERVER, PROBES[-1].name))
    return handling.model_copy(
        update={
            "name_keeps": None if kept == "_-./" else kept,
            "name_limit": len(longest.name) if is_cut else None,
        }
    )


def _fit_schemas(handling: ToolHandling, schemas: Sequence[tuple[Json, Json]]) -> ToolHandling:
    """Adds or removes one or two steps at a time, for as long as that leaves fewer differences or fewer steps."""
    kept = {keyword for _, sent in schemas for keyword in keywords_in(sent)}

    def with_steps(steps: set[Rewrite]) -> ToolHandling:
        fitted = handling.model_copy(update={"rewrites": [each for each in _STEPS if each in steps]})
        if UNKNOWN_KEYWORD not in kept:
            return fitted.model_copy(update={"keeps": sorted(kept)})
        left = {keyword for given, _ in schemas for keyword in keywords_in(as_sent(given, fitted))}
        return fitted.model_copy(update={"drops": sorted(left - kept)})

    def cost(steps: set[Rewrite]) -> tuple[int, int]:
        return len(_differences(with_steps(steps), schemas)), len(steps)

    moves = [set(move) for size in (0, 1, 2) for move in itertools.combinations(_STEPS, size)]
    steps: set[Rewrite] = set()
    while (better := min((steps ^ move for move in moves), key=cost)) != steps:
        steps = better
    return with_steps(steps)


def _differences(handling: ToolHandling, schemas: Sequence[tuple[Json, Json]]) -> set[str]:
    return {
        f"{PROBES[index].name}.{place}"
        for index, (given, sent) in enumerate(schemas)
        for place in differing_places(as_sent(given, handling), sent)
    }


def differing_places(ours: Json, theirs: Json) -> set[str]:
    return {place for place, _ in set(_facts(ours)) ^ set(_facts(theirs))}


def _facts(schema: Json) -> Iterator[tuple[str, str]]:
    """The order of properties counts, because a grammar can hold the model to it."""
    for at, value in places(schema):
        if isinstance(value, dict):
            yield written_path(at), compact(list(value)) if at[-1:] == ("properties",) else "an object"
        else:
            yield written_path(at), "an array" if isinstance(value, list) else compact(value)
