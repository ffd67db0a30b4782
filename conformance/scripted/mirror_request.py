"""Makes any request of the three APIs ask for the mirror."""

import re
from typing import Any

from conformance.core.jsonvalues import Json
from conformance.core.mirror_reply import MIRROR_CUE

# The fields that hold a message's text, a tool's result or a list of their parts, in any of the APIs.
_TEXT_FIELDS = ("content", "output", "text")
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d]) (?=\w)")


def with_mirror_cue(body: Json) -> Json:
    """A copy of `body` with the cue in its first user's message, or in every message if it has no such text.

    The cue stays in that place as the conversation grows, so it does not disturb a prefix cache.
    """
    field = "input" if "input" in body else "messages"
    messages = body.get(field)
    for at, message in enumerate(messages if isinstance(messages, list) else ()):
        if isinstance(message, dict) and message.get("role") == "user":
            cued = _cued(message, everywhere=False)
            if cued != message:
                return body | {field: [*body[field][:at], cued, *body[field][at + 1 :]]}
    return with_mirror_cue_everywhere(body)


def with_mirror_cue_everywhere(body: Json) -> Json:
    """A copy of `body` with the cue at both ends of each text that is not the model's own.

    This is for a second try, when the server has lost or cut the message that held the cue.
    """
    fields = body.keys() & {"system", "instructions", "messages", "input"}
    return body | {field: _cued(body[field], everywhere=True) for field in fields}


def _cued(value: Any, everywhere: bool) -> Any:
    if isinstance(value, str):
        if everywhere:
            return f"{MIRROR_CUE} {value} {MIRROR_CUE}"
        # Between two words, the cue leaves both ends of the text as they were, so trimming still shows.
        cued, found = _AFTER_A_WORD.subn(f" {MIRROR_CUE} ", value, count=1)
        return cued if found else f"{value} {MIRROR_CUE}"
    if isinstance(value, list):
        items = list(value)
        for at, item in enumerate(value):
            items[at] = _cued(item, everywhere)
            if items[at] != item and not everywhere:
                break
        return items
    if isinstance(value, dict) and value.get("role") != "assistant" and value.get("type") != "reasoning":
        return value | {field: _cued(value[field], everywhere) for field in _TEXT_FIELDS if field in value}
    return value
