"""Starts the MCP servers of a configuration, and asks each for its tools. It never calls one."""

import asyncio
import logging
import os
import re
from collections.abc import Callable
from pathlib import Path

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.types import PaginatedRequestParams

from conformance.catalog.library import as_offered
from conformance.catalog.tool_lists import read_tool
from conformance.core.records.tools import ClientShape, Tool
from conformance.tools.doctor.mcp_config import McpConfig, McpServer, expanded
from conformance.wire.client import run_blocking

# `npx` and `uvx` may have to download the server first.
START_SECONDS = 90
MAX_PAGES = 100


def tools_of(config: McpConfig, shape: ClientShape | None, note: Callable[[str], None]) -> list[Tool]:
    """As the client offers them. `note` hears of each server that is left out."""
    # The SDK logs a server's stray output, which can hold its secrets.
    logging.getLogger("mcp").setLevel(logging.CRITICAL + 1)
    tools = []
    for server in config.servers:
        if not server.command:
            note(
                f"The MCP server {server.name} is remote, and was left out: only the URL that you gave is contacted."
            )
            continue
        try:
            listed = run_blocking(_list_tools(server))
        except Exception as error:  # Another program, which can fail in any way.
            note(f"The MCP server {server.name} was left out: {_why(error)}.")
            continue
        allowed = (tool for tool in listed if server.only_tools is None or tool.name in server.only_tools)
        offered = [tool for tool in allowed if tool.name not in server.not_tools]
        if offered:
            tools += as_offered(offered, re.sub(r"[^\w-]", "_", server.name, flags=re.A), shape)
    return tools


async def _list_tools(server: McpServer) -> list[Tool]:
    program, *arguments = map(expanded, server.command)
    env = {name: expanded(value) for name, value in server.env.items()}
    parameters = StdioServerParameters(command=program, args=arguments, env=env, cwd=server.cwd)
    tools, cursor = [], None
    with Path(os.devnull).open("w") as nowhere:
        async with (
            stdio_client(parameters, nowhere) as streams,
            ClientSession(*streams) as client,
            asyncio.timeout(START_SECONDS),
        ):
            await client.initialize()
            for _ in range(MAX_PAGES):
                page = await client.list_tools(params=PaginatedRequestParams(cursor=cursor))
                data = page.model_dump(mode="json", by_alias=True)
                tools += [read_tool(entry) for entry in data["tools"]]
                if not (cursor := data.get("nextCursor")):
                    break
    return tools


def _why(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return f"it listed no tools within {START_SECONDS} s"
    if isinstance(error, OSError) and error.strerror:
        return f"its command could not be started ({error.strerror})"
    return "it ended, or did not answer as an MCP server"
