"""Reads a Responses stream as the `openai` package's stream helper does."""

from typing import TYPE_CHECKING

from conformance.apis.common.api import SdkResult

if TYPE_CHECKING:
    import openai


def read_stream(client: "openai.OpenAI") -> SdkResult:
    with client.responses.stream(model="replay", input="") as stream:
        if "response.incomplete" in {event.type for event in stream}:
            return SdkResult()
        response = stream.get_final_response()
    calls = [
        (item.call_id, item.name, item.arguments) for item in response.output if item.type == "function_call"
    ]
    return SdkResult(text=response.output_text, calls=tuple(calls))
