"""Anthropic's Messages API."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from conformance.apis.common.api import Api, ProposedCall, Sdk
from conformance.apis.common.constraints import RequestConstraints
from conformance.apis.common.content import RequestContent
from conformance.apis.common.prompt import Prompt
from conformance.apis.common.shapes import load_shapes, words_in
from conformance.apis.common.turn import Payload
from conformance.apis.messages import field_rules, lifecycle_rules, parser, request, sdk, turn_rules
from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import Json, as_dict, show
from conformance.core.records.tools import Tool
from conformance.wire.secrets import bearer

# Importing them registers their rules.
__all__ = ["MessagesApi", "field_rules", "lifecycle_rules", "turn_rules"]


class MessagesApi(Api):
    name = "messages"
    path = "/messages"
    last_events = ("message_stop",)
    essential_fields = (
        "content",
        "input",
        "input_schema",
        "tool_use_id",
        "source",
        "data",
        "media_type",
        "signature",
        "budget_tokens",
        "schema",
    )
    history_field = "messages"
    limit_fields = ("max_tokens",)
    # Not part of this API, but gateways append it and clients skip it.
    end_marker = "[DONE]"
    request_forms = Path(__file__).with_name("request_forms.yaml")
    sdk = Sdk(Client.ANTHROPIC_SDK, "anthropic", sdk.replay_stream)
    headers = {"anthropic-version": "2023-06-01"}
    side_requests = {"count_tokens": request.count_tokens}
    is_often_absent = True
    settings = request.SETTINGS

    def auth(self, key: str) -> dict[str, str]:
        """Clients send one or the other, and many servers take only one."""
        return {"x-api-key": key} | bearer(key)

    def cannot_express(self, tools: Sequence[Tool]) -> str | None:
        return (
            "has no custom tools or namespaces"
            if any(tool.type in ("custom", "namespace") for tool in tools)
            else None
        )

    def write_request(self, prompt: Prompt) -> Json:
        return request.write_request(prompt)

    def read_constraints(self, body: Json) -> RequestConstraints:
        return request.read_constraints(body)

    def read_request(self, body: Json) -> RequestContent:
        return request.read_request(body)

    def recognises_request(self, body: Json) -> bool:
        return request.is_its_own(body)

    def capped(self, body: Json, limit: int) -> Json:
        return request.with_room_to_think(super().capped(body, limit), limit)

    def parse(self, payloads: Sequence[Payload], streamed: bool) -> parser.MessagesParser:
        return parser.MessagesParser(payloads, streamed)

    def recognises(self, payloads: Sequence[Payload]) -> bool:
        return any(map(parser.is_its_own, payloads))

    def event_labels(self, payload: Payload) -> Iterable[str]:
        inner = as_dict(payload.data.get("content_block") or payload.data.get("delta"))
        detail = inner.get("type") or inner.get("stop_reason")
        return [show(parser.event_type(payload)).strip('"') + (f" {show(detail)}" if detail else "")]

    def proposed_calls(self, objects: Sequence[Json]) -> Iterable[ProposedCall]:
        return parser.proposed_calls(objects)

    def public_words(self) -> Collection[str]:
        return set(words_in(load_shapes(field_rules.SHAPES)))
