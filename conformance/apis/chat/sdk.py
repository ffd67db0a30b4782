"""Reads a chat stream as the `openai` package's stream helper does."""

from typing import TYPE_CHECKING

from conformance.apis.common.api import SdkResult

if TYPE_CHECKING:
    import openai


def read_stream(client: "openai.OpenAI") -> SdkResult:
    with client.chat.completions.stream(model="replay", messages=[]) as stream:
        for _ in stream:
            pass
        message = stream.current_completion_snapshot.choices[0].message
    calls = [(call.id, call.function.name, call.function.arguments) for call in message.tool_calls or ()]
    return SdkResult(text=message.content or "", calls=tuple(calls))
