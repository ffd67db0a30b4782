"""How each family writes a turn, and a way to read one back."""

import json
from dataclasses import dataclass, field

from conformance.reference.conversation import Tool
from conformance.reference.dialects import DIALECTS
from conformance.reference.dialects.base import Parser
from conformance.reference.events import Arguments, CallEnd, CallStart, Reasoning, Text

NOTE = {
    "type": "object",
    "properties": {
        "text": {"type": "string"},
        "count": {"type": "integer"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "done": {"type": "boolean"},
    },
    "additionalProperties": False,
}
TOOLS = {"note": Tool("note", "", NOTE), "ping": Tool("ping", "", {})}


def write(dialect, reasoning="", text="", calls=(), ascii_only=False):
    def dumps(value):
        return json.dumps(value, ensure_ascii=ascii_only)

    def raw(value):
        return value if isinstance(value, str) else dumps(value)

    def gemma(value):
        if isinstance(value, dict):
            return "{" + ",".join(f"{key}:{gemma(inner)}" for key, inner in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ",".join(map(gemma, value)) + "]"
        return f'<|"|>{value}<|"|>' if isinstance(value, str) else dumps(value)

    def call(name, arguments):
        match dialect:
            case "hermes":
                return f"<tool_call>\n{dumps({'name': name, 'arguments': arguments})}\n</tool_call>"
            case "qwen-xml":
                values = "".join(f"<parameter={k}>\n{raw(v)}\n</parameter>\n" for k, v in arguments.items())
                return f"<tool_call>\n<function={name}>\n{values}</function>\n</tool_call>"
            case "glm":
                values = (
                    f"<arg_key>{k}</arg_key><arg_value>{raw(v)}</arg_value>" for k, v in arguments.items()
                )
                return f"<tool_call>{name}{''.join(values)}</tool_call>"
            case "llama3":
                return dumps({"name": name, "parameters": arguments})
            case "mistral":
                return f"[TOOL_CALLS]{name}[ARGS]{dumps(arguments)}"
            case "deepseek":
                return f"<｜tool▁call▁begin｜>{name}<｜tool▁sep｜>{dumps(arguments)}<｜tool▁call▁end｜>"
            case "deepseek-v4":
                values = "\n".join(
                    f'<｜DSML｜parameter name="{k}" string="{dumps(isinstance(v, str))}">{raw(v)}</｜DSML｜parameter>'
                    for k, v in arguments.items()
                )
                return f'<｜DSML｜invoke name="{name}">\n{values}\n</｜DSML｜invoke>\n'
            case "gemma4":
                return f"<|tool_call>call:{name}{gemma(arguments)}<tool_call|>"
            case "kimi":
                heading = f"<|tool_call_begin|>functions.{name}:0<|tool_call_argument_begin|>"
                return f"{heading}{dumps(arguments)}<|tool_call_end|>"
        return f"<|channel|>commentary to=functions.{name} <|constrain|>json<|message|>{dumps(arguments)}"

    written = [call(*each) for each in calls]
    if dialect == "harmony":
        messages = [f"<|channel|>analysis<|message|>{reasoning}"] if reasoning else []
        messages += [f"<|channel|>{'commentary' if calls else 'final'}<|message|>{text}"] if text else []
        return "<|end|><|start|>assistant".join(messages + written)
    before, between, after = {
        "hermes": ("", "\n", ""),
        "qwen-xml": ("", "\n", ""),
        "llama3": ("<|python_tag|>" if text else "", "; ", ""),
        "deepseek": ("<｜tool▁calls▁begin｜>", "", "<｜tool▁calls▁end｜>"),
        "deepseek-v4": ("\n\n<｜DSML｜tool_calls>\n", "", "</｜DSML｜tool_calls>"),
        "kimi": ("<|tool_calls_section_begin|>", "", "<|tool_calls_section_end|>"),
    }.get(dialect, ("", "", ""))
    thought = {
        "mistral": f"[THINK]{reasoning}[/THINK]",
        "gemma4": f"<|channel>thought\n{reasoning}\n<channel|>",
    }.get(dialect, f"<think>\n{reasoning}\n</think>\n\n")
    return (thought if reasoning else "") + text + (before + between.join(written) + after if calls else "")


@dataclass
class Read:
    reasoning: str = ""
    text: str = ""
    calls: list = field(default_factory=list)
    ended: int = 0

    @property
    def decoded(self):
        return [(name, json.loads(arguments)) for name, arguments in self.calls]


def read(dialect, pieces, tools=TOOLS, thinking=False, cut=False, constrained=False):
    parser = Parser(DIALECTS[dialect](""), tools, thinking, constrained)
    events = [event for piece in pieces for event in parser.feed(piece)] + ([] if cut else parser.close())
    result = Read()
    for event in events:
        match event:
            case Reasoning(text):
                result.reasoning += text
            case Text(text):
                result.text += text
            case CallStart(name):
                assert result.ended == len(result.calls)
                result.calls.append([name, ""])
            case Arguments(text):
                result.calls[-1][1] += text
            case CallEnd():
                result.ended += 1
    return result
