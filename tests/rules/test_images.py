import pytest

from conformance.core.images import TOKENS, images
from conformance.core.records.terms import Outcome
from conformance.rules.judge.verdict import judge
from tests.rules.examples.images import BLUE, FIRST, MESSAGES, RED, SECOND, content, counting, seeing

BETWEEN = "That is a fine one"
TURNS = [
    {"role": "user", "content": content(FIRST, "red.png")},
    {"role": "assistant", "content": BETWEEN},
    {"role": "user", "content": content(SECOND, "blue.png")},
]
CALLS = [{"id": name, "function": {"name": "read", "arguments": "{}"}} for name in "ab"]
RESULTS = [
    {"role": "assistant", "tool_calls": CALLS},
    {"role": "tool", "tool_call_id": "b", "content": content("red.png", FIRST)},
    {"role": "tool", "tool_call_id": "a", "content": content("blue.png", SECOND)},
]


@pytest.mark.parametrize(
    ("messages", "prompt", "causes"),
    [
        (MESSAGES, f"{FIRST}{BLUE}{SECOND}{RED}", ["images in another order"]),
        (MESSAGES, f"{FIRST}{RED}{RED}{SECOND}{BLUE}", ["image added"]),
        (MESSAGES, f"{FIRST}{RED}{SECOND}{TOKENS['other'] * 4}", ["image changed"]),
        (MESSAGES, f"{FIRST}{RED}{SECOND}{TOKENS['blue']}", ["image cut"]),
        (MESSAGES, f"{FIRST}{RED}{BLUE}", ["text beside an image lost"]),
        (
            MESSAGES,
            f"{FIRST}{images()['red.png'].url}{SECOND}{BLUE}",
            ["image in a user's message shown as text"],
        ),
        (TURNS, f"{FIRST}{BETWEEN}{SECOND}{RED}{BLUE}", ["image moved to another turn"]),
        (RESULTS, f"{FIRST}{SECOND}{BLUE}", ["image in a tool's result lost"]),
        # A server may move the images of results after them, and put results in the order of their calls.
        (RESULTS, f"{FIRST}{SECOND} The images: {RED}{BLUE}", []),
        (RESULTS, f"{BLUE}{SECOND}{RED}{FIRST}", []),
    ],
)
def test_each_change_has_its_name(messages, prompt, causes):
    assert [each.cause for each in judge(seeing(prompt, messages=messages)).findings] == causes


@pytest.mark.parametrize(
    ("recording", "outcome"),
    [
        (counting(200, 200, said="The first is **red**, then BLUE. So: red and blue."), Outcome.PASS),
        (counting(0, 0, usual=0), Outcome.PASS),
        (counting(200, 200, said="Blue, red."), Outcome.INCONCLUSIVE),
        (counting(200, 0), Outcome.INCONCLUSIVE),
        (counting(0, 0, said="Green.", usual=0), Outcome.INCONCLUSIVE),
        (counting(200, 0, said="Red."), Outcome.FAIL),
    ],
)
def test_a_real_model_passes_by_its_answer_and_fails_only_by_the_count(recording, outcome):
    assert judge(recording).outcome is outcome
