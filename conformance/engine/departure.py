"""Finds the first token at which a server kept the scripted model from its script, from the server's own logprobs."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.request import RawPart
from conformance.apis.common.turn import Turn
from conformance.core.jsonvalues import Json, as_dict, as_list, as_text, compact
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.expectation import Departure

# The scripted model is all but certain of each token, so no sampler passes over one unless it is forbidden.
_CERTAIN = math.log(0.99)
_TOKENS_BEFORE = 8


def find_departure(exchange: Exchange, send: Callable[[Request], Exchange]) -> Departure | None:
    """Only plain chat gives the logprobs of calls, so the request is sent there. It must get the same reply."""
    wrong, chat = decode_exchange(exchange), api_named("chat")
    sent, api = wrong.request, wrong.decoded_by
    if api is chat:
        body = {name: value for name, value in sent.body.items() if name != "stream_options"}
    elif any(tool.type != "function" for tool in sent.tool_list) or any(
        isinstance(part, RawPart) for part in sent.parts
    ):
        return None
    else:
        body = chat.write_request(replace(sent, stream=False, settings={}))
    body = body | {"stream": False, "logprobs": True, "top_logprobs": 1}
    url = exchange.request.url.partition("?")[0].removesuffix(api.path) + chat.path
    again = decode_exchange(send(Request(api=chat.name, url=url, body=compact(body))))
    if not (again.served and again.payloads and _said(again.turn) == _said(wrong.turn)):
        return None
    return first_departure(again.payloads[0].data)


def first_departure(completion: Json) -> Departure | None:
    choice = as_dict(next(iter(as_list(completion.get("choices"))), None))
    tokens = [*map(as_dict, as_list(as_dict(choice.get("logprobs")).get("content")))]
    for index, token in enumerate(tokens):
        likeliest = as_dict(next(iter(as_list(token.get("top_logprobs"))), None))
        chance = likeliest.get("logprob")
        if isinstance(chance, int | float) and chance > _CERTAIN and _which(likeliest) != _which(token):
            before = tokens[max(index - _TOKENS_BEFORE, 0) : index]
            return Departure(
                after="".join(as_text(each.get("token")) for each in before),
                wanted=as_text(likeliest.get("token")),
                taken=as_text(token.get("token")),
            )
    return None


def _which(token: Json) -> Any:
    """A token that is part of a character has no text of its own."""
    return token.get("id", token.get("token"))


def _said(turn: Turn) -> tuple[str, list[tuple[str, Json | None]]]:
    return turn.text.strip(), [(call.name, call.values) for call in turn.calls]
