"""Counts of tokens, timing, and irregular output."""

from conformance.core.records.terms import Mode
from tests.rules.build import CHAT, HELLO, RESPONSES, WANTS_TEXT, Examples, calls, case, record, says, step

TWIN = WANTS_TEXT | {"twin": True}
IRREGULAR = {"agreed": False, "needs_script": True, "keeps": ["a.txt"], "script_tokens": [10]}


def twins(mode=Mode.SCRIPTED, **counts):
    return record(step(says(CHAT)), step(says(CHAT, stream=False, **counts), TWIN), mode=mode)


def timed(*answers):
    """Each answer is the seconds at which its two halves arrived."""
    steps = []
    for number, (first, last) in enumerate([(0.01, 0.01), *answers]):
        played = step(
            says(CHAT, "word " * (200 if number else 1)),
            {"any_reply": True, "gradual": number == len(answers)},
        )
        size = len(played.exchange.body)
        exchange = played.exchange.model_copy(update={"arrivals": [(size // 2, first), (size, last)]})
        steps.append(played.model_copy(update={"exchange": exchange}))
    return record(*steps)


AT_ONCE, GRADUAL = (0.99, 1.0), (0.4, 1.0)

EXAMPLES = {
    "usage.twins": Examples(
        fires=[twins(input_tokens=2852), twins(Mode.ANY_MODEL, input_tokens=2852), twins(output_tokens=3)],
        quiet=[twins(), twins(output_tokens=9), twins(Mode.ANY_MODEL, output_tokens=3)],
    ),
    "usage.script": Examples(
        fires=[
            case(says(CHAT), WANTS_TEXT | {"written_tokens": [30]}),
            case(
                says(RESPONSES, reasoning="Hm.").swapping("reasoning_tokens", 1, 0),
                WANTS_TEXT | {"reasoning": "Hm.", "written_tokens": [10]},
            ),
            case(says(RESPONSES).swapping("reasoning_tokens", 0, 9), WANTS_TEXT | {"written_tokens": [10]}),
        ],
        quiet=[
            case(says(CHAT), WANTS_TEXT | {"written_tokens": [11]}),
            case(says(CHAT, reasoning="Hm."), WANTS_TEXT | {"reasoning": "Hm.", "written_tokens": [10]}),
            case(says(CHAT, "Other."), WANTS_TEXT | {"written_tokens": [30]}),
        ],
    ),
    "sse.buffered": Examples(
        fires=[timed(AT_ONCE, AT_ONCE, AT_ONCE)],
        quiet=[
            timed(GRADUAL, GRADUAL, GRADUAL),
            timed(AT_ONCE, GRADUAL, AT_ONCE),
            timed(*[(0.03, 0.03)] * 3),
        ],
    ),
    "reply.vanished": Examples(
        fires=[case(says(CHAT, ""), IRREGULAR), case(says(RESPONSES, HELLO), IRREGULAR)],
        quiet=[
            case(calls(CHAT), IRREGULAR),
            case(says(CHAT, "<tool_call>a.txt"), IRREGULAR),
            case(says(CHAT, "", output_tokens=4), IRREGULAR),
            case(says(CHAT, ""), IRREGULAR | {"script_tokens": []}),
            case(says(CHAT, "", cut=True), IRREGULAR),
        ],
    ),
}
