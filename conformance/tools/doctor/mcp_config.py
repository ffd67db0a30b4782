"""The MCP servers in the configuration of Codex, opencode or Claude Code."""

import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_list, as_text, show
from conformance.core.text import one_line

MAX_SERVERS = 100
# ${NAME} and ${NAME:-default} in Claude Code, {env:NAME} in opencode.
_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}|\{env:(\w+)\}")
_ABOUT_A_SECRET = re.compile(r"key|token|secret|passw|auth|credential", re.I)


@dataclass(frozen=True)
class McpServer:
    name: str
    command: list[str] = field(repr=False)
    """As written, with its variables. Empty for a remote server."""
    env: dict[str, str] = field(repr=False)
    cwd: str | None
    only_tools: list[str] | None
    not_tools: list[str]

    @property
    def shown(self) -> str:
        """For the user to agree to: the command, without what looks like a secret."""
        words = [
            "..."
            if before.startswith("-") and "=" not in before and _ABOUT_A_SECRET.search(before)
            else _masked(word)
            for before, word in zip(["", *self.command], self.command, strict=False)
        ]
        return one_line(" ".join([*(f"{name}=..." for name in self.env), shlex.join(words)]))


@dataclass(frozen=True)
class McpConfig:
    shape: str
    """The client shape of the program that it belongs to."""
    servers: list[McpServer]


def read_mcp_config(data: Json) -> McpConfig | None:
    """None if `data` is no such configuration."""
    here = as_dict(as_dict(data.get("projects")).get(str(Path.cwd())))
    by_shape = {
        "codex-0.177": as_dict(data.get("mcp_servers")),
        "opencode": as_dict(data.get("mcp")),
        "claude-code": as_dict(data.get("mcpServers")) | as_dict(here.get("mcpServers")),
    }
    for shape, entries in by_shape.items():
        if len(entries) > MAX_SERVERS:
            raise InputError(f"more than the limit of {MAX_SERVERS} MCP servers")
        if entries:
            on = {name: as_dict(entry) for name, entry in entries.items() if _is_on(as_dict(entry))}
            return McpConfig(shape, [_server(name, entry) for name, entry in on.items()])
    return None


def expanded(text: str) -> str:
    return _VARIABLE.sub(lambda found: os.environ.get(found[1] or found[3], found[2] or ""), text)


def _is_on(entry: Json) -> bool:
    return entry.get("enabled") is not False and entry.get("disabled") is not True


def _server(name: str, entry: Json) -> McpServer:
    command = entry.get("command")
    words = [command] if isinstance(command, str) else as_list(command)
    if not words and "url" not in entry:
        raise InputError(f"the MCP server {show(name)} has neither a command nor a url")
    env = {each: f"${{{each}}}" for each in as_list(entry.get("env_vars")) if isinstance(each, str)}
    env |= {key: str(value) for key, value in as_dict(entry.get("env") or entry.get("environment")).items()}
    return McpServer(
        name,
        [str(word) for word in (*words, *as_list(entry.get("args")))] if words else [],
        env,
        as_text(entry.get("cwd")) or None,
        as_list(entry["enabled_tools"]) if "enabled_tools" in entry else None,
        as_list(entry.get("disabled_tools")),
    )


def _masked(word: str) -> str:
    if (assigned := re.match(r"([\w-]+)\s*[=:]", word)) and _ABOUT_A_SECRET.search(assigned[1]):
        return f"{assigned[0]}..."
    word = re.sub(r"(?<=://)[^/@\s]+(?=@)|(?<=\?)\S+=\S+|(?<=Bearer )\S+", "...", word)
    return "..." if re.fullmatch(r"(?=.*\d)[\w-]{24,}|(sk|ghp|xox\w)[-_]\S+", word) else word
