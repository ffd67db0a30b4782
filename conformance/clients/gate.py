"""Finds a tool call that is not the script's, before the client can run it.

Any server can imitate the handshake. So this reads more widely than the rules do: every event, wherever it
stands and whatever its type, and it objects to whatever two parsers could read differently.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.apis.values import arguments_text, as_dict, as_dicts, as_text, same_json, show
from conformance.rules.expectation import ExpectedCall
from conformance.terms import Api
from conformance.wire.exchange import Exchange
from conformance.wire.sse import Decoder

_HARMLESS_ITEMS = ("message", "reasoning")


class _Ambiguous(Exception):
    pass


def stray_call(exchange: Exchange, script: Sequence[ExpectedCall]) -> str | None:
    """What the client must not be given, in words; None if the answer is safe."""
    find = _in_chat if exchange.request.api is Api.CHAT else _in_responses
    try:
        return next(find(list(_objects(exchange.body)), script), None)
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


def _in_chat(chunks: Sequence[dict[str, Any]], script: Sequence[ExpectedCall]) -> Iterator[str]:
    """A turn of the script has one call, so all the deltas together have to make that one."""
    functions = [
        as_dict(call.get("function"))
        for chunk in chunks
        for choice in as_dicts(chunk.get("choices"))
        for holder in ("delta", "message")
        for call in as_dicts(as_dict(choice.get(holder)).get("tool_calls"))
    ]
    if functions:
        names = dict.fromkeys(filter(None, (as_text(function.get("name")) for function in functions)))
        arguments = "".join(arguments_text(function.get("arguments")) for function in functions)
        yield from _unless_scripted(", ".join(names), None, arguments, script)


def _in_responses(events: Sequence[dict[str, Any]], script: Sequence[ExpectedCall]) -> Iterator[str]:
    for event in events:
        response = as_dict(event.get("response", event))
        for item in (*as_dicts([event.get("item")]), *as_dicts(response.get("output"))):
            kind, arguments = item.get("type"), arguments_text(item.get("arguments"))
            only_announced = event.get("type") == "response.output_item.added" and not _parse(arguments)
            if kind != "function_call":
                yield from () if kind in _HARMLESS_ITEMS else [f"an item of type {show(kind)}"]
            elif not only_announced:
                yield from _unless_scripted(
                    item.get("name"), item.get("namespace") or None, arguments, script
                )


def _unless_scripted(
    name: Any, namespace: Any, arguments: str, script: Sequence[ExpectedCall]
) -> Iterator[str]:
    values = _parse(arguments)
    if not any(
        (call.name, call.namespace) == (name, namespace) and same_json(call.arguments, values)
        for call in script
    ):
        where = f" in the namespace {show(namespace)}" if namespace else ""
        yield f"a call that is not the script's ({show(name)}{where}, with {show(values or arguments)})"
