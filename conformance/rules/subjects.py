"""Every subject that a rule can be about, with the earlier names of some."""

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

Aftermath = HarnessObservations
Answer = DecodedResponse
Scripted = ScriptedResponse
Served = SuccessfulResponse

__all__ = [
    "Aftermath",
    "Answer",
    "AnyResponse",
    "ChatResponse",
    "ChatStream",
    "DecodedResponse",
    "HarnessObservations",
    "MessagesResponse",
    "MessagesStream",
    "ResponsesResponse",
    "ResponsesStream",
    "Scripted",
    "ScriptedResponse",
    "SdkReplay",
    "Served",
    "SideResponse",
    "Step",
    "Stream",
    "SuccessfulResponse",
]  # fmt: skip
