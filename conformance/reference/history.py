"""Put a client's history into the shape that chat templates were trained on."""

from collections.abc import Iterable
from itertools import groupby

from .conversation import Message


def normalise(messages: list[Message]) -> list[Message]:
    # Strict templates take one system message, and only in first place.
    system = _paragraphs(message.text for message in messages if message.role == "system")
    history = [Message("system", system)] if system else []
    others = (message for message in messages if message.role != "system")
    for role, group in groupby(others, key=lambda message: message.role):
        if role == "assistant":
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
