"""The rules on the fields of events and bodies. shapes.yaml and strictness.json say what each may hold."""

import functools
from collections.abc import Iterator
from pathlib import Path

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.groups import SDK_RULES
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.shapes import load_shapes, shape_faults
from conformance.apis.common.strictness import Rejection, certain_rejections, load_strict_fields
from conformance.apis.common.turn import Payload, read_error
from conformance.apis.messages.parser import event_type
from conformance.apis.messages.subjects import MessagesResponse
from conformance.core.clients.profiles import Client
from conformance.core.records.terms import Level
from conformance.core.validation import Location

SHAPES = Path(__file__).with_name("shapes.yaml")
STRICTNESS = Path(__file__).with_name("strictness.json")


class ShapedMessage(MessagesResponse):
    @functools.cached_property
    def rejections(self) -> list[tuple[Payload, str, list[Rejection]]]:
        """Each payload that is not an error, with its kind and the values in it that a client rejects."""
        strict, found = load_strict_fields(STRICTNESS), []
        for payload in self.response.payloads:
            if not read_error(payload):
                kind = (payload.event_name or event_type(payload)) if self.response.streamed else "message"
                found.append((payload, kind, strict.rejections(kind, payload.data)))
        return found


def _place(kind: str, path: Location, _value: object = None) -> str:
    return ".".join([kind, *(step for step in path if isinstance(step, str))])


@rule(
    "messages.required-fields",
    Level.MUST,
    breaks={Client.CLAUDE_CODE, Client.ANTHROPIC_SDK},
    explained_by={"http.body"},
    explains={*SDK_RULES, "tools.call-ids"},
    excuses={Excuse.CLIENT_COPES},
)
def message_has_the_fields_that_clients_need(subject: ShapedMessage) -> Iterator[Problem]:
    """No field is missing, or has a kind of value, that a real client was measured to fail on.

    Claude Code dies on a call with no `id`, and forgets the thinking of a message with none.
    """
    for payload, kind, rejections in subject.rejections:
        yield from (each.problem(payload, functools.partial(_place, kind)) for each in rejections)
    for block in subject.parsed.blocks:
        if block.type == "tool_use" and block.start.get("id") == "":
            what = "a tool_use block has an empty id"
            yield Problem(what, at=block.span, cause=what, breaks={Client.CLAUDE_CODE})


@rule("messages.shape", Level.SHOULD, explained_by={"http.body"})
def message_has_the_specified_shape(subject: ShapedMessage) -> Iterator[Problem]:
    """Messages, blocks and events have the specified fields and types."""
    shapes = load_shapes(SHAPES)
    for payload, kind, rejections in subject.rejections:
        for fault in shape_faults(
            payload.data, shapes.get(kind, {}), certain_rejections(rejections, subject.response.streamed)
        ):
            what = f"{_place(kind, fault.path)} {fault.complaint}"
            yield Problem(what, at=payload.span, cause=what)
