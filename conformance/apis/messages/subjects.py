"""What this API's rules are about."""

from pathlib import Path

from conformance.apis.common.strictness import CheckedResponse
from conformance.apis.common.turn import Payload, read_error
from conformance.apis.messages.parser import MessagesParser


class MessagesResponse(CheckedResponse[MessagesParser]):
    parser = MessagesParser
    shapes = Path(__file__).with_name("shapes.yaml")

    def kind_of(self, payload: Payload) -> str | None:
        if read_error(payload):
            return None
        return (payload.event_name or payload.type) if self.response.streamed else "message"


class MessagesStream(MessagesResponse):
    only_streams = True
