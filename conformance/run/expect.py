"""What a case expects of each of its turns."""

from conformance.catalog import Case
from conformance.catalog.script import Call, Reasoning, Text
from conformance.rules.expectation import Expectation, ExpectedCall
from conformance.scripted import NAMESPACE_DROPPED, NO_CUE, TRIPPED


def expectation(case: Case, index: int) -> Expectation:
    turn = case.spec.turns[index]
    reasoning = [part for part in turn.expected_reply if isinstance(part, Reasoning)]
    text = [part for part in turn.expected_reply if isinstance(part, Text)]
    calls = [part for part in turn.expected_reply if isinstance(part, Call)]
    alarms = {NO_CUE: "the last message never reached the model"}
    if turn.tripwire:
        alarms[TRIPPED] = turn.tripwire.means
    if any(call.namespace for call in calls):
        alarms[NAMESPACE_DROPPED] = "the functions of a namespace were dropped"
    return Expectation(
        answer=turn.expect.answer,
        reasoning="".join(part.reasoning for part in reasoning),
        text="".join(part.text for part in text),
        calls=[
            ExpectedCall(name=call.call, namespace=call.namespace, arguments=call.arguments) for call in calls
        ],
        exact_reasoning=any(part.exact for part in reasoning),
        exact_text=any(part.exact for part in text),
        agreed=turn.expect.agreed,
        contrary=turn.contrary is not None,
        needs_script=turn.needs_script,
        alarms=alarms if "model" in turn.model_fields_set else {},
        more_input=turn.expect.more_input,
        least_input=turn.filler,
    )
