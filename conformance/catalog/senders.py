"""Which clients can send a request. A finding breaks no other."""

from collections.abc import Collection, Iterator, Sequence

from conformance.apis import api_named
from conformance.apis.common.request import OfferedTool
from conformance.catalog.case import Case
from conformance.catalog.offering import sendable_name
from conformance.catalog.schema_rewrites import as_sent, keywords_in
from conformance.core.clients.profiles import PROFILES
from conformance.core.jsonvalues import parse_object
from conformance.core.records.client import ClientFile
from conformance.core.records.exchange import Request
from conformance.core.records.tools import Tool, ToolHandling

_TOOL_TYPES = {"namespace": "namespaces", "hosted": "hosted tools", "custom": "custom tools"}


def senders(case: Case) -> list[str]:
    if case.spec.driver:
        return [case.spec.driver.partition("@")[0]]
    known = {*case.needed_by, *case.spec.sent_by}
    if any(turn.expect.answer == "refused" for turn in case.spec.turns):
        return sorted(known)
    tools = {id(tool): tool for tools in case.tools for tool in tools}.values()
    # A request in one client's shape is no other's, whatever it holds.
    used = {"anything valid"} if case.shape else set(_features(case))
    return _able(case.api, case.stream, known, used, tools)


def senders_of(request: Request) -> list[str]:
    """The same for a user's own request, which may also say in its User-Agent who sent it."""
    sent = api_named(request.api).read_request(parse_object(request.body) or {})
    agents = [value for name, value in request.headers.items() if name.lower() == "user-agent"]
    known = {
        name
        for name, client in PROFILES.items()
        for shape in client.requests.values()
        if _program(shape.headers.get("user-agent", "")) in filter(None, map(_program, agents))
    }
    features = {
        "a tool choice": sent.named_tool or sent.tool_choice not in (None, "auto"),
        "one call at a time": sent.parallel_calls is False,
        "JSON mode" if sent.json_output == "object" else "a JSON answer": sent.json_output is not None,
        "developer messages": any(message.role == "developer" for message in sent.messages),
    }
    tools = [*map(_as_tool, sent.tool_list)]
    used = {name for name, is_used in features.items() if is_used}.union(_tool_features(tools))
    return _able(request.api, sent.stream, known, used, tools)


def _program(user_agent: str) -> str:
    return user_agent.partition("/")[0]


def _as_tool(tool: OfferedTool) -> Tool:
    inner = [*map(_as_tool, tool.tools)]
    return Tool.model_construct(
        type=tool.type, name=tool.name, parameters=tool.schema, strict=tool.strict, tools=inner
    )


def _able(api: str, stream: bool, known: set[str], used: set[str], tools: Collection[Tool]) -> list[str]:
    def could_send(client: ClientFile) -> bool:
        handling = client.tool_handling(api)
        fits = used <= set(client.sends) and all(_is_kept(tool, handling) for tool in tools)
        return fits or "anything valid" in client.sends

    able = ((name, client) for name, client in PROFILES.items() if client.can_send(api, stream))
    return sorted(name for name, client in able if name in known or could_send(client))


def _is_kept(tool: Tool, handling: ToolHandling) -> bool:
    """The client sends the tool's name as it is, and every keyword of its schema."""
    schema = tool.parameters or {}
    changes_schemas = handling.keeps is not None or handling.drops or handling.rewrites
    if changes_schemas and not keywords_in(schema) <= keywords_in(as_sent(schema, handling)):
        return False
    is_named_alike = tool.name == sendable_name(tool.name, handling.name_keeps)[: handling.name_limit]
    return is_named_alike and all(_is_kept(inner, handling) for inner in tool.tools)


def _features(case: Case) -> Iterator[str]:
    if case.names_replies:
        yield "stored responses"
    for index, turn in enumerate(case.spec.turns):
        settings = case.settings(index)
        if turn.expect.answer == "served-or-refused":
            yield "a doubtful request"
        if settings.raw_fields(case.api) or settings.body is not None or case.spec.forms:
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
