"""Says which turn of a conversation lost the server's prefix cache, and whether the client's own request changed."""

import hashlib
from collections import deque
from dataclasses import dataclass

from conformance.apis.common.response import DecodedResponse
from conformance.rules.cache import KEPT_SHARE

# An agent and its subagents keep several conversations going at once.
REMEMBERED_TURNS = 64
MAX_MESSAGES = 2000


@dataclass(frozen=True)
class TurnSummary:
    """This is what is remembered of an exchange. It holds no text of the user's."""

    name: str
    parts: list[tuple[str, bytes]]
    """The tools and then each message, with what to call it and its hash."""
    opening: bytes
    """The hash of the last user's message before the first answer, by which a conversation is known."""
    input_tokens: int
    cached_tokens: int


def summarise(name: str, response: DecodedResponse) -> TurnSummary | None:
    """Gives None unless the server counted the cached tokens."""
    request, usage = response.request, response.turn.usage
    if not (response.served and usage and usage.input and usage.cached is not None):
        return None
    messages = request.messages[:MAX_MESSAGES]
    parts = [("the model", _hash(request.model)), ("the tools", _hash(request.tool_list))]
    parts += [
        (f"message {number} ({message.role[:20]})", _hash((message.role, message.parts)))
        for number, message in enumerate(messages, 1)
    ]
    answered = next((i for i, each in enumerate(messages) if each.role == "assistant"), len(messages))
    questions = [each.parts[-1:] for each in messages[:answered] if each.role == "user"]
    return TurnSummary(name, parts, _hash(questions[-1:]), usage.input, usage.cached)


def _hash(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode(errors="replace")).digest()[:8]


class CacheWatch:
    def __init__(self) -> None:
        self._turns: deque[TurnSummary] = deque(maxlen=REMEMBERED_TURNS)
        self._has_cached = False
        self.misses = 0

    def add(self, turn: TurnSummary) -> str | None:
        """Gives a sentence if this turn goes on from an earlier one, and reused less than half of its prompt."""
        earlier = (each for each in reversed(self._turns) if each.opening == turn.opening)
        before = next((each for each in earlier if len(each.parts) < len(turn.parts)), None)
        self._turns.append(turn)
        self._has_cached |= turn.cached_tokens > 0
        if before is None or turn.cached_tokens >= KEPT_SHARE * before.input_tokens:
            return None
        changed = next(
            (name for (name, old), (_, new) in zip(before.parts, turn.parts, strict=False) if old != new),
            None,
        )
        if changed:
            why = f"The client's own request changed there, first in {changed}."
        elif self._has_cached:
            why = "The client only added to its request, so the server or its template lost the cache."
        else:
            why = "The client only added to its request. The server has reported no cached token so far."
        self.misses += 1
        return (
            f"cache: {turn.name} reused {turn.cached_tokens:,} of the {before.input_tokens:,} tokens "
            f"of the turn before, {before.name}. {why}"
        )
