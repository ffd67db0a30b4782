"""Stored responses, and the count of a request's tokens."""

import json

from conformance.core.records.terms import Mode
from tests.faults.reply import JSON, Reply
from tests.faults.writer import refusal
from tests.rules.build import RESPONSES, Examples, case, record, says, step
from tests.rules.examples.prompts import FIRST, mirrored

SENT = says(RESPONSES, stream=False)
GONE = refusal(RESPONSES, "no such response", 404)
ASKED = [
    {"role": "user", "content": "One."},
    {"type": "function_call_output", "call_id": "c", "output": "Two."},
]


def body(**fields):
    return Reply(RESPONSES, json.dumps(fields).encode(), JSON)


def after(*sides, **asks):
    """An ordinary exchange, and then each side request's name with its reply."""
    steps = [step(SENT, **asks)]
    for name, reply in sides:
        made = step(reply, {"any_reply": True})
        request = made.exchange.request.model_copy(update={"side": name})
        steps.append(
            made.model_copy(update={"exchange": made.exchange.model_copy(update={"request": request})})
        )
    return record(*steps)


def compared(whole, named):
    def marked(made, form):
        return made.model_copy(update={"expected": made.expected.model_copy(update={"history_as": form})})

    return record(marked(mirrored(FIRST, *whole), "whole"), marked(mirrored(FIRST, *named), "ids"))


def counted(named, reasoning=""):
    earlier = step(says(RESPONSES, reasoning=reasoning, output_tokens=30), {"any_reply": True})
    whole = step(says(RESPONSES, input_tokens=100), {"any_reply": True, "history_as": "whole"})
    return record(earlier, whole, step(says(RESPONSES, input_tokens=named)), mode=Mode.ANY_MODEL)


def continued(echo):
    return case(body(**SENT.payloads()[0] | {"previous_response_id": echo}), previous_response_id="resp_0")


CHANGED, PADDED, DELETED = (
    ("the books", "the cooks"),
    ("please.", "please.\n"),
    ("delete", body(deleted=True)),
)
EXAMPLES = {
    "stored.prompt": Examples(
        fires=[compared((), CHANGED)], quiet=[compared((), ()), compared(CHANGED, CHANGED)]
    ),
    "stored.spelling": Examples(fires=[compared((), PADDED)], quiet=[compared(PADDED, PADDED)]),
    "stored.input-tokens": Examples(
        fires=[counted(70), counted(130), counted(30, reasoning="Hm.")],
        quiet=[counted(98), counted(115, reasoning="Hm.")],
    ),
    "stored.route": Examples(
        fires=[after(("retrieve", GONE)), after(DELETED, ("retrieve", refusal(RESPONSES, "KeyError", 500)))],
        quiet=[after(DELETED, ("retrieve", GONE)), after(("retrieve", GONE), store=False)],
    ),
    "stored.kept": Examples(
        fires=[after(DELETED, ("retrieve", SENT)), after(("retrieve", SENT), store=False)],
        quiet=[after(("retrieve", SENT)), after(("delete", GONE), ("retrieve", SENT))],
    ),
    "stored.retrieved": Examples(
        fires=[after(("retrieve", says(RESPONSES, "", stream=False))), after(("retrieve", body(ok=True)))],
        quiet=[after(("retrieve", SENT))],
    ),
    "stored.input-items": Examples(
        fires=[after(("input_items", body(data=data)), input=ASKED) for data in (ASKED[:1], ASKED[::-1])],
        quiet=[after(("input_items", body(data=[*ASKED[::-1], *ASKED])), input=ASKED)],
    ),
    "stored.previous-id": Examples(fires=[continued(None)], quiet=[continued("resp_0")]),
    "responses.count-tokens": Examples(
        fires=[after(("input_tokens", body(input_tokens=9999))), after(("input_tokens", body()))],
        quiet=[after(("input_tokens", body(input_tokens=SENT.payloads()[0]["usage"]["input_tokens"])))],
    ),
}
