"""Makes any request of the three APIs ask for the mirror."""

import re
from typing import Any

from conformance.core.jsonvalues import REMOVED, Json, Location, as_dict, as_text, edited, places
from conformance.core.mirror_reply import MIRROR_CUE

# The fields that hold a message's text, a tool's result or a list of their parts, in any of the APIs.
_TEXT_FIELDS = ("content", "output", "text")
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d]) (?=\w)")
# These could cut, forbid or change the mirror's answer.
_IN_THE_WAY = re.compile(
    r"stop(_sequences|_token_ids)?|stream_options|n|logit_bias|.*_penalty|dry_.*|response_format|output_format"
    r"|(text|output_config)\.format|grammar|json_schema|guided_.*|structured_outputs"
)
# No template has a form for these, so a server may show them in any way, or hide what they mark.
_WITHOUT_A_FORM = re.compile(r"messages\.\d+\.(name|content\.\d+\.is_error)|tools\.\d+\.defer_loading")
_HOSTED = re.compile(r"(?!(function|custom|namespace)$).+")
_BILLING = "x-anthropic-billing-header:"


def comparable(body: Json) -> Json:
    """A copy of `body` that is not streamed, and lacks all that would keep its prompt from being compared."""
    removed = {at: REMOVED for at, value in places(body) if at and _is_left_out(at, value)}
    kept = {name: value for name, value in edited(body, removed).items() if value not in ([], {})}
    if kept.get("tool_choice") not in ("auto", {"type": "auto"}) or "tools" not in kept:
        kept.pop("tool_choice", None)
    return kept | {"stream": False}


def _is_left_out(at: Location, value: Any) -> bool:
    path, item = ".".join(map(str, at)), as_dict(value)
    match at:
        case ("tools", int()):
            return bool(_HOSTED.fullmatch(as_text(item.get("type")))) and "input_schema" not in item
        case ("input", int()):
            # A summary is not what the model wrote, so a server may show it or not.
            return item.get("type") == "reasoning" and not item.get("content")
        case ("system", int()):
            # Servers keep this line of Claude Code's out of the prompt, since it changes.
            return as_text(item.get("text")).startswith(_BILLING)
    return bool(_IN_THE_WAY.fullmatch(path) or _WITHOUT_A_FORM.fullmatch(path))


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
