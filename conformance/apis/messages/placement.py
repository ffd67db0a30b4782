"""Which event of a message may hold which value. The places are those of Anthropic's recorded streams."""

from collections.abc import Iterator

from conformance.apis.common.placement import misplaced, placement_rule
from conformance.apis.common.rule import Problem
from conformance.apis.common.turn import Payload
from conformance.apis.messages.rules import MessagesStream
from conformance.core.jsonvalues import as_dict, as_int


@placement_rule("messages.placement", source="Anthropic's recorded streams")
def values_are_in_their_event(stream: MessagesStream) -> Iterator[Problem]:
    """A message and a block start empty, if anything is added to them. A signature ends its thinking, and
    `stop_reason` comes once, after the last block.

    Clients join what an opening event holds with the deltas that follow.
    """
    payloads, blocks = stream.response.payloads, stream.parsed.blocks
    for start in (each for each in payloads if blocks and each.type == "message_start"):
        for name in ("content", "stop_reason", "stop_sequence"):
            if as_dict(start.data.get("message")).get(name):
                yield misplaced(f"message_start already has {name}", start)
    for block in blocks:
        # The start of a text is for `messages.text-in-start`.
        for name in ("thinking", "input"):
            if block.start.get(name) and any(block.deltas.get(name, ())):
                what = f"a block has {name} before its deltas"
                yield Problem(what, at=block.span, cause=what)
    yield from _late_events(payloads)


def _late_events(payloads: list[Payload]) -> Iterator[Problem]:
    has_stopped, signed = False, set[int | None]()
    for event in payloads:
        kind, delta = event.type, as_dict(event.data.get("delta"))
        if kind == "message_stop":
            return  # What follows is for `messages.order`.
        if kind == "message_delta" and delta.get("stop_reason"):
            if has_stopped:
                yield misplaced("stop_reason comes again", event)
            has_stopped = True
        elif kind.startswith("content_block_"):
            if has_stopped:
                yield misplaced("stop_reason comes before the last block has stopped", event)
            index = as_int(event.data.get("index"))
            if kind == "content_block_start":
                signed.discard(index)
            elif delta.get("type") == "signature_delta":
                signed.add(index)
            elif delta.get("type") == "thinking_delta" and index in signed:
                yield misplaced("thinking follows its signature", event)
