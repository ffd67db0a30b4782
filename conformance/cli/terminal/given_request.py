"""Turns the file that a user names into a request. It asks before any MCP server is started."""

import sys
from collections.abc import Callable
from pathlib import Path

import click
import httpx

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.apis.common.features import QUESTION
from conformance.apis.common.request import NeutralRequest, OfferedTool, RequestMessage
from conformance.catalog.library import Library
from conformance.catalog.offering import sendable_name
from conformance.cli.terminal.flags import together
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_list
from conformance.core.paths import CASES
from conformance.core.records.tools import Tool
from conformance.core.text import counted, one_line, say
from conformance.tools.doctor.inputs import read_input
from conformance.tools.doctor.mcp_config import McpConfig
from conformance.tools.doctor.saved_request import GivenRequest, some

request_options = together(
    click.option(
        "--request",
        "number",
        type=click.IntRange(1),
        metavar="N",
        help="which request of several (default: the last that failed)",
    ),
    click.option(
        "--api",
        type=click.Choice([str(name) for name in APIS], case_sensitive=False),
        callback=lambda _context, _option, name: APIS.get(name),
        help="where the file leaves it open",
    ),
    click.option(
        "--start-servers",
        is_flag=True,
        help="start or contact the servers of an MCP configuration without asking",
    ),
)


def request_in(file: Path, api: Api | None, number: int | None, start_servers: bool) -> GivenRequest:
    """`number` chooses among several requests."""
    given = read_input(file.expanduser(), api, number)
    if isinstance(given, GivenRequest):
        return given
    notes: list[str] = []
    shape = None
    if isinstance(given, McpConfig):
        # It is imported here, because the MCP SDK takes a second to import.
        from conformance.tools.doctor.mcp_servers import tools_of

        _ask_to_start(given, start_servers)
        notes += given.notes
        shape = Library(CASES).shape(given.shape) if given.shape else None
        api = api or (APIS[shape.api] if shape else next(iter(APIS.values())))
        shape = shape if shape and api.name == shape.api else None
        tools = tools_of(given, shape, notes.append)
        if not tools:
            raise InputError(" ".join(["no MCP server of that configuration listed a tool.", *notes]))
        if not shape:
            notes.append(
                "Each tool was named SERVER_TOOL, with its schema unchanged; your client may write them otherwise."
            )
    else:
        tools = _as_clients_send(given, notes.append)
        api = api or next((each for each in APIS.values() if not each.cannot_express(tools)), None)
        if not api:
            raise InputError("no API takes all of these tools in one request")
    if why := api.cannot_express(tools):
        raise InputError(f"the {api.name} API {why}; choose another with --api")
    question, offered = RequestMessage.of_text("user", QUESTION), [*map(OfferedTool.of, tools)]
    body = api.write_request(NeutralRequest("", [question], True, offered))
    return GivenRequest(api, body, notes=notes, agent=shape.client if shape else None)


def what_was_read(api: Api, body: Json, base: str) -> str:
    history, tools = body.get(api.history_field), as_list(body.get("tools"))
    messages = len(history) if isinstance(history, list) else int(history is not None)
    tool_count = sum(len(as_list(as_dict(tool).get("tools"))) or 1 for tool in tools)
    path = httpx.URL(base + api.path).path
    return f"Read a {api.name} request for POST {path}: {counted(messages, 'message')}, {counted(tool_count, 'tool')}."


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
