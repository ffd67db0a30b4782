"""What this API's rules are about."""

from conformance.apis.common.subjects import ApiResponse
from conformance.apis.messages.parser import MessagesParser


class MessagesResponse(ApiResponse[MessagesParser]):
    parser = MessagesParser


class MessagesStream(MessagesResponse):
    only_streams = True
