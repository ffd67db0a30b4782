"""A marker at every place of a request reaches no bug report, summary or page, even if the server repeats it."""

import itertools
import json
import re

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.apis import APIS
from conformance.core.jsonvalues import compact
from conformance.reports.masking import Masker, masked_error
from tests.support import mock
from tests.support.command import run
from tests.support.proxy import proxy

WORD, NUMBER, FOREIGN, KEY = "Zanzibar", 4111222233334444, "Жираф", "sk-Qq7secretQq7secretQq7"
MARKERS = re.compile(r"(?i)zanzibar|411122|Жираф|u0416|Qq7secret")
TEXT = f"The {WORD} merger, {FOREIGN} {NUMBER}."
DATA = {f"/home/{WORD}": TEXT, "card": NUMBER, FOREIGN: [NUMBER + 0.5, WORD]}
SCHEMA = {
    "type": "object",
    "title": WORD,
    "properties": {
        WORD: {"$ref": f"#/$defs/{WORD}", "description": TEXT},
        FOREIGN: {
            "type": "string",
            "pattern": f"^{WORD}\\d+$",
            "format": WORD,
            "enum": [WORD],
            "default": NUMBER,
        },
    },
    "$defs": {WORD: {"type": "integer", "maximum": NUMBER}},
    "required": [WORD],
}
CALL, ARGUMENTS = f"call_{WORD}", json.dumps(DATA)
COMMON = {
    "model": WORD,
    "stream": True,
    "user": WORD,
    "metadata": DATA,
    "seed": NUMBER,
    WORD: DATA,
    "api_key": KEY,
}
REQUESTS = {
    "chat": {
        "messages": [
            {
                "role": "user",
                "name": WORD,
                "content": [
                    {"type": "text", "text": TEXT},
                    {"type": "image_url", "image_url": {"url": f"https://{WORD}.example/{NUMBER}"}},
                ],
            },
            {
                "role": "assistant",
                "reasoning_content": TEXT,
                "tool_calls": [
                    {"id": CALL, "type": "function", "function": {"name": WORD, "arguments": ARGUMENTS}}
                ],
            },
            {"role": "tool", "tool_call_id": CALL, "content": ARGUMENTS[:-1]},
        ],
        "tools": [
            {"type": "function", "function": {"name": WORD, "description": TEXT, "parameters": SCHEMA}}
        ],
        "stop": [WORD],
    },
    "responses": {
        "instructions": TEXT,
        "input": [
            {"role": "user", "content": TEXT},
            {
                "type": "function_call",
                "id": WORD,
                "call_id": CALL,
                "name": WORD,
                "namespace": WORD,
                "arguments": ARGUMENTS,
            },
            {"type": "function_call_output", "call_id": CALL, "output": ARGUMENTS},
        ],
        "tools": [
            {"type": "function", "name": WORD, "parameters": SCHEMA},
            {"type": "mcp", "server_label": WORD, "headers": {"X-Own": KEY}},
        ],
    },
    "messages": {
        "system": TEXT,
        "max_tokens": 9,
        "messages": [
            {"role": "user", "content": TEXT},
            {
                "role": "assistant",
                "content": [
                    {"type": "thinking", "thinking": TEXT, "signature": WORD},
                    {"type": "tool_use", "id": CALL, "name": WORD, "input": DATA},
                ],
            },
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": CALL, "content": TEXT}]},
        ],
        "tools": [{"name": WORD, "input_schema": SCHEMA}],
        "mcp_servers": [{"name": WORD, "authorization_token": KEY}],
    },
}
BODIES = {api: COMMON | body for api, body in REQUESTS.items()}


def places(value, at=()):
    yield at
    for step in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[step], (*at, step))


def planted(value, at, marker):
    if not at:
        return marker
    changed = value.copy()
    changed[at[0]] = planted(value[at[0]], at[1:], marker)
    return changed


@pytest.mark.parametrize("api", BODIES)
@pytest.mark.parametrize("marker", [WORD, TEXT, NUMBER, ARGUMENTS, ARGUMENTS[5:], DATA])
def test_a_marker_at_any_place_is_masked(api, marker):
    for at in list(places(BODIES[api]))[1:]:
        masked = compact(Masker().request(planted(BODIES[api], at, marker)))
        assert not MARKERS.search(masked), at


KEYS = st.sampled_from(
    [WORD, FOREIGN, "type", "name", "properties", "pattern", "error", "message", "input", "$ref"]
)
MARKED = st.recursive(
    st.sampled_from([WORD, TEXT, NUMBER, ARGUMENTS, f"data:image/png;base64,{WORD}", f"#/$defs/{WORD}"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3) | inner.map(json.dumps)
    ),
)


