"""What each client is. Rules name the clients that they break, so a new one starts with no claim."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

ANYTHING_VALID = frozenset({"anything valid"})


@dataclass(frozen=True)
class Profile:
    name: str
    heading: str
    """Its name in a table."""
    label: str
    """Its name in a sentence."""
    apis: tuple[str, ...]
    always_streams: bool
    sends: frozenset[str] = frozenset()
    """What its requests can hold beyond messages and function tools; `catalog/senders.py` has the words."""
    has_verdict: bool = True
    """Without one, it is only named in findings."""

    def can_send(self, api: str, stream: bool) -> bool:
        return api in self.apis and (stream or not self.always_streams)


PROFILES = {
    profile.name: profile
    for profile in (
        Profile(
            "codex",
            "Codex",
            "Codex",
            ("responses",),
            always_streams=True,
            sends=frozenset(
                {"developer messages", "namespaces", "hosted tools", "a JSON answer", "one call at a time"}
            ),
        ),
        Profile(
            "opencode",
            "opencode",
            "opencode",
            ("chat",),
            always_streams=True,
            sends=frozenset({"whole schemas"}),
        ),
        Profile(
            "openai-sdk",
            "OpenAI SDK",
            "the OpenAI SDK",
            ("chat", "responses"),
            always_streams=False,
            sends=ANYTHING_VALID,
        ),
        Profile(
            "claude-code",
            "Claude Code",
            "Claude Code",
            ("messages",),
            always_streams=True,
            sends=frozenset({"whole schemas"}),
        ),
        Profile(
            "anthropic-sdk",
            "Anthropic SDK",
            "the Anthropic SDK",
            ("messages",),
            always_streams=False,
            sends=ANYTHING_VALID,
            has_verdict=False,
        ),
    )
}


def with_verdicts() -> dict[str, Profile]:
    return {name: profile for name, profile in PROFILES.items() if profile.has_verdict}


def profile_of(client: str) -> Profile:
    """A client that only a later release knows is shown by its stored name."""
    return PROFILES.get(client) or Profile(client, client, client, (), always_streams=False)


def labels(clients: Iterable[str]) -> str:
    return ", ".join(profile_of(client).label for client in clients)


class Client(StrEnum):
    """The names of the profiles, for rules."""

    CODEX = "codex"
    OPENCODE = "opencode"
    SDK = "openai-sdk"
    CLAUDE_CODE = "claude-code"
    ANTHROPIC_SDK = "anthropic-sdk"


# Written out, so that a new profile does not join it.
MEASURED_CLIENTS = frozenset(
    {Client.CODEX, Client.OPENCODE, Client.SDK, Client.CLAUDE_CODE, Client.ANTHROPIC_SDK}
)
