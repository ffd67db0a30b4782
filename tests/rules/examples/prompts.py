"""Prompts that the scripted model read back."""

from conformance.core import mirror_reply
from conformance.core.mirror_reply import Source, token_word
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.expected_prompt import Conversation, expect_prompt
from tests.prompts.conversations import assistant, system, user
from tests.rules.build import CHAT, Examples, record, says, step

HERMES, QWEN = load_dialect("hermes"), load_dialect("qwen-xml")
FIRST = [system("You maintain a ledger."), user("Check the books, please.")]
SECOND = [*FIRST, assistant("They balance."), system("From now on, answer in French."), user("And the cash?")]
SWITCHED_OFF = {"dialect": QWEN, "variables": {"enable_thinking": False}}


def reply_for(prompt, dialect):
    """What the model says on seeing `prompt`, with a token for each run of text."""
    sources = {True: Source.SPECIAL, False: Source.TEXT}
    tokens = [(run.encode(), sources[run in dialect.special]) for run in dialect.split(prompt)]
    words = [token_word(*token, 0) for token in (*tokens, (b"0-0", Source.OWN))]
    waits = [mirror_reply.wait_word(0, turn) for turn in range(mirror_reply.REACHES[0] - len(words))]
    return "".join([mirror_reply.OPENER, mirror_reply.step_word(0), *waits, *words, mirror_reply.END])


def mirrored(messages, old="", new="", later_system="in place", spoil=str, dialect=HERMES, **more):
    expected = expect_prompt(dialect, Conversation(messages, **more))
    prompt = expected.text_of(next(each for each in expected.renderings if each.later_system == later_system))
    assert old in prompt
    reply = says(CHAT, spoil(reply_for(prompt.replace(old, new), dialect)), stream=False)
    return step(reply, {"any_reply": True, "prompt": expected})


WHOLE = record(mirrored(FIRST))
EXAMPLES = {
    "prompt.content": Examples(
        fires=[record(mirrored(FIRST, "the books", "the cooks"))],
        quiet=[WHOLE, record(mirrored(FIRST, spoil=lambda reply: reply.replace("books", "cooks")))],
    ),
    "prompt.spelling": Examples(fires=[record(mirrored(FIRST, "please.", "please.\n"))], quiet=[WHOLE]),
    "prompt.wording": Examples(
        fires=[
            record(mirrored(FIRST, "\n</think>\n\n", extensions={"enable_thinking": "think"}, **SWITCHED_OFF))
        ],
        quiet=[WHOLE, record(mirrored(FIRST, "\n</think>\n\n", **SWITCHED_OFF))],
    ),
    "prompt.prefix": Examples(
        fires=[record(mirrored(FIRST), mirrored(SECOND, later_system="joined at the top"))],
        quiet=[record(mirrored(FIRST), mirrored(SECOND))],
    ),
}
