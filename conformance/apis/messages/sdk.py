"""Reads a Messages stream as the `anthropic` package's stream helper does."""

import json
from typing import Any

from conformance.apis.common.api import SdkResult


def read_with_sdk(client: Any) -> SdkResult:
    with client.messages.stream(model="replay", max_tokens=1, messages=[]) as stream:
        return result_of(stream.get_final_message())


def result_of(message: Any) -> SdkResult:
    calls = [
        (block.id, block.name, json.dumps(block.input))
        for block in message.content
        if block.type == "tool_use"
    ]
    return SdkResult(
        text="".join(block.text for block in message.content if block.type == "text"), calls=tuple(calls)
    )
