"""What reached the model and the client, against the script."""

from conformance.core.records.terms import Mode
from tests.faults.writer import Call, refusal
from tests.rules.build import (
    CHAT,
    HELLO,
    READ,
    RESPONSES,
    WANTS_READ,
    WANTS_TEXT,
    Examples,
    calls,
    case,
    record,
    says,
    step,
)

TRIPWIRE = WANTS_TEXT | {"tripwire_messages": {"Tripped.": "the tools were dropped"}}
REASONS = WANTS_TEXT | {"reasoning": "Hm, well."}
CUT_TEXT, CUT_CALL = WANTS_TEXT | {"answer": "cut"}, WANTS_READ | {"answer": "cut"}
UNAGREED = WANTS_TEXT | {"agreed": False}
BROKEN = Call("read", '{"path": "a')


MARKUP = [
    '<tool_call>\n{"name": "read", "arguments": {"path": "a.txt"}}\n</tool_call>',
    "Let me look.<function=read>\n<parameter=path>\na.txt\n</parameter>\n</function>",
    '[TOOL_CALLS]read[ARGS]{"path": "a.txt"}',
]


def left_as_text(text, **asks):
    tools = [{"type": "function", "function": {"name": "read"}}]
    return case(says(CHAT, text), WANTS_READ, Mode.ANY_MODEL, tools=tools, **asks)


def empty_beside(control):
    return case(says(CHAT, ""), mode=Mode.ANY_MODEL).model_copy(update={"control": step(says(CHAT, control))})


def counted(tokens):
    return record(step(says(CHAT)), step(says(CHAT, input_tokens=tokens), WANTS_TEXT | {"more_input": 30}))


def twins(streamed, plain, wants):
    return record(step(streamed, wants, max_tokens=10), step(plain, wants | {"twin": True}, max_tokens=10))


def given(arguments, written):
    return case(calls(CHAT, Call("f", arguments)), {"calls": [{"name": "f", "arguments": written}]})


