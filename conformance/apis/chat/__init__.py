"""Chat Completions."""

import functools
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from conformance.apis.chat import parser, request, rules, sdk
from conformance.apis.common.api import Api, ProposedCall, Sdk
from conformance.apis.common.constraints import RequestConstraints
from conformance.apis.common.content import RequestContent
from conformance.apis.common.openai import DONE, replay_through_sdk
from conformance.apis.common.prompt import Prompt
from conformance.apis.common.shapes import load_shapes, words_in
from conformance.apis.common.turn import Payload
from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import Json, as_text
from conformance.core.records.tools import Tool


class ChatApi(Api):
    name = "chat"
    path = "/chat/completions"
    history_field = "messages"
    limit_fields = request.LIMIT_FIELDS
    end_marker = DONE
    sends_end_marker = True
    essential_fields = (
        "function",
        "content",
        "arguments",
        "tool_call_id",
        "image_url",
        "url",
        "json_schema",
        "schema",
    )
    settings = request.SETTINGS
    request_forms = Path(__file__).with_name("request_forms.yaml")
    sdk = Sdk(Client.SDK, "openai", functools.partial(replay_through_sdk, sdk.read_stream))

    def cannot_express(self, tools: Sequence[Tool]) -> str | None:
        return "has only function tools" if any(tool.type != "function" for tool in tools) else None

    def write_request(self, prompt: Prompt) -> Json:
        return request.write_request(prompt)

    def write_probe(self, model: str, question: str, stream: bool) -> Json:
        return {"model": model, "messages": [{"role": "user", "content": question}], "stream": stream}

    def read_constraints(self, body: Json) -> RequestConstraints:
        return request.read_constraints(body)

    def read_request(self, body: Json) -> RequestContent:
        return request.read_request(body)

    def recognises_request(self, body: Json) -> bool:
        return "messages" in body

    def parse(self, payloads: Sequence[Payload], streamed: bool) -> parser.ChatParser:
        return parser.ChatParser(payloads, streamed)

    def recognises(self, payloads: Sequence[Payload]) -> bool:
        return any(
            "choices" in each.data or as_text(each.data.get("object")).startswith("chat.completion")
            for each in payloads
        )

    def event_labels(self, payload: Payload) -> Iterable[str]:
        return parser.event_labels(payload.data)

    def proposed_calls(self, objects: Sequence[Json]) -> Iterable[ProposedCall]:
        return parser.proposed_calls(objects)

    def public_words(self) -> Collection[str]:
        return set(words_in(load_shapes(rules.SHAPES)))
