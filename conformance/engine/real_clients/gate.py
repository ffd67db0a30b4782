"""Finds a tool call that is not the script's, before the client can run it.

Any server can imitate the handshake. So this reads more widely than the rules do: every event, wherever it
stands and whatever its type, and it objects to whatever two parsers could read differently.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.apis import api_named
from conformance.apis.common.api import ProposedCall
from conformance.core.jsonvalues import as_dict, same_json, show
from conformance.core.records.exchange import Exchange
from conformance.core.records.expectation import ExpectedCall
from conformance.wire.sse import Decoder


class _Ambiguous(Exception):
    pass


def stray_call(exchange: Exchange, script: Sequence[ExpectedCall]) -> str | None:
    """Describes what the client must not be given, or gives None if the answer is safe."""
    try:
        calls = api_named(exchange.request.api).proposed_calls(list(_objects(exchange.body)))
        return next((_describe(call) for call in calls if not _is_scripted(call, script)), None)
    except _Ambiguous as why:
        return f"JSON that could hide a call ({why})"


def _objects(body: bytes) -> Iterator[dict[str, Any]]:
    decoder = Decoder()
    events = [*decoder.feed(body), decoder.close()]
    for text in (body.decode("utf-8-sig", errors="replace"), *(event.data for event in events if event)):
        yield as_dict(_parse(text))


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, strict=False)
    except json.JSONDecodeError:
        return None
    except (RecursionError, ValueError):
        raise _Ambiguous("too deep or too large to read") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    last = dict(pairs)
    if any(value is not last[key] and value != last[key] for key, value in pairs):
        raise _Ambiguous("one key with two values")
    return last


def _is_scripted(call: ProposedCall, script: Sequence[ExpectedCall]) -> bool:
    values = _parse(call.arguments)
    if call.only_announced and not values:
        return True
    return any(
        (each.name, each.namespace) == (call.name, call.namespace) and same_json(each.arguments, values)
        for each in script
    )


def _describe(call: ProposedCall) -> str:
    where = f" in the namespace {show(call.namespace)}" if call.namespace else ""
    arguments = show(_parse(call.arguments) or call.arguments)
    return f"a call that is not the script's ({show(call.name)}{where}, with {arguments})"
