"""Which shipped cases decide each client's verdict, and what a user loses when they fail.

The table names cases, not results, so that results from any release get today's verdicts.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from conformance.core.clients.profiles import Client

_AGENTS = (Client.CODEX, Client.OPENCODE, Client.CLAUDE_CODE)
_ALL = (*_AGENTS, Client.SDK)
STREAM_HELPER = "stream helper"


@dataclass(frozen=True)
class Need:
    name: str
    cases: Mapping[str, tuple[str, ...]]
    """By name, the clients that need it."""
    is_core: bool = False
    """Without it, an ordinary task fails."""
    only_rule: str | None = None


def _cases(clients: tuple[str, ...], names: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(names.split(), clients)


# A finding counts against the first need that it fits.
NEEDS = (
    # A dropped message makes the scripted model say so in place of its answer. A real model would still answer.
    Need("developer prompt", _cases((Client.CODEX,), "codex/answer"), only_rule="prompt.tripwire"),
    Need(
        "an answer",
        _cases(_ALL, "basics/text-answer basics/conversation basics/tools-not-used")
        | _cases(_AGENTS, "reasoning/before-text")
        | {
            "codex/answer": (Client.CODEX,),
            "opencode/answer": (Client.OPENCODE,),
            "claude-code/answer": (Client.CLAUDE_CODE,),
            "basics/string-input": (Client.SDK,),
        },
        is_core=True,
    ),
    Need(
        "a call",
        _cases(_ALL, "basics/tool-call")
        | _cases(_AGENTS, "reasoning/before-call")
        | _cases((Client.CODEX,), "codex/web-search-tool"),
        is_core=True,
    ),
    Need(
        "a call's result",
        _cases(_ALL, "basics/tool-loop")
        | _cases((Client.CODEX,), "codex/shell-loop codex/reasoning-replay tasks/codex-shell")
        | _cases(
            (Client.OPENCODE,),
            "opencode/shell-loop opencode/reasoning-replay tasks/opencode-shell",
        )
        | _cases(
            (Client.CLAUDE_CODE,),
            "claude-code/shell-loop claude-code/reasoning-replay tasks/claude-code-shell",
        ),
        is_core=True,
    ),
    Need(
        "MCP tools",
        _cases(
            (Client.CODEX,),
            "codex/mcp-call codex/namespace-call mcp/one-namespace mcp/all-namespaces "
            "input/namespace-is-counted tasks/codex",
        )
        | _cases((Client.OPENCODE,), "opencode/mcp-call mcp/one-server tasks/opencode")
        | _cases(
            (Client.CLAUDE_CODE,),
            "claude-code/mcp-call claude-code/tool-search mcp/one-server tasks/claude-code",
        ),
    ),
    Need("parallel calls", _cases(_ALL, "parallel/by-default parallel/replay")),
    Need(
        "text before a call",
        _cases(_ALL, "preamble/before-call") | _cases((Client.CODEX,), "codex/two-commands"),
    ),
    # The user speaks right after a tool's result, which an undisturbed task never has.
    Need("a request in mid-task", _cases((Client.OPENCODE,), "opencode/read-and-edit")),
    Need("environment message", _cases((Client.CLAUDE_CODE,), "claude-code/environment")),
    Need("system prompt", _cases(_ALL, "input/system-prompt")),
    Need(
        "developer prompt",
        _cases((Client.CODEX,), "codex/instructions-and-developer codex/two-developer-messages"),
    ),
)

# Clients send these too, and get by when one fails. Such a fault is noted beside the verdict.
EDGE_CASES = frozenset(
    """
    claude-code/image-result claude-code/web-search claude-code/tool-addition claude-code/billing-header
    claude-code/results-and-text claude-code/tool-reference codex/websocket codex/compaction
    codex/retry opencode/title opencode/image-result concurrency/disconnect concurrency/long-and-short
    history/call-message-content history/call-to-absent-tool history/empty-result
    input/consecutive-user-messages input/content-parts input/earlier-call-arguments input/tool-description
    limits/cut-in-arguments limits/cut-in-text limits/no-limit usage/not-requested
    prompt/claude-code prompt/codex prompt/opencode
    values/json-in-a-string values/markup values/nested values/padding values/shell-command
    values/strings-that-look-typed values/unbalanced-json
    """.split()  # noqa: SIM905
)


def clients_needing(case: str) -> set[str]:
    return {client for need in NEEDS for client in need.cases.get(case, ())}
