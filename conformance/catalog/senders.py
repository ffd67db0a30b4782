"""Which clients can send a case's requests. A finding breaks no other."""

from collections.abc import Iterator, Sequence

from conformance.catalog.case import Case
from conformance.catalog.offering import sendable_name
from conformance.catalog.schema_rewrites import as_sent, keywords_in
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.client import ClientFile
from conformance.core.records.tools import Tool, ToolHandling

_TOOL_TYPES = {"namespace": "namespaces", "hosted": "hosted tools", "custom": "custom tools"}


def senders(case: Case) -> list[str]:
    if case.spec.driver:
        return [case.spec.driver.partition("@")[0]]
    known = {*case.needed_by, *case.spec.sent_by}
    if any(turn.expect.answer == "refused" for turn in case.spec.turns):
        return sorted(known)
    able = {name: client for name, client in PROFILES.items() if client.can_send(case.api, case.stream)}
    used, tools = set(_features(case)), {id(tool): tool for tools in case.tools for tool in tools}.values()

    def could_send(client: ClientFile) -> bool:
        if "anything valid" in client.sends:
            return True
        # A request in one client's shape is no other's, whatever it holds.
        handling = client.tool_handling(case.api)
        return (
            not case.shape and used <= set(client.sends) and all(_is_kept(tool, handling) for tool in tools)
        )

    return sorted(name for name, client in able.items() if name in known or could_send(client))


def _is_kept(tool: Tool, handling: ToolHandling) -> bool:
    """The client sends the tool's name as it is, and every keyword of its schema."""
    schema = tool.parameters or {}
    changes_schemas = handling.keeps is not None or handling.drops or handling.rewrites
    if changes_schemas and not keywords_in(schema) <= keywords_in(as_sent(schema, handling)):
        return False
    is_named_alike = tool.name == sendable_name(tool.name, handling.name_keeps)[: handling.name_limit]
    return is_named_alike and all(_is_kept(inner, handling) for inner in tool.tools)


def _features(case: Case) -> Iterator[str]:
    for index, turn in enumerate(case.spec.turns):
        settings = case.settings(index)
        if turn.expect.answer == "served-or-refused":
            yield "a doubtful request"
        if settings.raw_fields(case.api) or settings.body is not None:
            yield "raw fields"
        if settings.tool_choice not in (None, "auto"):
            yield "a tool choice"
        if settings.parallel_tool_calls is False:
            yield "one call at a time"
        if settings.json_output is not None:
            yield "JSON mode" if settings.json_output == "object" else "a JSON answer"
        for message in turn.history:
            if message.by_api.get(case.api):
                yield "raw messages"
            if message.developer is not None:
                yield "developer messages"
        yield from _tool_features(case.tools[index])


def _tool_features(tools: Sequence[Tool]) -> Iterator[str]:
    for tool in tools:
        if tool.type != "function":
            yield _TOOL_TYPES[tool.type]
        if tool.strict:
            yield "strict tools"
        yield from _tool_features(tool.tools)
