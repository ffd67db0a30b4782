"""What this API's rules are about."""

from conformance.apis.responses.parser import ResponsesParser
from conformance.rulebook.subjects import ApiResponse


class ResponsesResponse(ApiResponse[ResponsesParser]):
    parser = ResponsesParser


class ResponsesStream(ResponsesResponse):
    only_streams = True
