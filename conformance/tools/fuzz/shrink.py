"""Smaller versions of a generated case. Each is still a fair case: only edits that keep it so are proposed."""

import copy
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.catalog.case import Case
from conformance.core.errors import InputError
from conformance.core.jsonvalues import REMOVED, Json, Location, compact, edited, places, value_at
from conformance.core.records.case import Settings, TurnSpec
from conformance.core.records.script import Call, Text
from conformance.core.userschema import violation
from conformance.tools.fuzz.cases import Draft
from conformance.tools.fuzz.output import json_answer
from conformance.tools.fuzz.values import written

Edit = dict[Location, Any]
"""The new value for each place in the case."""

_SCRIPT = ("model", "contrary", "tripwire")
_OPTIONAL = ("system", "tools", "description", "strict", "request", "twin", "write", "tripwire", "history")
# Without one of these, a value could be read otherwise, or the schema would demand another order of keys.
_STRUCTURE = (
    "type",
    "properties",
    "required",
    "items",
    "prefixItems",
    "additionalProperties",
    "anyOf",
    "oneOf",
    "allOf",
)
_JOB = re.compile(r"(Job \d+-\d+)(\.[0-9a-f]+)?")
_JSON_ANSWER = "answer"


def edits_of(draft: Draft, keeps_script: bool) -> list[Edit]:
    """Lists the edits to try, the boldest first."""
    data = _unpacked(draft.data)
    edits = [*_removals(data), *_property_removals(data), *_shorter_values(data), *_plainer_history(data)]
    expect = data["turns"][0].get("expect", {})
    if "reply" in expect or expect.get("answer") == "cut":
        # The request, the script and the expectation agree on where the answer ends.
        edits = [edit for edit in edits if not any({"request", "model"} & {*path} for path in edit)]
    if keeps_script:
        edits = [edit for edit in edits if not any(_is_in_a_script(path) for path in edit)]
    return edits


def without_script(draft: Draft) -> Edit:
    """Leaves only the request, which any model can be given."""
    turns = draft.data["turns"]
    edit: Edit = {("turns", 0, key): REMOVED for key in _SCRIPT if key in turns[0]}
    if expect := turns[0].get("expect"):
        is_doubtful = expect.get("answer") == "served-or-refused"
        edit["turns", 0, "expect"] = {"answer": "served-or-refused"} if is_doubtful else REMOVED
    return edit | {("turns", index): REMOVED for index in range(1, len(turns))}


def with_edit(draft: Draft, edit: Edit, new_cue: bool) -> Draft | None:
    """Returns None if the result is no valid case. With `new_cue`, it can share a model with its other versions."""
    text = json.dumps(_packed(edited(_unpacked(draft.data), edit)))
    digest = hashlib.sha256(_JOB.sub(r"\1", text).encode()).hexdigest()[:6]
    data = json.loads(_JOB.sub(rf"\1.{digest}", text) if new_cue else text)
    smaller = Draft(f"{draft.name.partition('.')[0]}.{digest}", data)
    try:
        return smaller if _is_fair(smaller.case(), data) else None
    except InputError:
        return None


def size_of(draft: Draft) -> int:
    return len(_JOB.sub("", compact(draft.data)))


def _is_fair(case: Case, data: Json) -> bool:
    text = compact(data)
    for index, turn in enumerate(case.spec.turns):
        settings, sent = (
            case.settings(index),
            compact([data.get("request"), data["turns"][index].get("history")]),
        )
        answers = [part.text for part in turn.model if isinstance(part, Text)]
        script = compact(data["turns"][index].get("model"))
        calls = any(isinstance(part, Call) for part in turn.model)
        if turn.mirror and not _is_a_conversation(turn):
            return False
        if (
            any(phrase not in sent for phrase in (turn.tripwire.phrases if turn.tripwire else ()))
            or any(word not in script for word in turn.expect.keeps)
            or (
                isinstance(settings.json_output, dict)
                and turn.model
                and not _fits(answers, settings.json_output)
            )
            or (not case.tools[index] and (settings.tool_choice or calls or _needs_tools(settings, case.api)))
        ):
            return False
    return all(f'"{name}":' in text for name in re.findall(r'"\$ref":"[^"]*/(\w+)"', text))


def _is_a_conversation(turn: TurnSpec) -> bool:
    """The user speaks first, and the model has something to answer."""
    history = turn.history
    return (history[0].user is not None if history else True) and (
        turn.user is not None or (bool(history) and history[-1].assistant is None)
    )


def _needs_tools(settings: Settings, api: str) -> bool:
    fields = settings.raw_fields(api)
    return "tools" not in fields and not fields.keys().isdisjoint({"tool_choice", "parallel_tool_calls"})


def _fits(answers: Sequence[str], schema: Json) -> bool:
    return bool(answers) and not violation(json.loads(answers[-1]), schema, check_formats=True)


def _is_in_a_script(path: Location) -> bool:
    return path[0] == "turns" and (len(path) < 3 or path[2] in _SCRIPT)


