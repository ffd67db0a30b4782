"""Starts or contacts the MCP servers of a configuration, and asks each for its tools. It never calls one."""

import asyncio
import contextlib
import errno
import logging
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from conformance.catalog.offering import as_offered, handling_of
from conformance.catalog.tool_lists import read_tool
from conformance.core.records.tools import ClientShape, Tool
from conformance.core.text import one_line
from conformance.tools.doctor.mcp_config import McpConfig, McpServer, expanded
from conformance.wire.client import run_blocking

# `npx` and `uvx` may have to download the server first.
START_SECONDS = 90
MAX_PAGES = 100
_GUARD = Path(__file__).with_name("mcp_guard.py")


def tools_of(config: McpConfig, shape: ClientShape | None, note: Callable[[str], None]) -> list[Tool]:
    """Lists the tools as the client offers them. `note` hears of each server that is left out."""
    # The SDK logs a server's stray output, which can hold its secrets.
    for name in ("mcp", "client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    tools = []
    for server in config.servers:
        statuses: list[int] = []
        try:
            listed = run_blocking(_list_tools(server, statuses))
        except Exception as error:  # It is another program, which can fail in any way.
            note(f"The MCP server {one_line(server.name)} was left out: {_why(error, server, statuses)}.")
            continue
        allowed = (tool for tool in listed if server.only_tools is None or tool.name in server.only_tools)
        if offered := [tool for tool in allowed if tool.name not in server.not_tools]:
            tools += as_offered(offered, server.name, handling_of(shape))
    return tools


async def _list_tools(server: McpServer, statuses: list[int]) -> list[Tool]:
    async with asyncio.timeout(START_SECONDS):
        # Servers on old SDKs end when they are asked for the newest protocol, so they get a second try.
        with contextlib.suppress(Exception):
            return await _ask(server, "auto", statuses)
        return await _ask(server, "legacy", statuses)


async def _ask(server: McpServer, mode: Literal["auto", "legacy"], statuses: list[int]) -> list[Tool]:
    tools, cursor = [], None
    async with contextlib.AsyncExitStack() as stack:
        transport = _local(server, stack) if server.command else await _remote(server, stack, statuses)
        client = await stack.enter_async_context(Client(transport, mode=mode))
        for _ in range(MAX_PAGES):
            page = await client.list_tools(cursor=cursor)
            tools += [read_tool(tool.model_dump(mode="json", by_alias=True)) for tool in page.tools]
            if not (cursor := page.next_cursor):
                break
    return tools


def _local(server: McpServer, stack: contextlib.AsyncExitStack) -> Any:
    fill = expanded if server.expands else str
    command, cwd = [*map(fill, server.command)], os.path.expanduser(fill(server.cwd or "."))  # noqa: PTH111
    env = {**os.environ, **{name: fill(value) for name, value in server.env.items()}}
    # On Windows the SDK puts the server into a job, which ends with this process.
    if os.name == "posix":
        program = str(Path(cwd, command[0]).absolute()) if os.sep in command[0] else command[0]
        if not shutil.which(program, path=env.get("PATH")):
            raise FileNotFoundError(errno.ENOENT, "no such program")
        command = [sys.executable, "-I", "-S", str(_GUARD), str(os.getpid()), *command]
    parameters = StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=cwd)
    return stdio_client(parameters, stack.enter_context(Path(os.devnull).open("w")))


async def _remote(server: McpServer, stack: contextlib.AsyncExitStack, statuses: list[int]) -> Any:
    async def record(response: httpx2.Response) -> None:
        statuses.append(response.status_code)

    url = expanded(server.url) if server.expands else server.url
    headers = {name: expanded(value).strip() for name, value in server.headers.items()}
    if server.uses_sse:
        return sse_client(url, headers)
    http = httpx2.AsyncClient(headers=headers, timeout=START_SECONDS, event_hooks={"response": [record]})
    return streamable_http_client(url, http_client=await stack.enter_async_context(http))


def _why(error: BaseException, server: McpServer, statuses: list[int]) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return f"it listed no tools within {START_SECONDS} s"
    if server.command:
        if isinstance(error, OSError) and error.strerror:
            return f"its command could not be started ({error.strerror})"
        return "it ended, or did not answer as an MCP server"
    status = statuses[-1] if statuses else None
    if isinstance(error, httpx2.HTTPStatusError):
        status = error.response.status_code
    if status in (401, 403):
        return f"it refused the configuration's headers with HTTP {status}, and the doctor does not log in"
    return f"it answered with HTTP {status}, and no list of tools" if status else "it could not be reached"
