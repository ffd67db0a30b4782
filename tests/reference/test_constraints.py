import json

import pytest

from conformance.catalog.library import Library
from conformance.core.paths import CASES
from conformance.reference.constraint import ConstraintCompiler, is_demanded
from conformance.reference.conversation import Conversation, Tool, ToolChoice
from conformance.reference.dialects import DIALECTS
from conformance.reference.errors import RequestError
from tests.reference.formats import NOTE, TOOLS, write
from tests.reference.parrot import END, VOCABULARY

TOOLSETS = [
    "backlog-1.28",
    "backlog-1.52",
    "context7",
    "everything",
    "filesystem",
    "git",
    "memory",
    "playwright",
]
COMPILER = ConstraintCompiler(VOCABULARY)
CALLS = [("note", {"text": 'é😀 "<\n', "count": 1, "tags": ["a"], "done": True}), ("note", {})]
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)


def accepts(dialect, conversation, output, thinking=False):
    constraint = COMPILER.compile(DIALECTS[dialect]("").grammar(conversation, thinking))
    for token in [*output.encode(), END]:
        allowed = constraint.allows(token)
        assert constraint.allowed()[token] == allowed
        if not allowed:
            return False
        constraint.advance(token)
    return True


def strict(schema, **choice):
    return Conversation([], {"note": Tool("note", "", schema, strict=True)}, ToolChoice(**choice))


def test_an_ordinary_request_is_not_constrained():
    assert not is_demanded(Conversation([], TOOLS))
    assert is_demanded(strict(NOTE))


@every_dialect
@pytest.mark.parametrize("reasoning", ["", "Use <tool_call> now."])
def test_tool_choice(dialect, reasoning):
    text, calls = write(dialect, reasoning, "No."), write(dialect, reasoning, calls=CALLS)
    for choice, verdicts in [
        (ToolChoice("required"), (False, True)),
        (ToolChoice("none"), (True, False)),
        (ToolChoice("required", ("ping",)), (False, False)),
        (ToolChoice("auto", ("ping",)), (True, False)),
    ]:
        conversation = Conversation([], TOOLS, choice)
        assert (accepts(dialect, conversation, text), accepts(dialect, conversation, calls)) == verdicts


@every_dialect
@pytest.mark.parametrize("ascii_only", [False, True])
def test_strict_tools(dialect, ascii_only):
    assert accepts(dialect, strict(NOTE), write(dialect, "Hm.", "First:\n", CALLS, ascii_only))
    assert accepts(dialect, strict(NOTE), write(dialect, text="Only text."))
    for wrong in ({"count": "many"}, {"other": 1}):
        assert not accepts(
            dialect, strict(NOTE), write(dialect, calls=[("note", wrong)], ascii_only=ascii_only)
        )


@pytest.mark.parametrize("dialect", ["hermes", "qwen-xml", "glm", "gemma4", "deepseek-v4"])
@pytest.mark.parametrize(
    ("schema", "right", "wrong"),
    [
        ({"type": "string", "maxLength": 3}, "aé😀", "abcd"),
        ({"type": "string", "minLength": 2, "maxLength": 1_000_000}, "ab", "a"),
        ({"type": "string", "pattern": r"\S"}, " a ", "  "),
        ({"type": "string", "pattern": r"^a/\d+$"}, "a/1", "a/1b"),
        ({"type": "string", "pattern": "^a|b$"}, "ax", "xa"),
        ({"type": "string", "format": "date"}, "2024-02-03", "today"),
        ({"enum": ["low", 3]}, 3, "high"),
        ({"type": "integer", "minimum": 1, "maximum": 9007199254740991}, 12, 0),
        ({"type": ["integer", "null"]}, None, True),
        ({"type": "array", "items": {"$ref": "#/$defs/n"}, "maxItems": 5000}, [1, 2], [1, "a"]),
        ({"anyOf": [{"$ref": "#"}, {"type": "null"}]}, {"v": None}, {"w": 1}),
    ],
)
def test_strict_values(dialect, schema, right, wrong):
    root = {"properties": {"v": schema}, "required": ["v"], "$defs": {"n": {"type": "integer"}}}
    conversation = strict(root | {"type": "object", "additionalProperties": False})
    for ascii_only in (False, True):
        assert accepts(dialect, conversation, write(dialect, "", "", [("note", {"v": right})], ascii_only))
    assert not accepts(dialect, conversation, write(dialect, calls=[("note", {"v": wrong})]))
    assert not accepts(dialect, conversation, write(dialect, calls=[("note", {})]))


@every_dialect
def test_json_output(dialect):
    conversation = Conversation([], TOOLS, answer_schema=NOTE)
    for layout in ({}, {"indent": 2}, {"separators": (",", ":")}):
        assert accepts(dialect, conversation, write(dialect, "Hm.", json.dumps(CALLS[0][1], **layout)))
    assert accepts(dialect, conversation, write(dialect, calls=CALLS))
    assert not accepts(dialect, conversation, write(dialect, text="Sure!"))


def test_reasoning_opened_by_the_prompt():
    call = write("qwen-xml", calls=CALLS)
    assert accepts("qwen-xml", strict(NOTE, mode="required"), f"Hm.\n</think>\n\n{call}", thinking=True)
    assert not accepts("qwen-xml", strict(NOTE, mode="required"), call, thinking=True)


@pytest.mark.parametrize("dialect", ["hermes", "qwen-xml"])
@pytest.mark.parametrize(
    "schema",
    [{"$ref": "#/nowhere"}, {"type": "text"}, {"type": "string", "pattern": "("}, {"not": {"const": "a"}}],
)
def test_a_strict_schema_that_cannot_be_enforced_is_refused(dialect, schema):
    with pytest.raises(RequestError):
        accepts(dialect, strict({"properties": {"v": schema}, "required": ["v"]}), "")


@pytest.mark.parametrize("dialect", ["hermes", "qwen-xml", "glm", "gemma4"])
def test_all_real_toolsets_compile_together_as_strict(dialect):
    schemas = [tool.parameters for name in TOOLSETS for tool in Library(CASES).tools(f"{name}/*")]
    wide = {"properties": {f"p{n}": {"type": "string"} for n in range(120)}, "additionalProperties": False}
    tools = {f"t{n}": Tool(f"t{n}", "", schema, strict=True) for n, schema in enumerate([wide, *schemas * 2])}
    conversation = Conversation([], tools, ToolChoice("required"))
    assert len(tools) > 128
    assert accepts(dialect, conversation, write(dialect, calls=[("t0", {"p3": "a", "p110": "b"})]))
