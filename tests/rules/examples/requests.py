"""What a request demands of the calls, the output and its count."""

from conformance.core.records.terms import Mode
from tests.faults.writer import Call
from tests.rules.build import CHAT, READ, RESPONSES, Examples, calls, case, says

LIST, BROKEN = Call("list", "{}"), Call("read", '{"path": "a')
NAMESPACE = [{"type": "namespace", "name": "mcp__fs", "tools": [{"type": "function", "name": "read"}]}]
CUSTOM = [{"type": "custom", "name": "read"}]
NAMED = {"type": "function", "function": {"name": "read"}}
NUMERIC_PATH = {"type": "object", "properties": {"path": {"type": "integer"}}}
USAGE = {"include_usage": True}


def offered(strict):
    return [{"type": "function", "function": {"name": "read", "parameters": NUMERIC_PATH, "strict": strict}}]


def formatted(text, strict=True, **said):
    schema = {"type": "json_schema", "json_schema": {"strict": strict, "schema": NUMERIC_PATH}}
    return case(says(CHAT, text, **said), response_format=schema)


EXAMPLES = {
    "output.thinking-off": Examples(
        fires=[
            case(says(CHAT, reasoning="Hm."), mode=Mode.ANY_MODEL, reasoning_effort="none"),
            case(says(RESPONSES, reasoning="Hm."), mode=Mode.ANY_MODEL, reasoning={"effort": "none"}),
        ],
        quiet=[
            case(says(CHAT), mode=Mode.ANY_MODEL, reasoning_effort="none"),
            case(says(CHAT, reasoning="Hm."), mode=Mode.ANY_MODEL, reasoning_effort="low"),
        ],
    ),
    "tools.call-ids": Examples(
        fires=[
            case(calls(api, Call("a", "{}", id="x"), Call("b", "{}", id="x"))) for api in (CHAT, RESPONSES)
        ],
        quiet=[case(calls(CHAT, READ, READ))],
    ),
    "tools.arguments-json": Examples(
        fires=[case(calls(CHAT, BROKEN)), case(calls(RESPONSES, Call("read", "[]")))],
        quiet=[case(calls(CHAT, READ, BROKEN, cut=True)), case(calls(CHAT, BROKEN), mode=Mode.ANY_MODEL)],
    ),
    "tools.empty-arguments": Examples(
        fires=[case(calls(CHAT, Call("list", "")))],
        quiet=[case(calls(CHAT, LIST)), case(calls(CHAT, Call("list", ""), cut=True))],
    ),
    "tools.namespace": Examples(
        fires=[
            case(calls(RESPONSES, Call(name, "{}")), tools=NAMESPACE) for name in ("read", "mcp__fs.read")
        ],
        quiet=[
            case(calls(RESPONSES, Call("read", "{}", "mcp__fs")), tools=NAMESPACE),
            case(calls(RESPONSES), tools=[*NAMESPACE, {"type": "function", "name": "read"}]),
        ],
    ),
    "tools.custom": Examples(
        fires=[case(calls(RESPONSES), tools=CUSTOM)],
        quiet=[case(calls(RESPONSES, Call("read", "a.txt", custom=True)), tools=CUSTOM)],
    ),
    "tools.choice": Examples(
        fires=[
            case(says(CHAT), tool_choice="required"),
            case(calls(CHAT), tool_choice="none"),
            case(calls(CHAT, LIST), tool_choice=NAMED),
        ],
        quiet=[
            case(says(CHAT), tool_choice="auto"),
            case(says(CHAT, cut=True), tool_choice="required"),
            case(calls(CHAT), tool_choice=NAMED),
        ],
    ),
    "tools.one-call": Examples(
        fires=[case(calls(CHAT, READ, LIST), parallel_tool_calls=False)],
        quiet=[case(calls(CHAT, READ, LIST)), case(calls(CHAT), parallel_tool_calls=False)],
    ),
    "tools.strict": Examples(
        fires=[case(calls(CHAT), tools=offered(strict=True))],
        quiet=[
            case(calls(CHAT), tools=offered(strict=False)),
            case(calls(CHAT, Call("read", '{"path": 1}')), tools=offered(strict=True)),
        ],
    ),
    "output.limit": Examples(
        fires=[
            case(says(CHAT, output_tokens=21), max_completion_tokens=16),
            case(says(RESPONSES), max_output_tokens=2),
        ],
        quiet=[case(says(CHAT, output_tokens=17), max_tokens=16), case(says(CHAT, output_tokens=9000))],
    ),
    "output.stop": Examples(
        fires=[case(says(CHAT), stop="there"), case(says(CHAT), stop=["x", "lo th"])],
        quiet=[case(says(CHAT), stop=["therefore", ""]), case(says(CHAT, reasoning="END"), stop="END")],
    ),
    "output.json": Examples(
        fires=[formatted('{"path": "a"}'), case(says(RESPONSES), text={"format": {"type": "json_object"}})],
        quiet=[
            formatted('{"path": 1}'),
            formatted('{"pa', cut=True),
            formatted('{"path": "a"}', strict=False),
        ],
    ),
    "usage.present": Examples(
        fires=[
            case(says(CHAT).dropping("usage"), stream_options=USAGE),
            case(says(RESPONSES).dropping("usage")),
        ],
        quiet=[case(says(CHAT).dropping("usage")), case(says(CHAT), stream_options=USAGE)],
    ),
    "usage.adds-up": Examples(
        fires=[case(says(CHAT, output_tokens=0)), case(says(CHAT).swapping("total_tokens", 30, 31))],
        quiet=[case(says(CHAT)), case(says(CHAT, "", output_tokens=0))],
    ),
}
