"""The MCP servers in the configuration of an agent or an editor."""

import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_list, as_text
from conformance.core.text import one_line
from conformance.wire.credentials import HIDDEN, is_secret_name, masked_command

MAX_SERVERS = 100
_CODEX = "codex-0.177"
# ${NAME} and ${NAME:-default} in Claude Code, ${env:NAME} in the editors, {env:NAME} in opencode.
_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}|\{env:(\w+)\}")
_EDITOR_VARIABLE = re.compile(r"\$\{(input:[^}]*|\w+|/)\}")
_ONLY_THE_CLIENT_KNOWS = re.compile(
    r"\$\{(?:input|command|config|workspaceFolder):[^}]{0,80}\}|\{file:[^}]{0,80}\}"
)
# These programs share Claude Code's key, but do not send its requests.
_OTHER_PROGRAMS = re.compile(r"\.cursor|windsurf|\.gemini|cline_|\.roo|\.kiro|\.lmstudio|claude_desktop")


@dataclass(frozen=True)
class McpServer:
    name: str
    command: list[str] = field(repr=False)
    """The command as written, with its variables. It is empty for a remote server."""
    env: dict[str, str] = field(repr=False)
    cwd: str | None
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    uses_sse: bool
    only_tools: list[str] | None
    not_tools: list[str]
    expands: bool
    """It is true if its client fills in variables in the command. Codex does not."""

    @property
    def texts(self) -> list[str]:
        """Gives each text that may hold a variable."""
        written = [*self.command, self.cwd or "", self.url, *self.env.values()] if self.expands else []
        return [*written, *self.headers.values()]

    @property
    def shown(self) -> str:
        """Shows the user what would run, or what would be sent where, without the secrets."""
        if not self.command:
            headers = [f"{name}: {_masked(name, value)}" for name, value in self.headers.items()]
            return one_line(", with ".join([*masked_command([self.url]), *headers]))
        env = [f"{shlex.quote(name)}={shlex.quote(_masked(name, value))}" for name, value in self.env.items()]
        folder = [f"cd {shlex.quote(self.cwd)} &&"] if self.cwd else []
        return one_line(" ".join([*folder, *env, shlex.join(masked_command(self.command))]))


@dataclass(frozen=True)
class McpConfig:
    shape: str | None
    """The client shape of the program that it belongs to, if the suite has one."""
    servers: list[McpServer]
    notes: list[str]
    """Each note names something that the client would have, and the doctor lacks."""


def read_mcp_config(data: Json, path: Path) -> McpConfig | None:
    """Gives None if `data` is no such configuration."""
    here = as_dict(as_dict(data.get("projects")).get(str(Path.cwd())))
    data = as_dict(as_dict(data.get("customizations")).get("vscode") or data.get("settings")) | data
    mcp = as_dict(data.get("mcp"))
    nested = {} if {"command", "url"} & as_dict(mcp.get("servers")).keys() else as_dict(mcp.get("servers"))
    is_opencode = any(as_dict(each).get("type") in ("local", "remote") for each in nested.values())
    is_claude_code = not _OTHER_PROGRAMS.search(str(path.absolute()))
    places = [
        (_CODEX, data.get("mcp_servers")),
        ("opencode" if is_opencode else None, nested),
        ("opencode", {name: entry for name, entry in mcp.items() if _has_a_transport(entry)}),
        (
            "claude-code" if is_claude_code else None,
            as_dict(data.get("mcpServers")) | as_dict(here.get("mcpServers")),
        ),
        *((None, data.get(key)) for key in ("servers", "context_servers", "mcp.servers", "amp.mcpServers")),
    ]
    shape, entries = next(((shape, each) for shape, each in places if as_dict(each)), (None, None))
    if not entries:
        return None
    if len(entries) > MAX_SERVERS:
        raise InputError(f"more than the limit of {MAX_SERVERS} MCP servers")
    config, known = McpConfig(shape, [], []), _editor_variables(path, data.get("inputs") or mcp.get("inputs"))
    for name, entry in entries.items():
        if as_dict(entry).get("enabled") is not False and as_dict(entry).get("disabled") is not True:
            _add(config, name, as_dict(entry), known)
    return config


