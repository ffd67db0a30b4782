"""Compares the tools. As JSON they are compared key by key, and in any other syntax by their words."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from conformance.core.jsonvalues import Location, as_dict, show, written_path
from conformance.core.records.prompt import PromptExpectation, PromptPart
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.arguments import how_else, respelt
from conformance.rules.prompt_diff.atoms import Lexer, terms
from conformance.rules.prompt_diff.difference import Difference, differs
from conformance.rules.prompt_diff.schemas import (
    KEYWORDS,
    JsonTool,
    inlined,
    json_schemas,
    json_tools,
    keyword_at,
)
from conformance.rules.prompt_diff.texts import text_differences
from conformance.rules.prompt_diff.values import ABSENT, changes, respellings, written

_WHERE = "the tools"
_EMPTY: tuple[Any, ...] = (None, "", [], {})
# The order of these lists means nothing.
_SETS = ("required", "enum", "type")
# This field is for the server's grammar, so the model may be shown it or not.
_STRICT = "strict"
_ENOUGH_TO_KNOW = 5
_LONGEST_LINE = 160
_LEXER = Lexer()


def tool_differences(
    expected: str, observed: str, part: PromptPart, expectation: PromptExpectation
) -> Iterator[Difference]:
    if expected == observed:
        return
    ours, theirs = list(json_tools(expected)), list(json_tools(observed))
    if part.is_json and theirs:
        found = list(_as_json(ours, theirs, expectation))
        found += _between(_separators(expected, ours), _separators(observed, theirs))
    elif part.is_json and len(schemas := list(json_schemas(observed))) == len(ours):
        found = [respelt("spelling", _WHERE, _WHERE, expected, observed)]
        for tool, schema in zip(ours, schemas, strict=True):
            for change in changes(tool.function.get("parameters"), schema, ("parameters",)):
                found += _change(*change, f"the tool {show(tool.name, 60)}")
        found += _by_words(expected, observed, part, expectation)
    else:
        found = list(_by_words(expected, observed, part, expectation))
    yield from found
    has_additions = any(_canonical(each) in _canonical(observed) for each in (*expectation.optional, _STRICT))
    if not (found or has_additions or expectation.without_schema):
        yield respelt(how_else(expected, observed), _WHERE, _WHERE, expected, observed)


def _separators(text: str, tools: list[JsonTool]) -> str:
    return "".join(
        dict.fromkeys(text[first.end : second.start] for first, second in itertools.pairwise(tools))
    )


def _between(expected: str, observed: str) -> Iterator[Difference]:
    if len(terms(observed) - terms(expected)) > _ENOUGH_TO_KNOW:
        sentence = "The prompt has text between the tools that the request did not send."
        yield differs(Level.MUST, "text added", sentence, expected, observed)


def _as_json(
    ours: list[JsonTool], theirs: list[JsonTool], expectation: PromptExpectation
) -> Iterator[Difference]:
    sent, seen = [tool.name for tool in ours], [tool.name for tool in theirs]
    lost, added = list(Counter(sent) - Counter(seen)), list(Counter(seen) - Counter(sent))
    names = ", ".join(sent), ", ".join(seen)
    schemas = {tool.name: tool.function.get("parameters") for tool in (*ours, *theirs)}
    pairs = dict(zip(lost, added, strict=True)) if len(lost) == len(added) else {}
    renamed = (
        pairs
        if all(_parameters(schemas[old]) == _parameters(schemas[new]) for old, new in pairs.items())
        else {}
    )
    if renamed:
        sentence = f"The prompt calls the tool {show(lost[0], 60)} {show(added[0], 60)}."
        yield differs(Level.MUST, "tool name changed", sentence, *names)
    elif lost:
        yield differs(Level.MUST, "tool lost", f"The prompt lacks the tool {show(lost[0], 60)}.", *names)
    elif added:
        kind, verb = ("tool repeated", "repeats") if added[0] in sent else ("tool added", "adds")
        yield differs(Level.MUST, kind, f"The prompt {verb} the tool {show(added[0], 60)}.", *names)
    elif sent != seen:
        yield respelt("order of tools", _WHERE, _WHERE, *names)
    by_name: dict[str, list[JsonTool]] = {}
    for tool in reversed(theirs):
        by_name.setdefault(tool.name, []).append(tool)
    for tool in ours:
        if others := by_name.get(renamed.get(tool.name, tool.name)):
            yield from _one_tool(tool, others.pop(), expectation)


def _parameters(schema: Any) -> set[str]:
    return set(as_dict(as_dict(schema).get("properties")))


def _one_tool(ours: JsonTool, theirs: JsonTool, expectation: PromptExpectation) -> Iterator[Difference]:
    if ours.text == theirs.text:
        return
    subject = f"the tool {show(ours.name, 60)}"
    function = theirs.function | {"name": ours.name}
    if _STRICT not in ours.function:
        function.pop(_STRICT, None)
    if ours.name in expectation.without_schema:
        function["parameters"] = ours.function.get("parameters")
    for text in expectation.optional:
        if isinstance(described := function.get("description"), str) and text in described:
            is_own = text in str(ours.function.get("description"))
            function["description"] = described if is_own else described.replace(text, "").strip()
    schemas = [each.get("parameters") for each in (ours.function, function)]
    if ("$ref" in ours.text) != ("$ref" in theirs.text) and not any(changes(*map(inlined, schemas))):
        yield respelt("references", _WHERE, subject, ours.text, theirs.text)
        function["parameters"] = schemas[0]
    found = [each for change in changes(ours.function, function) for each in _change(*change, subject)]
    yield from found
    spellings = ours.spelt, theirs.spelt
    if _wrapper(ours) != _wrapper(theirs):
        yield respelt("wrapper", _WHERE, subject, ours.text, theirs.text)
        spellings = replace(ours.spelt, value=ours.function), replace(theirs.spelt, value=function)
    for how, sent, seen in respellings(*spellings, is_whole=not found and function == theirs.function):
        yield respelt(how, _WHERE, subject, sent, seen)


def _wrapper(tool: JsonTool) -> dict[str, Any] | None:
    return tool.spelt.value | {"function": None} if "function" in tool.spelt.value else None


def _change(path: Location, sent: Any, seen: Any, tool: str) -> Iterator[Difference]:
    keyword, is_a_name = keyword_at(path[1:])
    place = f"{show(written_path(path), 80)} of {tool}"
    shown = [
        f"{written(str(path[-1]))}: {written(each)}" if each is not ABSENT else "" for each in (sent, seen)
    ]
    verb, done = (
        ("lacks", "dropped")
        if seen is ABSENT
        else ("adds", "added")
        if sent is ABSENT
        else ("changes", "changed")
    )
    is_empty = all(each is ABSENT or each in _EMPTY for each in (sent, seen))
    if is_empty and not is_a_name and keyword not in ("default", "const"):
        yield differs(Level.SHOULD, f"empty field {done} in {_WHERE}", f"The prompt {verb} {place}.", *shown)
    elif path[-1] == "description" and (len(path) == 1 or (keyword == "description" and not is_a_name)):
        noun = "tool description" if len(path) == 1 else "parameter description"
        ours, theirs = [each if isinstance(each, str) else written(each) for each in (sent, seen)]
        yield from text_differences(ours, theirs, noun, place, ends_count=False)
    elif path[0] != "parameters":
        yield differs(Level.SHOULD, f"field beside the schema {done}", f"The prompt {verb} {place}.", *shown)
    elif keyword in _SETS and done == "changed" and _as_a_set(sent) == _as_a_set(seen):
        yield respelt("spelling", _WHERE, place, *shown)
    else:
        known = f"schema keyword {keyword}" if keyword in KEYWORDS else "other schema keyword"
        noun = "parameter" if is_a_name and keyword == "properties" else known if keyword else "schema"
        yield differs(Level.MUST, f"{noun} {done}", f"The prompt {verb} {place}.", *shown)


def _as_a_set(value: Any) -> list[str]:
    return sorted(map(written, value if isinstance(value, list) else [value]))


def _canonical(text: str) -> str:
    return "".join(f"\0{key}" for key in _LEXER.keys(text) if key.isalnum())


def _by_words(
    expected: str, observed: str, part: PromptPart, expectation: PromptExpectation
) -> Iterator[Difference]:
    ours, theirs = terms(expected), terms(observed)
    missing, extra = ours - theirs, theirs - ours
    if lost := [name for name in part.names if _has_name(expected, name) and not _has_name(observed, name)]:
        yield differs(
            Level.MUST, "tool lost", f"The prompt lacks the tool {show(lost[0], 60)}.", expected, observed
        )
        return
    sent, seen = _canonical(expected), _canonical(observed)
    described = {tool.function.get("description") for tool in json_tools(expected) if part.is_json}
    for text, noun in (part.descriptions | dict.fromkeys(described - {None}, "tool description")).items():
        whole = _canonical(str(text))
        if whole and (times := sent.count(whole) - seen.count(whole)) > 0 and terms(str(text)) & missing:
            start = "\0".join(whole.split("\0")[: _ENOUGH_TO_KNOW + 1])
            damage = "cut" if seen.count(start) >= sent.count(start) else "lost"
            sentence = f"The prompt lacks {'the end of ' * (damage == 'cut')}the {noun} {show(text, 60)}."
            yield differs(Level.MUST, f"{noun} {damage}", sentence, str(text), "")
            missing -= Counter({word: count * times for word, count in terms(str(text)).items()})
    if expectation.without_schema:
        del missing["input"]
    yield from _keywords(missing, extra, expectation, expected, observed)


def _has_name(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])", text.replace("\\n", " ")))


def _keywords(
    missing: Counter[str], extra: Counter[str], expectation: PromptExpectation, expected: str, observed: str
) -> Iterator[Difference]:
    """A keyword is named if the words differ just as they do without it, or if only it has a missing word."""
    keywords = sorted(expectation.keywords.items(), key=lambda each: -sum(each[1].lost.values()))
    for keyword, words in keywords:
        if Counter(words.lost) <= missing and Counter(words.gained) <= extra:
            missing, extra = missing - Counter(words.lost), extra - Counter(words.gained)
            sentence = (
                f"The tools in the prompt lack what the template shows of the schema keyword {keyword}."
            )
            yield differs(
                Level.MUST,
                f"schema keyword {keyword} dropped",
                sentence,
                *_around(words.lost, expected, observed),
            )
    if set(missing) & set(terms(observed)) == set(missing):
        return
    for keyword, words in reversed(keywords):
        if set(missing) <= set(words.lost):
            sentence = f"The tools in the prompt lack some of what the template shows of the schema keyword {keyword}."
            yield differs(
                Level.MUST,
                f"schema keyword {keyword} changed",
                sentence,
                *_around(missing, expected, observed),
            )
            return


def _around(words: Collection[str], expected: str, observed: str) -> tuple[str, str]:
    """Returns the first line that has one of the words and that the prompt lacks, where lines are short."""
    ours, theirs = expected.splitlines(), observed.splitlines()
    present = {"".join(line.split()) for line in theirs}
    lacking = (
        line for line in ours if "".join(line.split()) not in present and terms(line).keys() & set(words)
    )
    line = next(lacking, None)
    return (line, "") if line and len(line) < _LONGEST_LINE else (expected, observed)
