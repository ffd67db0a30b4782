"""Finds the first token at which a server kept the scripted model from its script, from the server's own logprobs."""

from collections.abc import Callable
from dataclasses import replace

from conformance.apis import APIS, decode_exchange
from conformance.apis.common.request import RawPart
from conformance.apis.common.turn import Turn
from conformance.core.jsonvalues import Json, compact
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.expectation import Departure


def find_departure(exchange: Exchange, script: str, send: Callable[[Request], Exchange]) -> Departure | None:
    """Only plain chat gives the logprobs of calls, so the request is sent there. It must get the same reply."""
    wrong = decode_exchange(exchange)
    chat, logprobs = next((each, each.logprobs) for each in APIS.values() if each.logprobs)
    sent, api = wrong.request, wrong.decoded_by
    if api is chat:
        body = sent.body
    elif any(tool.type != "function" for tool in sent.tool_list) or any(
        isinstance(part, RawPart) for part in sent.parts
    ):
        return None
    else:
        body = chat.write_request(replace(sent, stream=False, settings={}))
    url = exchange.request.url.partition("?")[0].removesuffix(api.path) + chat.path
    again = decode_exchange(send(Request(api=chat.name, url=url, body=compact(logprobs.asked_for(body)))))
    if not (again.served and again.payloads and _said(again.turn) == _said(wrong.turn)):
        return None
    found = logprobs.read_departures(again.payloads[0].data)
    # A grammar may skip white space and go on with the script, which does no harm.
    return min(
        found, key=lambda each: each.wanted.isspace() and each.wanted + each.taken in script, default=None
    )


def _said(turn: Turn) -> tuple[str, list[tuple[str, Json | None]]]:
    return turn.text.strip(), [(call.name, call.values) for call in turn.calls]