def _is_in_a_value(path: Location) -> bool:
    return _is_in_a_script(path) and len(path) > 4 and path[4] in ("arguments", _JSON_ANSWER)


def _is_in_a_schema(path: Location) -> bool:
    return path[:2] == ("request", "json_output") or (path[:1] == ("tools",) and path[2:3] == ("parameters",))


def _removals(data: Json) -> Iterator[Edit]:
    if len(data["turns"]) > 1:
        yield {("turns", len(data["turns"]) - 1): REMOVED}
    for path, value in places(data):
        if _is_in_a_schema(path):
            yield from ({(*path, key): REMOVED} for key in _removable_keywords(path, value))
        elif path and not _is_in_a_value(path):
            yield from _removal_outside_schemas(data, path, value)


def _removable_keywords(path: Location, schema: Any) -> list[str]:
    if not isinstance(schema, dict) or path[-1] == "properties":
        return []
    is_typed = "type" in schema or path[-1] in ("$defs", "definitions")
    return [key for key in schema if is_typed and key not in _STRUCTURE]


def _removal_outside_schemas(data: Json, path: Location, value: Any) -> Iterator[Edit]:
    in_history = "history" in path[:-1]
    if in_history and len(path) == 4 and "results" not in value:
        # A call goes with its results.
        has_results = "results" in (data["turns"][path[1]]["history"][int(path[3]) + 1 :] or [{}])[0]
        yield {path: REMOVED} | ({(*path[:3], int(path[3]) + 1): REMOVED} if has_results else {})
    elif in_history:
        return
    elif path[-1] in _OPTIONAL and "request" not in path[:-1]:
        yield {path: REMOVED}
    elif path[-2:-1] in (("tools",), ("write",), ("missing",), ("model",), ("keeps",), ("request",)):
        if len(path) < 4 or not (isinstance(path[-1], int) and len(value_at(data, path[:-1])) == 1):
            yield {path: REMOVED}
    elif path[-3:-2] == ("request",) and path[-2] in data["apis"]:
        yield {path: REMOVED}


def _property_removals(data: Json) -> Iterator[Edit]:
    """A property goes from the schema, from `required` and from the values together."""
    by_name: dict[str, Edit] = defaultdict(dict)
    for path, value in places(data):
        if path[-2:-1] == ("properties",) and _is_in_a_schema(path):
            by_name[str(path[-1])][path] = REMOVED
        elif path[-2:-1] == ("required",) and isinstance(value, str):
            by_name[value][path] = REMOVED
        elif len(path) > 5 and _is_in_a_value(path) and isinstance(path[-1], str):
            by_name[path[-1]][path] = REMOVED
    yield from by_name.values()


def _shorter_values(data: Json) -> Iterator[Edit]:
    for path, value in places(data["turns"], ("turns",)):
        if path[2:3] != ("model",) or len(path) < 5:
            continue
        if _is_in_a_value(path) and isinstance(path[-1], int):
            yield {path: REMOVED}
        if (
            isinstance(value, str)
            and len(value) > 1
            and (_is_in_a_value(path) or path[4] in ("text", "reasoning"))
        ):
            half = len(value) // 2
            shorter = dict.fromkeys(
                (value[:half], value[half:], re.sub("[a-z]{3,}", "a", value), value[1:], value[:-1])
            )
            # White space at the edges of prose has no agreed meaning.
            yield from (
                {path: each}
                for each in shorter
                if each != value and (_is_in_a_value(path) or each == each.strip())
            )


def _plainer_history(data: Json) -> Iterator[Edit]:
    """A prompt is compared as a whole, so any text, argument or part of a message can go."""
    if not data["turns"][0].get("mirror"):
        return
    for path, value in places(data):
        in_history, is_argument = "history" in path, "arguments" in path[:-1]
        if is_argument or (
            path[-2:-1] == ("assistant",) and "call" not in value and len(value_at(data, path[:-1])) > 1
        ):
            yield {path: REMOVED}
        is_text = in_history or path[-1:] in (("user",), ("system",), ("description",))
        if isinstance(value, str) and is_text and path[-1] != "call":
            plainer = {"Plain words.", re.sub(r"[A-Za-z]{3,}( [a-z]{3,})*", "a", value)} - {value}
            yield from ({path: each} for each in sorted(plainer))
    if "user" in data["turns"][0]:
        yield {("turns", 0, "user"): REMOVED}


def _parts(data: Json) -> list[Json]:
    return [part for turn in data["turns"] for key in ("model", "contrary") for part in turn.get(key, ())]


def _unpacked(data: Json) -> Json:
    """Replaces each answer in JSON by its value, so that it is edited as arguments are."""
    data = copy.deepcopy(data)
    for part in _parts(data) if "json_output" in data.get("request", {}) else ():
        if "text" in part:
            part[_JSON_ANSWER] = json.loads(part.pop("text"))
    return data


def _packed(data: Json) -> Json:
    for part in _parts(data):
        if _JSON_ANSWER in part:
            how = part.pop("write", {})
            part |= written({"text": json_answer(part.pop(_JSON_ANSWER))}, how)
    return data