def expanded(text: str) -> str:
    return _VARIABLE.sub(lambda found: os.environ.get(found[1] or found[3]) or found[2] or "", text)


def _has_a_transport(entry: Any) -> bool:
    return not as_dict(entry).keys().isdisjoint({"command", "url", "type"})


def _editor_variables(path: Path, inputs: Any) -> dict[str, str]:
    folder = path.absolute().parent
    is_in_a_project = (
        folder.name in (".vscode", ".cursor", ".zed", ".devcontainer") and folder.parent != Path.home()
    )
    workspace = folder.parent if is_in_a_project else Path.cwd()
    return {
        **dict.fromkeys(("workspaceFolder", "workspaceRoot"), str(workspace)),
        **dict.fromkeys(("pathSeparator", "/"), os.sep),
        "workspaceFolderBasename": workspace.name,
        "userHome": str(Path.home()),
        **{f"input:{each.get('id')}": str(each["default"]) for each in as_dicts(inputs) if "default" in each},
    }


def _add(config: McpConfig, name: str, entry: Json, known: dict[str, str]) -> None:
    server, about = _server(name, entry, known, config.shape != _CODEX), f"The MCP server {one_line(name)}"
    if not (server.command or server.url):
        config.notes.append(f"{about} was left out: it has neither a command nor a url.")
    elif asked := _ONLY_THE_CLIENT_KNOWS.search("\n".join(server.texts)):
        config.notes.append(f"{about} was left out: only its client can fill in {one_line(asked[0])}.")
    else:
        config.servers.append(server)
        used = (found for text in server.texts for found in _VARIABLE.finditer(text) if found[2] is None)
        if unset := sorted({found[1] or found[3] for found in used} - os.environ.keys()):
            config.notes.append(f"{about} got no value for {', '.join(unset)}, which the environment lacks.")
        if entry.get("envFile"):
            config.notes.append(f"{about} did not get the variables of its envFile; export them first.")


def _server(name: str, entry: Json, known: dict[str, str], expands: bool) -> McpServer:
    def filled(value: Any) -> str:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return _EDITOR_VARIABLE.sub(lambda found: known.get(found[1], found[0]), text) if expands else text

    def first(*keys: str) -> Any:
        return next((entry[key] for key in keys if entry.get(key) is not None), None)

    # Older versions of Zed keep the program, its arguments and its variables under `command`.
    if zed := as_dict(entry.get("command")):
        entry = entry | zed | {"command": zed.get("path")}
    command = entry.get("command")
    words = [command] if as_text(command) else as_list(command)
    # Cursor takes a whole command line here.
    if expands and re.fullmatch(r"[\w.-]+ [^'\"]+", as_text(command)) and not entry.get("args"):
        words = as_text(command).split()
    headers = {key: filled(value) for key, value in as_dict(first("headers", "http_headers")).items()}
    headers |= {key: f"${{{value}}}" for key, value in as_dict(entry.get("env_http_headers")).items()}
    if variable := as_text(entry.get("bearer_token_env_var")):
        headers["Authorization"] = f"Bearer ${{{variable}}}"
    env, only = as_dict(first("env", "environment")), first("enabled_tools", "includeTools")
    url = filled(first("url", "serverUrl", "httpUrl") or "")
    return McpServer(
        name,
        [filled(word) for word in (*words, *as_list(entry.get("args")))] if words else [],
        {key: filled(value) for key, value in env.items() if value is not None},
        filled(first("cwd") or "") or None,
        url,
        headers,
        entry.get("type") == "sse" or url.partition("?")[0].endswith("/sse"),
        None if only is None else as_list(only),
        as_list(first("disabled_tools", "disabledTools", "excludeTools")),
        expands,
    )


def _masked(name: str, value: str) -> str:
    """A variable's name stays, since it tells which secret goes where."""
    value = re.sub(r"\{env:(\w+)\}", lambda found: f"${{{found[1]}}}", value.replace("${env:", "{env:"))
    if is_secret_name(name) and re.fullmatch(r"((?i:bearer|basic|token) )?\S+", value) and "${" not in value:
        return HIDDEN
    if is_secret_name(name) and "${" not in value:
        return masked_command([f"key={value}"])[0].removeprefix("key=")
    return masked_command([value])[0]