EXAMPLES = {
    "prompt.tripwire": Examples(
        fires=[case(says(CHAT, "Tripped."), TRIPWIRE), case(says(CHAT, "", reasoning="Tripped."), TRIPWIRE)],
        quiet=[case(says(CHAT), TRIPWIRE), case(says(CHAT, "Tripped."), TRIPWIRE, mode=Mode.ANY_MODEL)],
    ),
    "prompt.input-tokens": Examples(fires=[counted(20), counted(49)], quiet=[counted(50), counted(0)]),
    "reply.calls": Examples(
        fires=[
            case(says(CHAT), WANTS_READ),
            case(calls(CHAT, READ, READ), WANTS_READ),
            case(calls(CHAT, Call("", READ.arguments)), WANTS_READ),
            case(
                says(CHAT).changing("choices", lambda chunk: chunk["choices"] or chunk.pop("choices")),
                WANTS_READ,
            ),
        ],
        quiet=[
            case(calls(RESPONSES), WANTS_READ),
            case(says(CHAT), WANTS_READ, mode=Mode.ANY_MODEL),
            case(calls(CHAT, stream=False).dropping("name"), WANTS_READ),
        ],
    ),
    "reply.arguments": Examples(
        fires=[
            given('{"a": 1}', {"a": "1"}),
            given('{"a": 1}', {"a": True}),
            given('{"a": null}', {}),
            given("", {"a": 1}),
        ],
        quiet=[given('{"b":"\\u2013","a":5.0}', {"a": 5, "b": "–"}), given("", {})],
    ),
    "reply.text": Examples(
        fires=[
            case(says(CHAT, f"{HELLO}<|im_end|>")),
            case(says(RESPONSES, "")),
            case(says(CHAT, "", reasoning=HELLO)),
        ],
        quiet=[case(says(CHAT, f"\n{HELLO} ")), case(says(CHAT, "Other."), UNAGREED)],
    ),
    "reply.whitespace": Examples(
        fires=[case(says(CHAT), {"text": f"{HELLO}\n\n"}), case(says(CHAT, f" {HELLO}"))],
        quiet=[case(says(CHAT, f"\n\n{HELLO}"))],
    ),
    "reply.reasoning": Examples(
        fires=[case(says(CHAT, reasoning="Hm,"), REASONS), case(says(CHAT, reasoning="</think>"))],
        quiet=[case(says(CHAT, reasoning="\nHm, well.\n"), REASONS), case(says(CHAT), REASONS)],
    ),
    "reply.reasoning-absent": Examples(
        fires=[case(says(RESPONSES), REASONS)],
        quiet=[case(says(RESPONSES, reasoning="Hm, well."), REASONS), case(says(CHAT))],
    ),
    "reply.cut": Examples(
        fires=[
            case(says(CHAT, "Hello"), CUT_TEXT, max_tokens=10),
            case(says(RESPONSES, cut=True)),
            case(says(CHAT, "Once upon a", output_tokens=16), CUT_TEXT, mode=Mode.ANY_MODEL, max_tokens=16),
            case(calls(CHAT, BROKEN), CUT_CALL, mode=Mode.ANY_MODEL, max_tokens=10),
        ],
        quiet=[
            case(says(CHAT, "Hello", cut=True), CUT_TEXT, max_tokens=10),
            case(says(CHAT), CUT_TEXT, max_tokens=10),
            case(says(CHAT, "Hi.", output_tokens=16), CUT_TEXT, mode=Mode.ANY_MODEL, max_tokens=16),
            case(says(CHAT, "Hi", output_tokens=15), CUT_TEXT, mode=Mode.ANY_MODEL, max_tokens=16),
        ],
    ),
    "reply.cut-content": Examples(
        fires=[
            case(says(CHAT, "Help", cut=True), CUT_TEXT),
            case(says(CHAT, "", cut=True), CUT_TEXT, max_tokens=16),
            case(calls(CHAT, Call("read", "{}"), BROKEN, cut=True), CUT_CALL),
        ],
        quiet=[
            case(says(CHAT, "Hel\ufffd", cut=True), CUT_TEXT),
            case(says(CHAT, "", cut=True), CUT_TEXT, max_tokens=1),
            case(says(CHAT, "<tool_call>{", cut=True), CUT_CALL),
        ],
    ),
    "reply.stream-parity": Examples(
        fires=[
            twins(says(CHAT, "Hel", cut=True), says(CHAT, "Hello", False, cut=True), CUT_TEXT),
            twins(calls(CHAT), says(CHAT, stream=False), UNAGREED),
            twins(calls(CHAT, Call("list", "{}"), text=HELLO), says(CHAT, stream=False), UNAGREED),
        ],
        quiet=[
            twins(calls(CHAT, BROKEN, cut=True), says(CHAT, "", False, cut=True), CUT_CALL),
            twins(calls(CHAT, BROKEN, cut=True), says(CHAT, "<tool_call>{", False, cut=True), CUT_CALL),
            twins(says(CHAT, "Other."), says(CHAT, stream=False), WANTS_TEXT),
            twins(says(CHAT, "Other."), says(CHAT, "Else.", stream=False), UNAGREED),
            twins(says(CHAT, "Other.", output_tokens=3), says(CHAT, stream=False), UNAGREED),
        ],
    ),
    "reply.markup": Examples(
        fires=[left_as_text(markup) for markup in MARKUP],
        quiet=[
            left_as_text(f"I would write ```{MARKUP[0]}``` here."),
            left_as_text('<tool_call>{"name": "read", "arguments": {"path": </tool_call>'),
            left_as_text(MARKUP[0].replace("read", "unheard_of")),
            left_as_text(MARKUP[0], tool_choice="none"),
            left_as_text("I cannot read files."),
        ],
    ),
    "reply.empty": Examples(fires=[empty_beside("")], quiet=[empty_beside(HELLO)]),
    "reply.unagreed": Examples(
        fires=[case(says(CHAT, "Other."), UNAGREED), case(refusal(CHAT, "no"), UNAGREED)],
        quiet=[case(says(CHAT), UNAGREED), case(says(CHAT, "Other."))],
    ),
}
