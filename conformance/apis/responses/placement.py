"""Which event of a response may hold which value. The places are those of OpenAI's recorded streams."""

from collections.abc import Iterator

from conformance.apis.common.placement import changed, misplaced, placement_rule
from conformance.apis.common.rule import Problem
from conformance.apis.common.turn import Finish, Payload
from conformance.apis.responses.field_rules import ResponsesResponse
from conformance.apis.responses.parser import CALL_TYPES, CHANNELS, TERMINALS, Item, channel_value
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_int, as_text, show

_OPENING = ("response.created", "response.queued", "response.in_progress")
_ONLY_AT_THE_END = ("usage", "completed_at", "incomplete_details")
# The vendor's hosted tools have lifecycles of their own.
_MODELS_ITEMS = ("message", "reasoning", *CALL_TYPES)


@placement_rule("responses.placement", source="OpenAI's recorded streams")
def values_are_in_their_event(subject: ResponsesResponse) -> Iterator[Problem]:
    """A response, an item and a part start empty and in progress, and end with a final `status`. `usage` and
    `completed_at` come only at the end. Items are numbered from 0, and the final response repeats their ids and names.

    Clients join what an opening event holds with the deltas that follow.
    """
    parsed, payloads = subject.parsed, subject.response.payloads
    if subject.response.streamed:
        yield from _in_opening_events([each for each in payloads if each.type in _OPENING])
        models = ((as_dict(each.data.get("response")).get("model"), each) for each in payloads)
        yield from changed("response.model", models)
        for item in parsed.items:
            if item.type in _MODELS_ITEMS:
                yield from _in_item(item)
        yield from _numbering(parsed.items)
    if (end := parsed.terminal) and subject.response.served:
        if not subject.response.request.body.get("background"):
            yield from _at_the_end(parsed.response, end)
        if subject.response.turn.finish is Finish.STOP:
            yield from _in_final_output(parsed.items, parsed.response, end)


def _in_opening_events(events: list[Payload]) -> Iterator[Problem]:
    created = [each for each in events if each.type == "response.created"]
    for event in created[1:]:
        yield misplaced("response.created comes again", event)
    for event in created:
        if as_dicts(as_dict(event.data.get("response")).get("output")):
            yield misplaced("response.created already has output", event)
    for event in events:
        response = as_dict(event.data.get("response"))
        if response.get("status") in TERMINALS.values():
            yield misplaced(f"response.status is {response['status']} before the terminal event", event)
        for name in _ONLY_AT_THE_END:
            if response.get(name):
                yield misplaced(f"response.{name} comes before the terminal event", event)


def _at_the_end(response: Json, end: Payload) -> Iterator[Problem]:
    status = response.get("status")
    if status in ("in_progress", "queued"):
        yield misplaced(f"the final response is still {status}", end)
    elif status == "completed":
        if as_dict(response.get("incomplete_details")).get("reason"):
            yield misplaced("a completed response has incomplete_details", end)
        for item in as_dicts(response.get("output")):
            if item.get("type") in _MODELS_ITEMS and item.get("status") == "in_progress":
                yield misplaced(f"a finished {item['type']} item is still in_progress", end)
    elif status == "incomplete" and response.get("completed_at"):
        yield misplaced("an incomplete response has completed_at", end)


def _in_item(item: Item) -> Iterator[Problem]:
    if item.done and item.value.get("status") == "in_progress":
        yield misplaced(f"a finished {item.type} item is still in_progress", item.done)
    if not item.added:
        return
    start = as_dict(item.added.data.get("item"))
    # An item may come whole, but then no delta adds to it.
    grown = [channel for channel, deltas in item.deltas.items() if any(deltas)]
    if grown and start.get("status") in ("completed", "incomplete"):
        yield misplaced(f"a {item.type} item is {start['status']} before its deltas", item.added)
    for channel in grown:
        if channel_value(start, channel):
            yield misplaced(f"a {item.type} item has {CHANNELS[channel][1]} before its deltas", item.added)
    for event in item.events if grown else ():
        if event.type == "response.content_part.added" and as_dict(event.data.get("part")).get("text"):
            yield misplaced("a part has text before its deltas", event)
    if item.done:
        for name in ("type", "call_id", "name"):
            yield from changed(
                f"an item's {name}", [(start.get(name), item.added), (item.value.get(name), item.done)]
            )


def _numbering(items: list[Item]) -> Iterator[Problem]:
    """A missing or a shared index is for `responses.event-index`."""
    indexes = [as_int(item.first.data.get("output_index")) for item in items]
    if all(item.added for item in items) and None not in indexes and len(set(indexes)) == len(indexes):
        for number, (item, index) in enumerate(zip(items, indexes, strict=True)):
            if index != number:
                message = f"item number {number} has the output_index {index}"
                yield Problem(message, at=item.first.span, cause="output_index")
                return


def _in_final_output(items: list[Item], response: Json, end: Payload) -> Iterator[Problem]:
    """Missing text and calls are for `responses.final-output`."""
    final = as_dicts(response.get("output"))
    if not (items and final and all(item.done for item in items)):
        return
    streamed, repeated = [item.type for item in items], [as_text(each.get("type")) for each in final]
    if streamed != repeated:
        if sorted(streamed) == sorted(repeated) or streamed.count("reasoning") != repeated.count("reasoning"):
            message = f"the final output has the items {show(repeated)}, and the stream had {show(streamed)}"
            yield Problem(message, at=end.span, cause="other items")
        return
    for item, again in zip(items, final, strict=True):
        for name in ("id", "call_id"):
            yield from changed(f"an item's {name}", [(item.value.get(name), end), (again.get(name), end)])
