"""Describes each client's package, settings, command line and output."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.clients.profiles import Client
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import as_dict, as_text, show
from conformance.engine.real_clients.task import MCP_SERVER, MCP_TOOL, SHELL_COMMAND

# Clients shape their requests by the model's name, so they get a neutral one. The relay puts the real one in.
MODEL = "local-model"
MCP_START_SECONDS = 60

Events = Sequence[dict[str, Any]]


@dataclass(frozen=True)
class Setup:
    home: Path
    base_url: str
    mcp_command: list[str] | None
    stream_retries: int = 1


@dataclass(frozen=True)
class Agent:
    client: Client
    package: str
    """The npm package, with placeholders that `install` fills in for this machine."""
    program: str
    """A glob that finds the program under node_modules."""
    configure: Callable[[Setup], None]
    arguments: tuple[str, ...]
    """The prompt is added after these arguments."""
    variables: dict[str, str]
    answers: Callable[[Events], list[str]]
    errors: Callable[[Events], list[str]]
    fallbacks: int = 0
    """The client answers this many 400s with a simpler request, and does not tell its user."""


def _configure_codex(setup: Setup) -> None:
    # Codex's own sandbox is off, because it cannot always start inside ours, and the server would get the blame.
    settings = f"""
model = "{MODEL}"
model_provider = "relay"
approval_policy = "never"
sandbox_mode = "danger-full-access"
allow_login_shell = false
project_doc_max_bytes = 0
check_for_update_on_startup = false
analytics = {{enabled = false}}
feedback = {{enabled = false}}
otel = {{exporter = "none", metrics_exporter = "none"}}
features = {{plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false}}

[model_providers.relay]
name = "relay"
base_url = "{setup.base_url}"
wire_api = "responses"
env_key = "RELAY_KEY"
request_max_retries = 0
stream_max_retries = {setup.stream_retries}
"""
    if setup.mcp_command:
        command, *arguments = (json.dumps(word, ensure_ascii=False) for word in setup.mcp_command)
        settings += f"""
[mcp_servers.{MCP_SERVER}]
command = {command}
args = [{", ".join(arguments)}]
startup_timeout_sec = {MCP_START_SECONDS}
required = true
"""
    write_atomically(setup.home / ".codex" / "config.toml", settings)


def _codex_answers(events: Events) -> list[str]:
    items = [as_dict(event.get("item")) for event in events if event.get("type") == "item.completed"]
    return [as_text(item.get("text")) for item in items if item.get("type") == "agent_message"]


def _codex_errors(events: Events) -> list[str]:
    failed = [event for event in events if event.get("type") == "turn.failed"]
    return [as_text(as_dict(event.get("error")).get("message")) for event in failed]


def _configure_opencode(setup: Setup) -> None:
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": setup.base_url, "apiKey": "none"},
        "models": {MODEL: {}},
    }
    server = {"type": "local", "command": setup.mcp_command, "timeout": MCP_START_SECONDS * 1000}
    settings = {
        "autoupdate": False,
        "share": "disabled",
        "snapshot": False,
        "enabled_providers": ["relay"],
        "model": f"relay/{MODEL}",
        "provider": {"relay": provider},
        "mcp": {MCP_SERVER: server} if setup.mcp_command else {},
        # Nobody is there to ask, so `ask` refuses. Unlike `deny`, it leaves the tool in the request.
        "permission": {
            "*": "ask",
            "bash": {"*": "ask", SHELL_COMMAND: "allow"},
            f"{MCP_SERVER}_{MCP_TOOL}": "allow",
            "invalid": "allow",
        },
    }
    write_atomically(setup.home / ".config" / "opencode" / "opencode.json", json.dumps(settings))


def _opencode_answers(events: Events) -> list[str]:
    return [
        as_text(as_dict(event.get("part")).get("text")) for event in events if event.get("type") == "text"
    ]


def _opencode_errors(events: Events) -> list[str]:
    errors = [as_dict(event.get("error")) for event in events if event.get("type") == "error"]
    return [as_text(as_dict(error.get("data")).get("message")) or show(error) for error in errors]


def _configure_claude_code(setup: Setup) -> None:
    # With tool search, the first request would lack the MCP tool. `claude-code/tool-search` has that form.
    variables = {"ANTHROPIC_BASE_URL": setup.base_url.removesuffix("/v1"), "ENABLE_TOOL_SEARCH": "false"}
    allowed = [f"Bash({SHELL_COMMAND})", f"mcp__{MCP_SERVER}__{MCP_TOOL}"]
    settings = {"env": variables, "permissions": {"allow": allowed, "defaultMode": "dontAsk"}}
    write_atomically(setup.home / ".claude" / "settings.json", json.dumps(settings))
    command = setup.mcp_command
    servers = {MCP_SERVER: {"type": "stdio", "command": command[0], "args": command[1:]}} if command else {}
    write_atomically(setup.home / ".claude.json", json.dumps({"mcpServers": servers}))


def _claude_code_results(events: Events, failed: bool) -> list[str]:
    results = [event for event in events if event.get("type") == "result"]
    return [as_text(each.get("result")) for each in results if bool(each.get("is_error")) == failed]


_OPENCODE_OFF = (
    "AUTOUPDATE",
    "MODELS_FETCH",
    "LSP_DOWNLOAD",
    "DEFAULT_PLUGINS",
    "PROJECT_CONFIG",
    "CLAUDE_CODE",
)

AGENTS: dict[str, Agent] = {
    Client.CODEX: Agent(
        client=Client.CODEX,
        package="@openai/codex@{version}-linux-{processor}",
        program="@openai/codex/vendor/*/bin/codex",
        configure=_configure_codex,
        arguments=("exec", "--json", "--skip-git-repo-check", "--"),
        variables={"RELAY_KEY": "none"},
        answers=_codex_answers,
        errors=_codex_errors,
    ),
    Client.OPENCODE: Agent(
        client=Client.OPENCODE,
        package="opencode-linux-{processor}{baseline}{libc}@{version}",
        program="opencode-linux-*/bin/opencode",
        configure=_configure_opencode,
        # Without a title it first asks the model for one, in a request that holds the task's cue.
        arguments=("run", "--pure", "--format", "json", "--title", "task", "--"),
        variables={"npm_config_offline": "true"}
        | {f"OPENCODE_DISABLE_{name}": "1" for name in _OPENCODE_OFF},
        answers=_opencode_answers,
        errors=_opencode_errors,
    ),
    Client.CLAUDE_CODE: Agent(
        client=Client.CLAUDE_CODE,
        package="@anthropic-ai/claude-code-linux-{processor}{libc}@{version}",
        program="@anthropic-ai/claude-code-linux-*/claude",
        configure=_configure_claude_code,
        # With all its tools, a request is too long for the scripted model. `claude-code/answer` has their schemas.
        arguments=(
            "--print",
            "--output-format=stream-json",
            "--verbose",
            f"--model={MODEL}",
            "--tools=Bash",
            "--",
        ),
        variables={
            "ANTHROPIC_API_KEY": "none",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            # It would hide a broken stream, at the cost of running the model twice on every turn.
            "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "MCP_TIMEOUT": str(MCP_START_SECONDS * 1000),
            "SHELL": "/bin/bash",
        },
        answers=lambda events: _claude_code_results(events, failed=False),
        errors=lambda events: _claude_code_results(events, failed=True),
        fallbacks=3,
    ),
}
