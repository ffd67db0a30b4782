"""A good exchange on the chat API, with every field that OpenAI sends."""

import json
from typing import Any

from conformance.core.jsonvalues import Json
from scripts.strictness.exchange import ANSWER, REASONING, GoodExchange, Piece, halves

_USAGE = {
    "prompt_tokens": 20,
    "completion_tokens": 10,
    "total_tokens": 30,
    "prompt_tokens_details": {"cached_tokens": 0, "audio_tokens": 0},
    "completion_tokens_details": dict.fromkeys(
        ("reasoning_tokens", "audio_tokens", "accepted_prediction_tokens", "rejected_prediction_tokens"), 0
    ),
}


def _envelope(kind: str, choices: list[Json], usage: Json | None) -> Json:
    about = {"id": "chatcmpl-1", "object": kind, "created": 1790000000, "model": "local-model"}
    return about | {
        "service_tier": "default",
        "system_fingerprint": "fp_1",
        "choices": choices,
        "usage": usage,
    }


def _chunk(site: str, delta: Json, finish: str | None = None) -> Piece:
    choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish}
    return Piece("chunk", site, _envelope("chat.completion.chunk", [choice], None))


def _stream(output: list[Piece], finish: str) -> list[Piece]:
    return [
        _chunk("role chunk", {"role": "assistant", "content": "", "refusal": None}),
        *(_chunk("reasoning chunk", {"reasoning_content": piece}) for piece in halves(REASONING)),
        *output,
        _chunk("finish chunk", {}, finish),
        Piece("chunk", "usage chunk", _envelope("chat.completion.chunk", [], _USAGE)),
    ]


def _body(site: str, message: Json, finish: str) -> list[Piece]:
    message = {
        "role": "assistant",
        "refusal": None,
        "annotations": [],
        "reasoning_content": REASONING,
    } | message
    choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": finish}
    return [Piece("completion", site, _envelope("chat.completion", [choice], _USAGE))]


def _turns(tool: str, arguments: Json, stream: bool) -> list[list[Piece]]:
    text = json.dumps(arguments)
    call = {
        "id": "call_1",
        "type": "function",
        "function": {"name": tool, "arguments": "" if stream else text},
    }
    if not stream:
        return [
            _body("body with a call", {"content": None, "tool_calls": [call]}, "tool_calls"),
            _body("body with text", {"content": ANSWER}, "stop"),
        ]
    later = [{"index": 0, "function": {"arguments": piece}} for piece in halves(text)]
    calling = [
        _chunk("first chunk of a call", {"tool_calls": [{"index": 0} | call]}),
        *(_chunk("later chunk of a call", {"tool_calls": [delta]}) for delta in later),
    ]
    answering = [_chunk("text chunk", {"content": piece}) for piece in halves(ANSWER)]
    return [_stream(calling, "tool_calls"), _stream(answering, "stop")]


def _frame(payloads: list[tuple[str, Any]]) -> bytes:
    return "".join([*(f"data: {json.dumps(data)}\n\n" for _, data in payloads), "data: [DONE]\n\n"]).encode()


CHAT = GoodExchange(
    api="chat",
    turns=_turns,
    enums={
        "object": ["chat.completion", "chat.completion.chunk"],
        "role": ["assistant"],
        "type": ["function"],
        "finish_reason": ["stop", "length", "tool_calls", "content_filter", "function_call", "error"],
        "service_tier": ["default", "auto", "flex", "scale", "priority"],
    },
    optional={
        "chunk": ["error"],
        "completion": ["error"],
        "delta": [
            "role",
            "content",
            "refusal",
            "reasoning_content",
            "reasoning",
            "tool_calls",
            "function_call",
        ],
        "message": ["tool_calls", "function_call"],
        "tool_calls.[]": ["id", "type", "extra_content"],
        "function": ["name"],
    },
    tags_objects=False,
    frame=_frame,
)
