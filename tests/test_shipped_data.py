"""The shipped toolsets and client shapes match the real programs that they stand for."""

import functools
import hashlib
import json
import re
from pathlib import Path
from typing import Any

import pytest
import yaml

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.catalog.conversation import Conversation
from conformance.catalog.library import Library
from conformance.catalog.load import load_catalog
from conformance.catalog.padding import sentences
from conformance.core.paths import CASES

CAPTURED = yaml.safe_load(Path(__file__).with_name("captured_shapes.yaml").read_bytes())


@functools.cache
def catalog() -> dict[str, Case]:
    return {case.id: case for case in load_catalog()}


def first_request(case_id: str) -> dict[str, Any]:
    return json.loads(Conversation(catalog()[case_id], "local-model").request(0).body)


def size(value: Any) -> int:
    return len(json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode())


def structure(value: Any) -> Any:
    """Descriptions and URLs are blanked. Objects become pairs, since grammars follow the order of keys."""
    if isinstance(value, list):
        return [structure(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    return [(key, "" if _is_wording(key, inner) else structure(inner)) for key, inner in value.items()]


def _is_wording(key: str, value: Any) -> bool:
    return isinstance(value, str) and (key == "description" or (key == "default" and "://" in value))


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


def assert_tools_match(captured: dict[str, Any], request: dict[str, Any]) -> None:
    sent = {}
    for tool in request["tools"]:
        if not tool.get("name", "").startswith("mcp__"):
            sent |= {inner.get("function", inner).get("name"): inner for inner in tool.get("tools", [tool])}
    assert len(captured) >= 10
    longest_sentence = max(map(len, sentences()))
    for name, real in captured.items():
        assert signature(sent[name].get("function", sent[name])["parameters"]) == real["signature"]
        assert size(sent[name]) == pytest.approx(real["bytes"], abs=longest_sentence), name


@pytest.mark.parametrize("toolset", CAPTURED["toolsets"])
def test_a_toolset_has_the_real_servers_structure_and_size(toolset: str) -> None:
    real = CAPTURED["toolsets"][toolset]
    ours = [(t.name, t.description, t.parameters) for t in Library(CASES).tools(f"{toolset}/*")]
    structures = json.dumps([(name, structure(schema)) for name, _, schema in ours])
    assert hashlib.sha256(structures.encode()).hexdigest()[:16] == real["structure"]
    assert size(ours) == pytest.approx(real["bytes"], rel=0.1)


@pytest.mark.parametrize("case", ["answer", "mcp-call"])
@pytest.mark.parametrize("version", CAPTURED["codex"])
def test_codex_requests_have_the_captured_sizes(version: str, case: str) -> None:
    request = first_request(f"codex/{case}[responses-stream-{version}]")
    request["tools"] = [tool for tool in request["tools"] if tool.get("name") != "mcp__everything"]
    assert size(request) == pytest.approx(CAPTURED["codex"][version]["bytes"][case], rel=0.03)


@pytest.mark.parametrize("version", CAPTURED["codex"])
def test_codex_requests_have_the_captured_fields_roles_and_tools(version: str) -> None:
    real, request = CAPTURED["codex"][version], first_request(f"codex/mcp-call[responses-stream-{version}]")
    assert set(request) == set(real["fields"])
    assert [item["role"] for item in request["input"]] == real["roles"]
    assert {"type": "web_search", "external_web_access": False} in request["tools"]
    assert_tools_match(real["tools"], request)


@pytest.mark.parametrize(("case", "real"), CAPTURED["opencode"]["bytes"].items())
def test_opencode_requests_have_the_captured_sizes(case: str, real: int) -> None:
    assert size(first_request(f"opencode/{case}[chat-stream]")) == pytest.approx(real, rel=0.05)


def test_opencode_requests_have_the_captured_tools() -> None:
    assert_tools_match(CAPTURED["opencode"]["tools"], first_request("opencode/answer[chat-stream]"))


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
