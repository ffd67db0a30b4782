"""The shipped toolsets and client shapes match what they stand for, without copying its words."""

import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from conformance.apis import APIS
from conformance.catalog import Case, load_catalog
from conformance.catalog.conversation import Conversation
from conformance.catalog.library import Library
from conformance.catalog.padding import sentences
from conformance.core.paths import CASES

SHARED = Path(__file__).parents[2] / "shared"
needs_captures = pytest.mark.skipif(not SHARED.is_dir(), reason="the captures in ../shared are absent")

DUMPS = {"backlog-1.28": "backlog-1.28.1", "backlog-1.52": "backlog-latest"} | {
    name: name for name in ("context7", "everything", "filesystem", "git", "memory", "playwright")
}
CODEX = {"0.144": "0.144.1", "0.177": "0.177.3"}
TOOL_ROW = re.compile(
    r"^\| (?:function \| |\(nested function\) \| )?(\w+)(?: \*)? \| (\d+) \| `(\{.*\})` \|$", re.M
)


@functools.cache
def catalog() -> dict[str, Case]:
    return {case.id: case for case in load_catalog()}


def first_request(case_id: str) -> dict[str, Any]:
    return json.loads(Conversation(catalog()[case_id], "local-model").request(0).body)


def size(value: Any) -> int:
    return len(json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode())


def dumped_tools(toolset: str) -> list[dict[str, Any]]:
    return json.loads((SHARED / "mcp-toolsets" / f"{DUMPS[toolset]}.json").read_bytes())["tools"]


def codex_capture(version: str) -> str:
    text = (SHARED / "clients/codex-shape.md").read_text(encoding="utf-8")
    return text.split(f"## Codex {CODEX[version]}\n")[1].split("\n## ")[0]


def opencode_capture() -> str:
    return (SHARED / "clients/opencode-shape.md").read_text(encoding="utf-8")


def structure(value: Any) -> Any:
    """Descriptions and URLs are blanked. Objects become pairs, since grammars follow the order of keys."""
    if isinstance(value, list):
        return [structure(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    return [(key, "" if _is_wording(key, inner) else structure(inner)) for key, inner in value.items()]


def _is_wording(key: str, value: Any) -> bool:
    return isinstance(value, str) and (key == "description" or (key == "default" and "://" in value))


def descriptions(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("description"), str):
            yield value["description"]
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from descriptions(inner)


def phrases(text: str, length: int = 6) -> set[tuple[str, ...]]:
    """Every run of `length` words, or the whole of a shorter text."""
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[start : start + length]) for start in range(max(1, len(words) - length + 1))}


def signature(schema: dict[str, Any]) -> str:
    """A schema in the notation of the captures."""
    if "enum" in schema:
        return f"enum({','.join(schema['enum'])})"
    if schema["type"] == "array":
        return f"[{signature(schema['items'])}]"
    if schema["type"] != "object":
        return schema["type"]
    fields = (
        f"{name}{'' if name in schema.get('required', ()) else '?'}: {signature(inner)}"
        for name, inner in schema["properties"].items()
    )
    return f"{{{', '.join(fields)}}}"


def assert_tools_match(capture: str, request: dict[str, Any]) -> None:
    sent = {}
    for tool in request["tools"]:
        if not tool.get("name", "").startswith("mcp__"):
            sent |= {inner.get("function", inner).get("name"): inner for inner in tool.get("tools", [tool])}
    rows = TOOL_ROW.findall(capture)
    assert len(rows) >= 10
    longest_sentence = max(map(len, sentences()))
    for name, real_size, real_signature in rows:
        assert signature(sent[name].get("function", sent[name])["parameters"]) == real_signature
        assert size(sent[name]) == pytest.approx(int(real_size), abs=longest_sentence), name


@needs_captures
@pytest.mark.parametrize("toolset", DUMPS)
def test_a_toolset_has_the_real_servers_structure_and_size(toolset: str) -> None:
    ours = [(t.name, t.description, t.parameters) for t in Library(CASES).tools(f"{toolset}/*")]
    real = [(t["name"], t["description"], t["inputSchema"]) for t in dumped_tools(toolset)]
    assert [(name, structure(schema)) for name, _, schema in ours] == [
        (name, structure(schema)) for name, _, schema in real
    ]
    assert size(ours) == pytest.approx(size(real), rel=0.1)


