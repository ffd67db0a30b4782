"""The Responses API."""

import functools
from pathlib import Path

from conformance.apis.common.api import Api, Sdk
from conformance.apis.common.bodies import write_probe
from conformance.apis.common.openai import DONE
from conformance.apis.common.replay import replay
from conformance.apis.responses import field_rules, lifecycle_rules, parser, request, stored, transports
from conformance.core.clients.profiles import Client

# Importing a module of rules registers them.
__all__ = ["RESPONSES", "lifecycle_rules"]

RESPONSES = Api(
    name="responses",
    title="Responses",
    path="/responses",
    history_field="input",
    message_type="message",
    write_probe=functools.partial(write_probe, "input"),
    recognises_request=lambda body: "input" in body and "messages" not in body,
    limit_fields=(request.LIMIT_FIELD,),
    essential_fields=("content", "arguments", "call_id", "input", "output", "summary", "image_url", "schema"),
    has_stop_sequences=False,
    tool_types=("function", "custom", "namespace", "hosted"),
    side_requests=transports.SIDE_REQUESTS,
    storage=stored.STORAGE,
    # The marker is no part of this API, but gateways append it and the SDK stops there.
    end_marker=DONE,
    last_events=tuple(parser.TERMINALS),
    shapes=field_rules.ResponsesResponse.shapes,
    sdk=Sdk(Client.SDK, "openai", functools.partial(replay, "openai", "OpenAI", parser.read_with_sdk)),
    write_request=request.write_request,
    read_request=request.read_request,
    settings=request.SETTINGS,
    request_forms=Path(__file__).with_name("request_forms.json"),
    parse=parser.ResponsesParser,
    recognises=parser.recognises,
    proposed_calls=parser.proposed_calls,
    event_labels=parser.event_labels,
)