@given(MARKED, st.sampled_from(["{}", "data: {}\n\n", "event: {}\n", "<p>{}</p>"]), st.integers(0, 9))
@settings(derandomize=True, max_examples=300, deadline=None)
def test_a_marker_in_any_json_or_stream_is_masked(value, frame, cut):
    assert not MARKERS.search(Masker().body(frame.format(json.dumps(value)[cut:]).encode()).decode())


def test_what_a_maintainer_needs_stays_and_the_request_holds_together():
    masked = Masker().request(
        BODIES["chat"] | {"temperature": 0.7, "tool_choice": "required", "max_tokens": 32000}
    )
    function = masked["tools"][0]["function"]
    _, answer, result = masked["messages"]
    (call,), schema = answer["tool_calls"], function["parameters"]
    assert (masked["temperature"], masked["tool_choice"], masked["max_tokens"]) == (0.7, "required", 32000)
    assert (call["id"], call["function"]["name"]) == (result["tool_call_id"], function["name"])
    assert schema["properties"][schema["required"][0]]["$ref"] == f"#/$defs/{next(iter(schema['$defs']))}"
    assert len(json.loads(call["function"]["arguments"])) == len(DATA)
    assert len({Masker.name(masker, f"tool_{n:03}") for masker in [Masker()] for n in range(900)}) == 900
    assert (
        masked_error(f"Failed to parse input at pos 12: {WORD}")
        == "Failed to parse input at pos 12: xxxxxxxx"
    )


def echoes(seen):
    said = f"Failed to parse input at pos {TEXT} {json.dumps(seen.body)} {seen.headers.get('authorization')}"
    return [
        mock.error(400, said),
        mock.reply(500, said.encode(), "text/plain"),
        mock.SSE_HEAD
        + b"data: %s\n\n" % json.dumps({"type": "error", "error": {"message": said, "code": WORD}}).encode(),
        mock.SSE_HEAD
        + mock.chunk(
            {"content": TEXT, WORD: 1, "tool_calls": [{"function": {"name": WORD, "arguments": TEXT}}]}, WORD
        )
        + TEXT.encode(),
    ]


def test_no_marker_reaches_what_is_made_of_a_proxys_folder(tmp_path):
    turns, seen = itertools.cycle(range(4)), tmp_path / "seen"
    headers = {"authorization": f"Bearer {KEY}", "anthropic-beta": WORD}
    with mock.serve(lambda each: echoes(each)[next(turns)]) as origin, proxy(origin, seen) as running:
        for api, _ in itertools.product(BODIES, range(4)):
            httpx.post(f"{running.url}/{WORD}{APIS[api].path}?key={KEY}", json=BODIES[api], headers=headers)
    saved = [path for path in seen.rglob("*") if path.is_file()]
    assert KEY not in running.output + "".join(path.read_text() for path in saved)
    assert [path for path in seen.rglob("*") if path.stat().st_mode & 0o077] == []
    run("scorecard", seen, "-o", tmp_path / "site")
    pages = [path.read_text() for path in (tmp_path / "site").rglob("*") if path.is_file()]
    printed = [run(command, seen).stdout for command in ("report", "summary")]
    rules = ("error.refused", "error.status-5xx", "error.late")
    assert all(rule in text for rule in rules for text in (*printed, "".join(pages)))
    assert "Failed to parse input" in printed[0]
    assert MARKERS.findall("".join([*pages, *printed])) == []


@pytest.mark.parametrize(("api", "repeats"), [("chat", True), ("responses", False), ("messages", False)])
def test_no_marker_reaches_the_doctors_bug_report(tmp_path, api, repeats):
    sent = []

    def handle(seen):
        sent.append(seen)
        fails = "\\u0416" in json.dumps(seen.body.get("tools")) if repeats else len(sent) == 1
        return echoes(seen)[0] if fails else mock.says(seen)

    (tmp_path / "r.json").write_text(json.dumps(BODIES[api]))
    with mock.serve(handle) as origin:
        done = run("doctor", origin, "r.json", f"--api={api}", cwd=tmp_path)
    reports = "".join(path.read_text() for path in tmp_path.rglob("bug-report-*.md"))
    assert ("Failed to parse input" in reports, MARKERS.findall(reports)) == (True, [])
    files = "".join(path.read_text() for path in (tmp_path / "conformance-doctor").rglob("*.*"))
    assert KEY not in done.stdout + files + str(sent)
