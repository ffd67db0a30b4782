"""The Responses API."""

import functools
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from conformance.apis.common.api import Api, ProposedCall, Sdk
from conformance.apis.common.constraints import RequestConstraints
from conformance.apis.common.content import RequestContent
from conformance.apis.common.openai import DONE, replay_through_sdk
from conformance.apis.common.prompt import Prompt
from conformance.apis.common.shapes import load_shapes, words_in
from conformance.apis.common.turn import Payload
from conformance.apis.responses import field_rules, lifecycle_rules, parser, request, sdk
from conformance.apis.responses.transports import SIDE_REQUESTS
from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import Json, as_dict, show

# Importing them registers their rules.
__all__ = ["ResponsesApi", "field_rules", "lifecycle_rules"]


class ResponsesApi(Api):
    name = "responses"
    path = "/responses"
    limit_fields = ("max_output_tokens",)
    # Not part of this API, but gateways append it and the SDK stops there.
    end_marker = DONE
    has_stop_sequences = False
    last_events = ("response.completed", "response.incomplete", "response.failed")
    essential_fields = (
        "content",
        "arguments",
        "call_id",
        "input",
        "output",
        "summary",
        "image_url",
        "schema",
    )
    history_field = "input"
    settings = request.SETTINGS
    side_requests = SIDE_REQUESTS
    request_forms = Path(__file__).with_name("request_forms.yaml")
    sdk = Sdk(Client.SDK, "openai", functools.partial(replay_through_sdk, sdk.read_stream))

    def write_request(self, prompt: Prompt) -> Json:
        return request.write_request(prompt)

    def write_probe(self, model: str, question: str, stream: bool) -> Json:
        return {"model": model, "input": [{"role": "user", "content": question}], "stream": stream}

    def read_constraints(self, body: Json) -> RequestConstraints:
        return request.read_constraints(body)

    def read_request(self, body: Json) -> RequestContent:
        return request.read_request(body)

    def recognises_request(self, body: Json) -> bool:
        return "input" in body and "messages" not in body

    def parse(self, payloads: Sequence[Payload], streamed: bool) -> parser.ResponsesParser:
        return parser.ResponsesParser(payloads, streamed)

    def recognises(self, payloads: Sequence[Payload]) -> bool:
        return any(
            parser.event_type(each).startswith("response.")
            or each.data.get("object") == "response"
            or "output" in each.data
            for each in payloads
        )

    def event_labels(self, payload: Payload) -> Iterable[str]:
        kind = show(parser.event_type(payload)).strip('"')
        inner = as_dict(payload.data.get("item") or payload.data.get("part")).get("type")
        return [f"{kind} {show(inner)}" if inner else kind]

    def proposed_calls(self, objects: Sequence[Json]) -> Iterable[ProposedCall]:
        return parser.proposed_calls(objects)

    def public_words(self) -> Collection[str]:
        return set(words_in(load_shapes(field_rules.SHAPES)))
