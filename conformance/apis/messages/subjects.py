"""What this API's rules are about."""

from conformance.apis.messages.parser import MessagesParser
from conformance.rulebook.subjects import ApiResponse


class MessagesResponse(ApiResponse[MessagesParser]):
    parser = MessagesParser


class MessagesStream(MessagesResponse):
    only_streams = True
