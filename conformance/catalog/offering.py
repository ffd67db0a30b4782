"""An MCP server's tools as a client puts them into a request, by what the client's file says of it."""

import re
from collections.abc import Sequence

from conformance.catalog.schema_rewrites import as_sent
from conformance.core.clients.profiles import PROFILES, Client, profile_of
from conformance.core.records.tools import ClientShape, Tool, ToolHandling


def handling_of(shape: ClientShape | None) -> ToolHandling:
    if shape is None or shape.mcp_style == "flat":
        return ToolHandling()
    if shape.mcp_style == "prefixed":
        return ToolHandling(name="mcp__{server}__{tool}")
    if shape.mcp_style == "namespace":
        return PROFILES[Client.CODEX].tool_handling(PROFILES[Client.CODEX].apis[0])
    return profile_of(shape.client).tool_handling(shape.api, shape.version)


def as_offered(tools: Sequence[Tool], server: str, handling: ToolHandling) -> list[Tool]:
    def offered(tool: Tool) -> Tool:
        update = {
            "name": offered_name(handling.name, handling, server, tool.name),
            "parameters": None if tool.parameters is None else as_sent(tool.parameters, handling),
            "strict": tool.strict if handling.strict is None else handling.strict,
        }
        return tool.model_copy(update=update)

    if handling.namespace is None:
        return [*map(offered, tools)]
    name = offered_name(handling.namespace, handling, server)
    return [
        Tool(type="namespace", name=name, description=f"Tools of {server}.", tools=[*map(offered, tools)])
    ]


def as_own(tools: Sequence[Tool], shape: ClientShape | None) -> Sequence[Tool]:
    """Gives tools as the client sends those that its user wrote. A strict one has to be closed."""
    if not (shape and shape.tool_fields):
        return tools
    extra = dict(shape.tool_fields)
    strict = extra.pop("strict", None)
    closed = ToolHandling(rewrites=["close-objects"] if strict else [])
    return [
        tool.model_copy(
            update={
                "parameters": tool.parameters and as_sent(tool.parameters, closed),
                "strict": strict,
                "extra": extra | tool.extra,
            }
        )
        for tool in tools
    ]


def offered_name(pattern: str, handling: ToolHandling, server: str, tool: str = "") -> str:
    name = re.sub(r"\{(server|tool)\}", lambda found: server if found[1] == "server" else tool, pattern)
    return sendable_name(name, handling.name_keeps)[: handling.name_limit]


def sendable_name(name: str, keeps: str | None = "_-") -> str:
    """MCP allows dots and slashes in a name. The vendors do not, so most clients replace them."""
    return name if keeps is None else re.sub(f"[^A-Za-z0-9{re.escape(keeps)}]", "_", name)
