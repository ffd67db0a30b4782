"""What the client gets after a slip of the model, and how long parts arrive."""

import json

from conformance.core.records.terms import Mode
from tests.faults.writer import Call, failed_stream, refusal
from tests.rules.build import CHAT, READ, RESPONSES, WANTS_READ, Examples, calls, case, says, step

TAGS = ["<parameter=$key>\n$value\n</parameter>\n"]
OFFERS = {"tools": [{"type": "function", "function": {"name": "read"}}]}
MARKUP = '<tool_call>{"name": "read", "arguments": {"path": "a.txt"}}</tool_call>'
LONG = Call("read", json.dumps({"path": "a" * 2000}))
WANTS_LONG = {"calls": [{"name": "read", "arguments": json.loads(LONG.arguments)}], "gradual": True}


def slip(script=MARKUP, forms=(), **more):
    made = {"mistake": 'left out "x"', "argument_forms": list(forms)}
    facts = {"agreed": False, "needs_script": True, "script": script, "script_tokens": [10], "slip": made}
    return WANTS_READ | facts | more


def reading(path, script):
    return case(calls(CHAT, Call("read", json.dumps({"path": path}))), slip(script, TAGS))


def on_any_model(reasoning, text="", **asks):
    return case(says(CHAT, text, reasoning=reasoning), WANTS_READ, Mode.ANY_MODEL, **OFFERS | asks)


def beside(control, recording):
    return recording.model_copy(update={"control": step(control, WANTS_READ)})


EXAMPLES = {
    "reply.silent": Examples(
        fires=[
            case(says(CHAT, "", reasoning=f"Hm.{MARKUP}"), slip()),
            case(says(RESPONSES, "\n"), slip()),
            on_any_model(f"Hm.{MARKUP}\n"),
        ],
        quiet=[
            case(says(CHAT, MARKUP, reasoning="Hm."), slip()),
            case(says(CHAT, "", reasoning=MARKUP, cut=True), slip()),
            case(says(CHAT, "", output_tokens=3), slip()),
            on_any_model(f"{MARKUP} But no, I will not."),
            on_any_model(MARKUP, "I had better not."),
            on_any_model(MARKUP, tool_choice="none"),
            on_any_model("There is nothing to read."),
        ],
    ),
    "reply.slip-call": Examples(
        fires=[
            case(calls(CHAT, READ, READ), slip()),
            case(calls(CHAT, Call("<tool_call>read", READ.arguments)), slip("<tool_call><tool_call>read")),
            case(calls(CHAT, Call("write", READ.arguments)), slip()),
            case(calls(CHAT, Call("read", READ.arguments + "}")), slip()),
            case(calls(CHAT, Call("read", "{}")), slip()),
            reading("a.txt\n</function>", "<parameter=path>\na.txt\n</function>"),
        ],
        quiet=[
            case(calls(CHAT), slip()),
            case(says(CHAT, MARKUP), slip()),
            case(calls(CHAT, Call("read0", READ.arguments)), slip("functions.read0")),
            case(calls(CHAT, Call("read", "{}"), output_tokens=3), slip()),
            reading("a.txt\n</function>", "<parameter=path>\na.txt\n</function>\n</parameter>"),
        ],
    ),
    "reply.slip-error": Examples(
        fires=[
            beside(calls(CHAT), case(refusal(CHAT, "bad call", 500), slip())),
            case(failed_stream(RESPONSES, "bad call"), slip()),
        ],
        quiet=[
            case(says(CHAT, MARKUP), slip()),
            case(refusal(CHAT, "bad call", 500), slip(slip=None)),
            beside(refusal(CHAT, "no tools"), case(refusal(CHAT, "no tools"), slip())),
        ],
    ),
    "reply.held-back": Examples(
        fires=[
            case(calls(CHAT, LONG, size=1900), WANTS_LONG),
            case(calls("messages", LONG, size=5000), WANTS_LONG, Mode.ANY_MODEL),
            case(calls(RESPONSES, LONG).without("arguments.delta"), WANTS_LONG),
        ],
        quiet=[
            case(calls(CHAT, LONG, size=1100), WANTS_LONG),
            case(calls(CHAT, LONG, stream=False), WANTS_LONG),
            case(calls(CHAT, LONG, size=5000), WANTS_LONG | {"gradual": False}),
            case(calls(CHAT, size=5000), WANTS_LONG, Mode.ANY_MODEL),
        ],
    ),
}
