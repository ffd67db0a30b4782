"""What this API's rules are about."""

from conformance.apis.common.subjects import ApiResponse
from conformance.apis.responses.parser import ResponsesParser


class ResponsesResponse(ApiResponse[ResponsesParser]):
    parser = ResponsesParser


class ResponsesStream(ResponsesResponse):
    only_streams = True
