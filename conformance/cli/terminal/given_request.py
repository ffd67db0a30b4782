"""Turns the file that a user names into a request. It asks before any MCP server is started."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.apis.common.request import NeutralRequest, OfferedTool, RequestMessage
from conformance.catalog.library import Library, sendable_name
from conformance.core.errors import InputError
from conformance.core.paths import CASES
from conformance.core.records.tools import Tool
from conformance.core.text import one_line, say
from conformance.tools.doctor.edits import QUESTION
from conformance.tools.doctor.inputs import read_input
from conformance.tools.doctor.mcp_config import McpConfig
from conformance.tools.doctor.saved_request import GivenRequest, some


def request_in(
    file: Path, api: Api | None, number: int | None, start_servers: bool, note: Callable[[str], None]
) -> GivenRequest:
    """`number` chooses among several requests. `note` hears of all that was left out or changed."""
    given = read_input(file.expanduser(), api, number)
    if isinstance(given, GivenRequest):
        for line in given.notes:
            note(line)
        return replace(given, notes=())
    if isinstance(given, McpConfig):
        # It is imported here, because the MCP SDK takes a second to import.
        from conformance.tools.doctor.mcp_servers import tools_of

        _ask_to_start(given, start_servers)
        shape, left_out = Library(CASES).shape(given.shape) if given.shape else None, list(given.notes)
        api = api or (APIS[shape.api] if shape else next(iter(APIS.values())))
        shape = shape if shape and api.name == shape.api else None
        tools = tools_of(given, shape, left_out.append)
        if not tools:
            raise InputError(" ".join(["no MCP server of that configuration listed a tool.", *left_out]))
        for line in left_out:
            note(line)
        if not shape:
            note(
                "Each tool was named SERVER_TOOL, with its schema unchanged; your client may write them otherwise."
            )
    else:
        tools = _as_clients_send(given, note)
        api = api or next((each for each in APIS.values() if not each.cannot_express(tools)), None)
        if not api:
            raise InputError("no API takes all of these tools in one request")
    if why := api.cannot_express(tools):
        raise InputError(f"the {api.name} API {why}; choose another with --api")
    question, offered = RequestMessage.of_text("user", QUESTION), [*map(OfferedTool.of, tools)]
    return GivenRequest(api, api.write_request(NeutralRequest("", [question], True, offered)))


def _as_clients_send(tools: list[Tool], note: Callable[[str], None]) -> list[Tool]:
    if bare := [tool.name for tool in tools if tool.type == "function" and tool.parameters is None]:
        note(f"The file gives no schema for these tools, so they were sent with no parameters: {some(bare)}.")
    if odd := [tool.name for tool in tools if tool.name != sendable_name(tool.name)]:
        note(f"These tools' names were sent with `_` for each sign that clients replace: {some(odd)}.")
    return [tool.model_copy(update={"name": sendable_name(tool.name)}) for tool in tools]


def _ask_to_start(config: McpConfig, agreed: bool) -> None:
    if not config.servers:
        return
    local = [server for server in config.servers if server.command]
    remote = [server for server in config.servers if not server.command]
    for servers, what in ((local, "started, with your environment"), (remote, "contacted")):
        if servers:
            say(f"To list their tools, these MCP servers have to be {what}. No tool is called.")
        for server in servers:
            say(f"  {one_line(server.name)}: {server.shown}")
    if not (agreed or (sys.stdin.isatty() and click.confirm("Go ahead?", err=True))):
        raise InputError("nothing was started or contacted; pass --start-servers to agree")
