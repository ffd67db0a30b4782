"""From the file that a user names to a request, asking before any MCP server is started."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.apis.common.prompt import Prompt, TextMessage
from conformance.catalog.library import Library
from conformance.core.errors import InputError
from conformance.core.paths import CASES
from conformance.core.text import one_line, say
from conformance.tools.doctor.edits import QUESTION
from conformance.tools.doctor.inputs import GivenRequest, read_input
from conformance.tools.doctor.mcp_config import McpConfig


def request_in(
    file: Path, api: Api | None, number: int | None, start_servers: bool, note: Callable[[str], None]
) -> GivenRequest:
    """`number` chooses among several requests. `note` hears of all that was left out or changed."""
    given = read_input(file.expanduser(), api, number)
    if isinstance(given, GivenRequest):
        return given
    if isinstance(given, McpConfig):
        # Here, because the MCP SDK takes a second to import.
        from conformance.tools.doctor.mcp_servers import tools_of

        _ask_to_start(given, start_servers)
        shape, left_out = Library(CASES).shape(given.shape), list[str]()
        api = api or APIS[shape.api]
        tools = tools_of(given, shape if api.name == shape.api else None, left_out.append)
        if not tools:
            raise InputError(" ".join(["no MCP server of that configuration listed a tool.", *left_out]))
        for line in left_out:
            note(line)
    else:
        tools = given
        api = api or next(each for each in APIS.values() if not each.cannot_express(tools))
    if why := api.cannot_express(tools):
        raise InputError(f"the {api.name} API {why}; choose another with --api")
    return GivenRequest(api, api.write_request(Prompt("", [TextMessage("user", [QUESTION])], True, tools)))


def _ask_to_start(config: McpConfig, agreed: bool) -> None:
    if not (local := [server for server in config.servers if server.command]):
        return
    say("To list their tools, these MCP servers have to be started. No tool is called.")
    for server in local:
        say(f"  {one_line(server.name)}: {server.shown}")
    if not (agreed or (sys.stdin.isatty() and click.confirm("Start them?", err=True))):
        raise InputError("nothing was started; pass --start-servers to agree")
