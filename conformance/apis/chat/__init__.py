"""Chat Completions."""

import functools
from pathlib import Path

from conformance.apis.chat import parser, placement, request, rules
from conformance.apis.chat.logprobs import LOGPROBS
from conformance.apis.common.api import Api, Sdk
from conformance.apis.common.bodies import write_probe
from conformance.apis.common.openai import DONE
from conformance.apis.common.replay import replay
from conformance.core.clients.profiles import Client

# Importing a module of rules registers them.
__all__ = ["CHAT", "placement"]

CHAT = Api(
    name="chat",
    path="/chat/completions",
    history_field="messages",
    write_probe=functools.partial(write_probe, "messages"),
    recognises_request=lambda body: "messages" in body,
    limit_fields=request.LIMIT_FIELDS,
    essential_fields=(
        "function",
        "content",
        "arguments",
        "tool_call_id",
        "image_url",
        "url",
        "json_schema",
        "schema",
    ),
    end_marker=DONE,
    sends_end_marker=True,
    shapes=rules.ChatResponse.shapes,
    logprobs=LOGPROBS,
    sdk=Sdk(Client.SDK, "openai", functools.partial(replay, "openai", "OpenAI", parser.read_with_sdk)),
    write_request=request.write_request,
    read_request=request.read_request,
    settings=request.SETTINGS,
    request_forms=Path(__file__).with_name("request_forms.json"),
    parse=parser.ChatParser,
    recognises=parser.recognises,
    proposed_calls=parser.proposed_calls,
    event_labels=parser.event_labels,
)
