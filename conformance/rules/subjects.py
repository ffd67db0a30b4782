"""The subjects that docs/library.md offers for users' rules."""

from conformance.apis.chat.rules import ChatResponse, ChatStream
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.subjects import (
    AnyResponse,
    HarnessObservations,
    ScriptedResponse,
    SdkReplay,
    Step,
    Stream,
    SuccessfulResponse,
)
from conformance.apis.messages.rules import MessagesResponse, MessagesStream
from conformance.apis.responses.field_rules import ResponsesResponse, ResponsesStream

__all__ = [
    "AnyResponse",
    "ChatResponse",
    "ChatStream",
    "DecodedResponse",
    "HarnessObservations",
    "MessagesResponse",
    "MessagesStream",
    "ResponsesResponse",
    "ResponsesStream",
    "ScriptedResponse",
    "SdkReplay",
    "Step",
    "Stream",
    "SuccessfulResponse",
]
