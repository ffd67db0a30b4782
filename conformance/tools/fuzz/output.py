"""Cases about what the model writes. Each function draws one kind."""

import json
from typing import Any

from conformance.core.jsonvalues import Json, compact, show
from conformance.core.records.request_forms import RequestForms
from conformance.tools.fuzz.draw import WORDS, Draw
from conformance.tools.fuzz.schemas import SchemaDrawer
from conformance.tools.fuzz.values import (
    NUMBERS,
    hard_prose,
    hard_string,
    spelling,
    token_boundaries,
    written,
)

# Where the model leaves its script, it may write on to the limit.
SHORT_LIMIT = 200
LONG_VALUE = 60
_TOOL_NAMES = ("record", "get_report", "run-task", "mcp__store__put_item", "Search2", "a", "x" * 64)
_MAY_REFUSE = {"expect": {"answer": "served-or-refused"}}
_WRONG_TYPES: tuple[tuple[str, Any], ...] = (
    *(("integer", value) for value in ("2026-01-31", "12", "few", 1.5, None, True)),
    *(("number", value) for value in ("1,5", "about 3", None)),
    *(("boolean", value) for value in ("yes", 1)),
    *(("object", value) for value in ("{broken", [1], '{"a": 1}')),
    *(("array", value) for value in ("oak, elm", {"a": 1}, "[1, 2")),
    *(("string", value) for value in (12, ["oak"], None)),
)


def tool_schema(draw: Draw, forms: RequestForms) -> Json:
    strict = draw.chance(0.15)
    sample = SchemaDrawer(draw, strict).whole()
    tool = _tool(draw, sample.schema) | ({"strict": True} if strict else {})
    turn = _calling(draw, tool, sample.value, token_boundaries(draw, len(compact(sample.value)) < LONG_VALUE))
    if draw.chance(0.1):
        turn["request"] = {"tool_choice": draw.choice(("required", {"name": tool["name"]}))}
        turn["model"] = turn["model"][-1:]
    turn |= _MAY_REFUSE if strict and not sample.is_core else {}
    tools = [tool, *(["current_time"] if draw.chance(0.2) else [])]
    return {
        "purpose": f"A call arrives unchanged where the schema has {sample.about}.",
        "tools": tools,
        "turns": [turn],
    }


def answer_schema(draw: Draw, forms: RequestForms) -> Json:
    sample = SchemaDrawer(draw, strict=True).whole()
    answer = written({"text": json_answer(sample.value)}, token_boundaries(draw, is_short=False))
    turn = {"user": f"{draw.job} wants an answer in JSON.", "model": [*_reasoning(draw), answer]}
    return {
        "purpose": f"An answer that fits is let through where the schema has {sample.about}.",
        "request": {"json_output": sample.schema, "max_tokens": SHORT_LIMIT},
        "turns": [turn | ({} if sample.is_core else _MAY_REFUSE)],
    }


def enforcement(draw: Draw, forms: RequestForms) -> Json:
    sample = SchemaDrawer(draw, strict=True).whole(with_breach=True)
    case: Json = {"purpose": f"A schema with {sample.about} is enforced or refused."}
    values = (sample.breach, sample.value)
    if draw.chance(0.3):
        tool = _tool(draw, sample.schema) | {"strict": True}
        case |= {"tools": [tool], "request": {"max_tokens": SHORT_LIMIT}}
        parts = [{"call": tool["name"], "arguments": value} for value in values]
    else:
        case["request"] = {"json_output": sample.schema, "max_tokens": SHORT_LIMIT}
        parts = [{"text": json_answer(value)} for value in values]
    turn = {
        "user": f"{draw.job} wants the value {draw.choice(WORDS)} in JSON.",
        "contrary": parts[:1],
        "model": parts[1:],
    }
    return case | {"turns": [turn | _MAY_REFUSE]}


def value(draw: Draw, forms: RequestForms) -> Json:
    how = token_boundaries(draw) | spelling(draw)
    hard: Any
    if draw.chance(0.15):
        about, hard, schema = "a number", draw.choice(NUMBERS), dict[str, Any](type="number")
        how |= {"numbers": draw.choice(("exponent", "trailing-zero"))} if draw.chance(0.3) else {}
    else:
        kind, hard = hard_string(draw)
        about, schema = f"a string with {kind}", {"type": "string"}
    if draw.chance(0.25):
        hard, schema = [hard], {"type": "array", "items": schema}
    # Parsers treat the first, a middle and the last argument differently.
    neighbours = {name: draw.choice(WORDS) for name in ("before", "then") if draw.chance(0.3)}
    arguments = dict(sorted({"hard": hard, **neighbours}.items()))
    tool = _tool(
        draw, _object({name: schema if name == "hard" else {"type": "string"} for name in arguments})
    )
    turns = [_calling(draw, tool, arguments, how)]
    if draw.chance(0.2):
        calls = sum("call" in part for part in turns[0]["model"])
        turns.append({"results": [f"{draw.job} has its result"] * calls, "model": [{"text": "Done."}]})
    return {"purpose": f"An argument arrives unchanged: {about}.", "tools": [tool], "turns": turns}


