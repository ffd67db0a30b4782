"""Every subject that a rule can be about."""

from conformance.apis.chat.rules import ChatResponse, ChatStream
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.subjects import (
    AnyResponse,
    HarnessObservations,
    ScriptedResponse,
    SdkReplay,
    SideResponse,
    Step,
    Stream,
    SuccessfulResponse,
)
from conformance.apis.messages.subjects import MessagesResponse, MessagesStream
from conformance.apis.responses.subjects import ResponsesResponse, ResponsesStream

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
    "SideResponse",
    "Step",
    "Stream",
    "SuccessfulResponse",
]
