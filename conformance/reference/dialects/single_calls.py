"""Fit a history to templates that can show only one call in a message."""

from ..conversation import Json


def one_call_a_message(messages: list[Json]) -> list[Json]:
    """Turn parallel calls into a run of calls, each followed by its result."""
    spread: list[Json] = []
    waiting: list[Json] = []
    for message in messages:
        if message["role"] != "tool":
            spread += waiting
            first, *others = message.get("tool_calls", [None])
            spread.append(message | {"tool_calls": [first]} if others else message)
            waiting = [{"role": "assistant", "content": "", "tool_calls": [call]} for call in others]
            continue
        if waiting and waiting[0]["tool_calls"][0]["id"] == message["tool_call_id"]:
            spread.append(waiting.pop(0))
        spread.append(message)
    return spread + waiting
