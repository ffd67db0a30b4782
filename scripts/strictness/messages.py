"""A good exchange on the Messages API, with every field that Anthropic sends."""

import json
from collections.abc import Iterator

from conformance.apis.common.strictness import OPEN
from conformance.core.jsonvalues import Json
from scripts.strictness.exchange import ANSWER, REASONING, GoodExchange, Piece, halves, named_events

_COUNTS = {
    "input_tokens": 20,
    "cache_creation_input_tokens": 0,
    "cache_read_input_tokens": 0,
    "output_tokens": 10,
}
_THINKING = {"type": "thinking", "thinking": REASONING, "signature": "c2lnbmVk"}
_DELTAS = {
    "thinking": ("thinking_delta", "thinking"),
    "text": ("text_delta", "text"),
    "input": ("input_json_delta", "partial_json"),
    "signature": ("signature_delta", "signature"),
}


def _message(number: int, content: list[Json], stop_reason: str | None) -> Json:
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": "local-model",
        "content": content,
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "usage": _COUNTS | {"service_tier": "standard"},
    }


def _event(kind: str, of: str, **fields: object) -> Piece:
    return Piece(kind, f"{kind} of {of}" if of else kind, {"type": kind, **fields})


def _block_events(index: int, block: Json) -> Iterator[Piece]:
    grown = [key for key in block if key in _DELTAS]
    start = block | {key: type(block[key])() for key in grown}
    yield _event("content_block_start", block["type"], index=index, content_block=start)
    for key in grown:
        (kind, name), text = _DELTAS[key], json.dumps(block[key]) if key == "input" else block[key]
        for piece in [text] if key == "signature" else halves(text):
            yield _event("content_block_delta", key, index=index, delta={"type": kind, name: piece})
    yield _event("content_block_stop", block["type"], index=index)


def _stream(number: int, blocks: list[Json], stop_reason: str) -> list[Piece]:
    return [
        _event("message_start", "", message=_message(number, [], None)),
        *(event for index, block in enumerate(blocks) for event in _block_events(index, block)),
        _event("message_delta", "", delta={"stop_reason": stop_reason, "stop_sequence": None}, usage=_COUNTS),
        _event("message_stop", ""),
    ]


def _turns(tool: str, arguments: Json, stream: bool) -> list[list[Piece]]:
    call = {"type": "tool_use", "id": "toolu_1", "name": tool, "input": arguments}
    turns: list[tuple[int, list[Json], str]] = [
        (1, [_THINKING, call], "tool_use"),
        (2, [_THINKING, {"type": "text", "text": ANSWER}], "end_turn"),
    ]
    return [_stream(*turn) if stream else [Piece("message", "body", _message(*turn))] for turn in turns]


MESSAGES = GoodExchange(
    api="messages",
    turns=_turns,
    enums={
        "type": [OPEN],
        "role": ["assistant"],
        "stop_reason": [OPEN],
        "service_tier": ["standard", "priority", "batch"],
    },
    optional={},
    tags_objects=True,
    frame=named_events,
)
