"""Gives the OpenAI SDK a changed exchange: streams through its helpers, and plain bodies as most code reads them."""

import json
from typing import Any

import openai

from conformance.apis import api_named
from conformance.clients.task import SHELL_COMMAND
from conformance.profiles import Client
from conformance.protocol.api import SdkResult
from conformance.protocol.openai import replay_through_sdk
from conformance.records.strictness import Effect
from scripts.strictness.exchange import ANSWER, Change, GoodExchange

CLIENT = f"{Client.SDK}@{openai.__version__}"
TOOL, ARGUMENTS = "bash", {"command": SHELL_COMMAND}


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
    return sdk.replay(body) if stream else replay_through_sdk(_PLAIN[api], body, "application/json")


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


_PLAIN = {"chat": _plain_chat, "responses": _plain_responses}
