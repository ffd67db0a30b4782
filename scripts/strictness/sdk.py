"""Gives a vendor's SDK a changed exchange: streams through its helpers, and plain bodies as most code reads them."""

import importlib.metadata
import json
from collections.abc import Callable
from typing import Any

import openai

from conformance.apis import api_named
from conformance.apis.common.api import SdkResult
from conformance.apis.common.replay import replay
from conformance.apis.messages.parser import result_of
from conformance.core.records.strictness import Effect
from conformance.engine.real_clients.task import SHELL_COMMAND
from scripts.strictness.exchange import ANSWER, Change, GoodExchange

TOOL, ARGUMENTS = "bash", {"command": SHELL_COMMAND}


def client_of(good: GoodExchange) -> str:
    sdk = api_named(good.api).sdk
    assert sdk
    return f"{sdk.client}@{importlib.metadata.version(sdk.package)}"


def effect(good: GoodExchange, stream: bool, change: Change | None) -> Effect | None:
    call, answer = (_read(good.api, stream, body) for body in good.bodies(TOOL, ARGUMENTS, stream, change))
    # Without an id of some text, the call's result cannot be sent back.
    runs = [(isinstance(made[0], str), *made[1:]) for made in call.calls] == [
        (True, TOOL, json.dumps(ARGUMENTS))
    ]
    return None if runs and answer.text == ANSWER else Effect.BREAKS


def _read(api: str, stream: bool, body: bytes) -> SdkResult:
    sdk = api_named(api).sdk
    assert sdk
    client_class, read = _PLAIN[api]
    return sdk.replay(body) if stream else replay(sdk.package, client_class, read, body, "application/json")


def _plain_chat(client: openai.OpenAI) -> SdkResult:
    message: Any = client.chat.completions.create(model="replay", messages=[]).choices[0].message
    calls = [(call.id, call.function.name, call.function.arguments) for call in message.tool_calls or ()]
    return SdkResult(text=message.content, calls=tuple(calls))


def _plain_responses(client: openai.OpenAI) -> SdkResult:
    response = client.responses.create(model="replay", input="")
    calls = [
        (item.call_id, item.name, item.arguments) for item in response.output if item.type == "function_call"
    ]
    return SdkResult(text=response.output_text, calls=tuple(calls))


def _plain_messages(client: Any) -> SdkResult:
    return result_of(client.messages.create(model="replay", max_tokens=1, messages=[]))


_PLAIN: dict[str, tuple[str, Callable[[Any], SdkResult]]] = {
    "chat": ("OpenAI", _plain_chat),
    "responses": ("OpenAI", _plain_responses),
    "messages": ("Anthropic", _plain_messages),
}
