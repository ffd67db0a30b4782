"""Builds each turn's expectation, which includes what the model says when its prompt is wrong."""

from typing import Any

from conformance.catalog.case import Case
from conformance.core.jsonvalues import parse_object
from conformance.core.records.expectation import Expectation, ExpectedCall
from conformance.core.records.script import Call, Raw, Reasoning, Text
from conformance.rules.prompt import NAMESPACE_LOST
from conformance.scripted.dialects.grouping import group_of
from conformance.scripted.phrases import NAMESPACE_DROPPED, NO_CUE, tripped
from conformance.scripted.scripts import has_script


def expectation(case: Case, index: int) -> Expectation:
    turn = case.spec.turns[index]
    reasoning = [part for part in turn.expected_reply if isinstance(part, Reasoning)]
    text = [part for part in turn.expected_reply if isinstance(part, Text)]
    calls = [part for part in turn.expected_reply if isinstance(part, Call)]
    json_texts = [parse_object(part.text) for part in text if case.settings(index).json_output]
    messages = {NO_CUE: "the last message never reached the model"}
    if wire := turn.tripwire:
        messages |= {tripped(phrase, found=bool(wire.found)): wire.means for phrase in wire.phrases}
    if any(call.namespace for call in calls):
        messages[NAMESPACE_DROPPED] = NAMESPACE_LOST
    group = group_of(turn.model)
    return Expectation(
        turn=index,
        **turn.expect.model_dump(exclude={"reply"}),
        reasoning="".join(part.reasoning for part in reasoning),
        text="".join(part.text for part in text),
        calls=[
            ExpectedCall(name=call.call, namespace=call.namespace, arguments=call.arguments) for call in calls
        ],
        whole_text="".join(part.text for part in turn.model if isinstance(part, Text))
        if turn.expect.reply
        else "",
        exact_reasoning=any(part.exact for part in reasoning),
        exact_text=any(part.exact for part in text),
        any_reply=not has_script(turn),
        unusual_spelling=any(not isinstance(part, Raw) and part.write.is_unusual for part in turn.model),
        violates_request=turn.contrary is not None,
        needs_script=turn.needs_script,
        has_tripwire=len(messages) > 1 and has_script(turn),
        tripwire_messages=messages if has_script(turn) else {},
        lost_phrases={tripped(each, found=False): [each] for each in wire.phrases}
        if wire and wire.missing
        else {},
        unsorted_keys=any(
            _is_unsorted(value) for value in (*(call.arguments for call in calls), *json_texts)
        ),
        grouping=None if group is None else "control" if group.size == 1 else "joined",
        least_input=turn.filler,
    )


def _is_unsorted(value: Any) -> bool:
    if isinstance(value, dict):
        return list(value) != sorted(value) or any(map(_is_unsorted, value.values()))
    return isinstance(value, list) and any(map(_is_unsorted, value))