@needs_captures
def test_no_description_is_copied() -> None:
    real = {p for name in DUMPS for text in descriptions(dumped_tools(name)) for p in phrases(text)}
    tools = [tool.model_dump() for name in DUMPS for tool in Library(CASES).tools(f"{name}/*")]
    ours = {p for text in (*descriptions(tools), *sentences()) for p in phrases(text)}
    assert real
    assert not ours & real


@needs_captures
@pytest.mark.parametrize("version", CODEX)
def test_codex_requests_have_the_captured_sizes(version: str) -> None:
    bare, _, with_mcp = map(int, re.findall(r"(\d{5}) / \d{5}", codex_capture(version)))
    assert size(first_request(f"codex/answer[responses-stream-{version}]")) == pytest.approx(bare, rel=0.03)
    with_servers = first_request(f"codex/mcp-call[responses-stream-{version}]")
    # server-everything showed Codex two more tools than its dump has, so it is left out of both sums.
    (real_everything,) = re.findall(r"mcp__everything \* \| (\d+)", codex_capture(version))
    with_servers["tools"] = [tool for tool in with_servers["tools"] if tool.get("name") != "mcp__everything"]
    assert size(with_servers) == pytest.approx(with_mcp - int(real_everything), rel=0.03)


@needs_captures
@pytest.mark.parametrize("version", CODEX)
def test_codex_requests_have_the_captured_fields_roles_and_tools(version: str) -> None:
    capture, request = codex_capture(version), first_request(f"codex/mcp-call[responses-stream-{version}]")
    fields = capture.split("### Top-level fields")[1].split("###")[0]
    assert set(request) == set(re.findall(r"^- `(\w+)`", fields, re.M))
    assert [item["role"] for item in request["input"]] == re.findall(r"\| message \| (\w+) \|", capture)
    assert {"type": "web_search", "external_web_access": False} in request["tools"]
    assert_tools_match(capture, request)


@needs_captures
@pytest.mark.parametrize(
    ("case", "row"),
    [("title", "title, sent first"), ("answer", r"1 \|"), ("mcp-call", "1 / 2 with everything")],
)
def test_opencode_requests_have_the_captured_sizes(case: str, row: str) -> None:
    (real,) = re.findall(rf"^\| (?={row})[^|]*\| (\d+)", opencode_capture(), re.M)
    assert size(first_request(f"opencode/{case}[chat-stream]")) == pytest.approx(int(real), rel=0.05)


@needs_captures
def test_opencode_requests_have_the_captured_tools() -> None:
    assert_tools_match(opencode_capture(), first_request("opencode/answer[chat-stream]"))


def test_the_prose_is_varied_and_no_template_would_escape_it() -> None:
    assert len(set(sentences())) == len(sentences()) >= 150
    assert [line for line in sentences() if not re.fullmatch(r"[A-Z][A-Za-z ,-]+\.", line)] == []


@pytest.mark.parametrize(
    "report",
    [
        "lemonade-sdk/lemonade#2674",
        "ggml-org/llama.cpp#20650",
        "ggml-org/llama.cpp#19513",
        "ggml-org/llama.cpp#16415",
        "docker/model-runner#534",
    ],
)
def test_each_founding_fault_has_cases_on_each_api(report: str) -> None:
    assert {case.api for case in catalog().values() if report in case.spec.sources} == {
        "chat",
        "responses",
        "messages",
    }


def test_a_case_names_its_apis_if_it_is_written_in_their_own_forms() -> None:
    """Otherwise a new API would get the case without the part that it is about, and be blamed for the outcome."""
    for case in catalog().values():
        spec = case.spec
        holders = [spec.request, *(each for turn in spec.turns for each in (turn.request, *turn.history))]
        if any(each.model_extra for each in holders) or any(turn.also for turn in spec.turns):
            assert spec.client or "apis" in spec.model_fields_set, case.name
        assert spec.not_on.keys() <= APIS.keys() - {case.api}, case.name


def test_the_control_for_the_large_bound_differs_in_that_bound_alone() -> None:
    large, small = (first_request(f"mcp/required-with-{b}-bound[chat-plain]") for b in ("large", "small"))
    assert large != small
    assert json.dumps(large).replace('"maxLength": 5000', '"maxLength": 50') == json.dumps(small)


def test_the_manuals_examples_load(tmp_path: Path) -> None:
    manual = (Path(__file__).parents[1] / "docs/writing-cases.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n(purpose:.*?)```", manual, re.S)
    for number, example in enumerate(examples):
        (tmp_path / f"example-{number}.yaml").write_text(example, encoding="utf-8")
    assert len({case.name for case in load_catalog([tmp_path])}) == len(examples) > 0
