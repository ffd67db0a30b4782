"""Requests with images, each followed by the requests that check it."""

from conformance.core.images import TOKENS, TOKENS_AN_IMAGE, images
from conformance.core.records.terms import Mode
from tests.rules.build import CHAT, Examples, record, says, step
from tests.rules.examples.prompts import HERMES, reply_for

ANSWER = "Red, blue."
RED, BLUE = (TOKENS[colour] * TOKENS_AN_IMAGE for colour in ("red", "blue"))
FIRST, SECOND = "Look at this one", "Now name both colours"


def content(*parts):
    return [
        {"type": "image_url", "image_url": {"url": images()[part].url}}
        if part in images()
        else {"type": "text", "text": part}
        for part in parts
    ]


MESSAGES = [{"role": "user", "content": content(FIRST, "red.png", SECOND, "blue.jpg")}]


def side(name, reply, usual, messages=MESSAGES):
    made = step(reply, {"any_reply": True, "tokens_an_image": usual}, messages=messages)
    request = made.exchange.request.model_copy(update={"side": name})
    return made.model_copy(update={"exchange": made.exchange.model_copy(update={"request": request})})


def seeing(prompt, usual=TOKENS_AN_IMAGE, messages=MESSAGES):
    asked = step(says(CHAT, ANSWER, stream=False), {"text": ANSWER}, messages=messages)
    return record(
        asked, side("image-mirror", says(CHAT, reply_for(prompt, HERMES), stream=False), usual, messages)
    )


def counting(*added, said=ANSWER, usual=200):
    """A real model, to whose input each image adds so many tokens."""
    asked = step(says(CHAT, said, stream=False, input_tokens=500), {"text": ANSWER}, messages=MESSAGES)
    checks = [
        side(f"without-image-{number}", says(CHAT, "Hm.", stream=False, input_tokens=500 - each), usual)
        for number, each in enumerate(added, 1)
    ]
    return record(asked, *checks, mode=Mode.ANY_MODEL)


WHOLE, BLIND = seeing(f"{FIRST}\n{RED}{SECOND} {BLUE}"), seeing(f"{FIRST} {SECOND}", usual=None)
FRONTED = seeing(f"{RED}{BLUE}{FIRST} {SECOND}")
EXAMPLES = {
    "image.reaches-model": Examples(
        fires=[seeing(f"{FIRST}{RED}{SECOND}"), counting(200, 3, said="Red.")],
        quiet=[
            WHOLE,
            BLIND,
            FRONTED,
            counting(200, 200, said="No idea."),
            counting(0, 0, said="Hm.", usual=0),
        ],
    ),
    "image.place": Examples(fires=[FRONTED], quiet=[WHOLE]),
    "image.ignored": Examples(
        fires=[BLIND, counting(0, 0, said="I see nothing.", usual=None)],
        quiet=[WHOLE, seeing(f"{FIRST} {SECOND}"), counting(0, 0, usual=None)],
    ),
}
