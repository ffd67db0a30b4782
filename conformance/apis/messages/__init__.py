"""Anthropic's Messages API."""

import functools
from pathlib import Path

from conformance.apis.common.api import Api, Sdk
from conformance.apis.common.bodies import write_probe
from conformance.apis.common.replay import replay
from conformance.apis.messages import parser, request, rules
from conformance.core.clients.profiles import Client
from conformance.wire.secrets import bearer

MESSAGES = Api(
    name="messages",
    title="Messages",
    path="/messages",
    headers={"anthropic-version": "2023-06-01"},
    # Clients send one header or the other, and many servers take only one.
    auth=lambda key: {"x-api-key": key} | bearer(key),
    is_often_absent=True,
    history_field="messages",
    write_probe=functools.partial(write_probe, "messages"),
    recognises_request=request.is_its_own,
    limit_fields=("max_tokens",),
    fit_to_limit=request.with_room_to_think,
    essential_fields=(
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
    ),
    may_refuse_temperature=True,
    tool_types=("function", "hosted"),
    side_requests={"count_tokens": request.count_tokens},
    # The marker is no part of this API, but gateways append it and clients skip it.
    end_marker="[DONE]",
    last_events=("message_stop",),
    shapes=rules.MessagesResponse.shapes,
    sdk=Sdk(
        Client.ANTHROPIC_SDK,
        "anthropic",
        functools.partial(replay, "anthropic", "Anthropic", parser.read_with_sdk),
    ),
    write_request=request.write_request,
    read_request=request.read_request,
    settings=request.SETTINGS,
    request_forms=Path(__file__).with_name("request_forms.json"),
    parse=parser.MessagesParser,
    recognises=parser.recognises,
    proposed_calls=parser.proposed_calls,
    event_labels=parser.event_labels,
)