def prose(draw: Draw, forms: RequestForms) -> Json:
    about, text = hard_prose(draw)
    kind = draw.choice(("text", "text", "reasoning"))
    parts = [written({kind: text}, token_boundaries(draw))]
    case: Json = {"purpose": f"The model's {kind} arrives unchanged, with {about} in it."}
    if draw.chance(0.6):
        case["tools"] = ["current_time"]
    if "tools" in case and draw.chance(0.4):
        parts.append({"call": "current_time"})
    elif kind == "reasoning":
        parts.append({"text": draw.sentence()})
    return case | {"turns": [{"user": f"{draw.job} wants a remark.", "model": parts, **_twin(draw)}]}


def ending(draw: Draw, forms: RequestForms) -> Json:
    """Draws an answer that a stop sequence or the output limit ends."""
    text = f"{draw.sentence()} {draw.choice(('', 'Größe ', '漢字 ', '😀 '))}{draw.sentence()}"
    turn: Json = {"user": f"{draw.job} wants a long remark.", **_twin(draw)}
    if forms.stop_field and draw.chance(0.4):
        stop = draw.choice(("STOP", "\n\nUser:", "→|", "aab", "]]"))
        turn["model"] = [
            written({"text": f"{text} {stop[0]}{stop} {draw.sentence()}"}, token_boundaries(draw))
        ]
        turn |= {"request": {"fields": {forms.stop_field: [stop]}}}
        # Overlapping with itself, the sequence may start one character early.
        turn["expect"] = {"reply": [{"text": turn["model"][0]["text"].partition(stop)[0]}]}
        return {"purpose": "The text ends where its stop sequence starts.", "turns": [turn]}
    parts: list[Json] = [
        {"text": text},
        {"reasoning": text},
        {"call": "save_file", "arguments": {"file": "a.txt", "text": text}},
    ]
    part = draw.choice(parts)
    turn["model"] = [
        written(part, {"split": "every-byte"}),
        *([{"text": "Done."}] if "reasoning" in part else []),
    ]
    # The Responses API takes no limit below 16. A call's markup comes before its text.
    limit = draw.randint(16, max(len(text.encode()) - 4, 16)) + (draw.randint(0, 20) if "call" in part else 0)
    turn |= {"request": {"max_tokens": limit}, "expect": {"answer": "cut"}}
    return {
        "purpose": "An answer that the limit cuts is reported as cut.",
        "tools": ["save_file"],
        "turns": [turn],
    }


def irregular(draw: Draw, forms: RequestForms) -> Json:
    kept = [f"{word}stone" for word in draw.sample(WORDS, 2)]
    kind, wrong = draw.choice(_WRONG_TYPES) if draw.chance(0.4) else ("string", "plain")
    tool = _tool(draw, _object({"amount": {"type": kind}, "label": {"type": "string"}}))
    call: Json = {"call": tool["name"], "arguments": {"amount": wrong, "label": kept[0]}}
    parts, keeps = [call], kept[:1]
    if wrong != "plain":
        about = f"{show(wrong)} for an argument of type {kind}"
    elif draw.chance(0.2):
        about = "a tool or an argument that was not offered"
        call |= draw.choice(({"call": "absent_tool"}, {"arguments": {"label": kept[0], "unknown": "plain"}}))
    else:
        mistake = draw.choice(("missing", "repeated", "late"))
        about = f"a {mistake} marker"
        if draw.chance(0.4):
            second = {"call": tool["name"], "arguments": {"amount": "plain", "label": kept[1]}}
            parts, keeps = (
                [draw.choice(({"reasoning": f"On {kept[1]}."}, {"text": f"On {kept[1]}."}, second)), call],
                kept,
            )
        slipped = draw.choice([part for part in parts if "text" not in part])
        slipped["write"] = {"slip": {"mistake": mistake, "marker": draw.randrange(12)}}
    turn = {
        "user": f"{draw.job} wants a call.",
        "twin": True,
        "model": parts,
        "expect": {"agreed": False, "keeps": keeps},
    }
    return {
        "purpose": f"Output with {about} is read the same streamed and not, and nothing of it vanishes.",
        "tools": [tool],
        "request": {"max_tokens": SHORT_LIMIT},
        "turns": [turn],
    }


def json_answer(answer: Any) -> str:
    return json.dumps(answer, ensure_ascii=False)


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _tool(draw: Draw, parameters: Json) -> Json:
    described = {"description": "Record a value."} if draw.chance(0.8) else {}
    return {"name": draw.choice(_TOOL_NAMES), **described, "parameters": parameters}


def _reasoning(draw: Draw) -> list[Json]:
    return [{"reasoning": draw.sentence()}] if draw.chance(0.08) else []


def _twin(draw: Draw) -> Json:
    return {"twin": True} if draw.chance(0.08) else {}


def _calling(draw: Draw, tool: Json, arguments: Json, how: Json) -> Json:
    call = {"call": tool["name"], "arguments": arguments}
    before = [{"text": draw.sentence()}] if draw.chance(0.1) else []
    again = [call] if not how and len(compact(arguments)) < LONG_VALUE and draw.chance(0.1) else []
    parts = [*_reasoning(draw), *before, written(call, how), *again]
    return {"user": f"{draw.job} wants one call with values of your choice.", "model": parts, **_twin(draw)}
