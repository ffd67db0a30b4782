"""Put a client's history into the shape that chat templates were trained on."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from .conversation import Json, Message


def shows_later_system(render: Callable[[list[Json]], str]) -> bool:
    """Whether a template has a place for a system message after the first turn."""
    roles = ("system", "user", "assistant", "system", "user")
    try:
        prompt = render([{"role": role, "content": f"Message {at}."} for at, role in enumerate(roles)])
    except Exception:  # A template is a program, and can raise anything at odd input.
        return False
    return re.findall(r"Message (\d)\.", prompt) == list("01234")


def normalise(messages: list[Message], system_in_place: bool = False) -> list[Message]:
    """Strict templates take one system message, in first place. To move one there loses the prefix cache."""
    if not system_in_place:
        messages = sorted(messages, key=lambda message: message.role != "system")
    history: list[Message] = []
    for role, group in groupby(messages, key=lambda message: message.role):
        if role == "system":
            text = _paragraphs(message.text for message in group)
            history += [Message("system", text)] if text else []
        elif role == "assistant":
            history.append(_one_turn(list(group)))
        elif role == "tool" and history:
            history += _in_call_order(group, history[-1])
        else:
            history += group
    return history


def _one_turn(parts: list[Message]) -> Message:
    """A preamble rendered as a turn of its own would teach the model to stop after preambles."""
    return Message(
        "assistant",
        _paragraphs(part.text for part in parts),
        _paragraphs(part.reasoning for part in parts),
        tuple(call for part in parts for call in part.calls),
    )


def _in_call_order(results: Iterable[Message], turn: Message) -> list[Message]:
    """Most templates print no ids, so only its place ties a result to its call."""
    places = {call.id: place for place, call in enumerate(turn.calls)}
    return sorted(results, key=lambda result: places.get(result.call_id, len(places)))


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))
