"""A good exchange on the Responses API, with every field that OpenAI sends."""

import json
from collections.abc import Iterator

from conformance.apis.common.strictness import OPEN
from conformance.core.jsonvalues import Json
from scripts.strictness.exchange import ANSWER, REASONING, GoodExchange, Piece, halves, named_events

_USAGE = {
    "input_tokens": 20,
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens": 10,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": 30,
}
_THOUGHT = {
    "id": "rs_1",
    "type": "reasoning",
    "summary": [{"type": "summary_text", "text": REASONING}],
    "content": [{"type": "reasoning_text", "text": REASONING}],
}
_TEXT = {"type": "output_text", "text": ANSWER, "annotations": [], "logprobs": []}
_MESSAGE = {"id": "msg_1", "type": "message", "status": "completed", "role": "assistant", "content": [_TEXT]}

Event = tuple[str, Json]


def _response(status: str, output: list[Json]) -> Json:
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1790000000,
        "status": status,
        "model": "local-model",
        **dict.fromkeys(
            ("error", "incomplete_details", "instructions", "max_output_tokens", "previous_response_id")
        ),
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "store": False,
        "reasoning": {"effort": None, "summary": None},
        "text": {"format": {"type": "text"}},
        "metadata": {},
        "temperature": 1,
        "top_p": 1,
        "truncation": "disabled",
        "service_tier": "default",
        "usage": _USAGE if output else None,
    }


def _part_events(channel: str, part_event: str, place: Json, part: Json) -> Iterator[Event]:
    extra: Json = {"logprobs": []} if channel == "output_text" else {}
    yield f"{part_event}.added", place | {"part": part | {"text": ""}}
    yield from ((f"{channel}.delta", place | {"delta": piece} | extra) for piece in halves(part["text"]))
    yield f"{channel}.done", place | {"text": part["text"]} | extra
    yield f"{part_event}.done", place | {"part": part}


def _item_events(item: Json) -> Iterator[Event]:
    empty = {key: type(item[key])() for key in ("summary", "content", "arguments") if key in item}
    place = {"item_id": item["id"]}
    yield (
        "output_item.added",
        {"item": item | empty | ({"status": "in_progress"} if "status" in item else {})},
    )
    for part in item.get("summary", ()):
        yield from _part_events(
            "reasoning_summary_text", "reasoning_summary_part", place | {"summary_index": 0}, part
        )
    for part in item.get("content", ()):
        yield from _part_events(part["type"], "content_part", place | {"content_index": 0}, part)
    if "arguments" in item:
        yield from (
            ("function_call_arguments.delta", place | {"delta": piece}) for piece in halves(item["arguments"])
        )
        yield "function_call_arguments.done", place | {"arguments": item["arguments"]}
    yield "output_item.done", {"item": item}


def _stream(items: list[Json]) -> list[Piece]:
    events: list[tuple[str, str, Json]] = [
        (name, "", {"response": _response("in_progress", [])}) for name in ("created", "in_progress")
    ]
    for index, item in enumerate(items):
        events += [
            (name, f" of {item['type']}", {"output_index": index} | data) for name, data in _item_events(item)
        ]
    events.append(("completed", "", {"response": _response("completed", items)}))
    return [
        Piece(f"response.{name}", name + of, {"type": f"response.{name}", "sequence_number": number} | data)
        for number, (name, of, data) in enumerate(events)
    ]


def _turns(tool: str, arguments: Json, stream: bool) -> list[list[Piece]]:
    call = {"id": "fc_1", "type": "function_call", "status": "completed", "call_id": "call_1", "name": tool}
    outputs: list[list[Json]] = [
        [_THOUGHT, call | {"arguments": json.dumps(arguments)}],
        [_THOUGHT | {"id": "rs_2"}, _MESSAGE],
    ]
    if stream:
        return [_stream(items) for items in outputs]
    return [[Piece("response", "body", _response("completed", items))] for items in outputs]


RESPONSES = GoodExchange(
    api="responses",
    turns=_turns,
    enums={
        "type": [OPEN],
        "namespace": [OPEN],
        "format.type": ["text", "json_object", "json_schema"],
        "object": ["response"],
        "status": ["completed", "in_progress", "incomplete", "failed", "cancelled", "queued"],
        "role": ["assistant"],
        "phase": ["commentary", "final_answer"],
        "<message>.content.[].type": ["output_text", "refusal", "input_text"],
        "<reasoning>.content.[].type": ["reasoning_text", "text"],
        "summary.[].type": ["summary_text"],
        "part.type": ["output_text", "refusal", "reasoning_text", "summary_text"],
    },
    optional={
        "response.completed": ["error"],
        "response.output_item.done": ["error", "item_id"],
        "response.completed.response": ["end_turn"],
        "item.<message>": ["phase"],
        "item.<reasoning>": ["encrypted_content", "status"],
        "item.<function_call>": ["namespace"],
    },
    tags_objects=True,
    frame=named_events,
)
