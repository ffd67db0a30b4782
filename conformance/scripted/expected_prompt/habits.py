"""What a template does whatever the conversation is. It is learnt once, from conversations made of sentinels."""

import contextlib
import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.core.jsonvalues import Json
from conformance.core.records.prompt import PartKind
from conformance.core.records.script import Reasoning, Text
from conformance.rules.prompt_diff.atoms import Lexer, is_markup
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.probes import (
    CALLS,
    FOLLOW_UP,
    NAMES,
    QUESTION,
    RESULT,
    TEXT,
    THOUGHT,
    TOOLS,
    MessageStyle,
    Probes,
)
from conformance.scripted.dialects.renderer import Renderer, TemplateRefusal
from conformance.scripted.expected_prompt.layout import differing
from conformance.scripted.expected_prompt.variables import open_settings, wrong_settings

_SYSTEM = "Ss ss."
_LONGEST_OPENER, _SIGNS = 12, 4
_ANSWER, _REASONING = Text(text=TEXT), Reasoning(reasoning=THOUGHT)


@dataclass(frozen=True)
class Habits:
    style: MessageStyle
    openers: dict[str, PartKind]
    default_system: str
    settings: list[Json]
    wrong_settings: list[Json]
    refuses_both: bool
    """The template takes text or reasoning beside a call, and not both, as gpt-oss's does."""


def habits_of(dialect: Dialect, renderer: Renderer, fixed: Json) -> Habits:
    known = _known(dialect.template_source, dialect.begin, dialect.end, tuple(dialect.special))
    key = json.dumps(fixed, sort_keys=True)
    if key not in known:
        known[key] = _learn(renderer, Lexer(dialect.special), fixed)
    return known[key]


@functools.lru_cache(maxsize=16)
def _known(*template: object) -> dict[str, Habits]:
    return {}


def _learn(renderer: Renderer, lexer: Lexer, fixed: Json) -> Habits:
    style = Probes(renderer, needs_calls=False).style
    system, question, follow_up = (
        {"role": role, "content": text}
        for role, text in (("system", _SYSTEM), ("user", QUESTION), ("user", FOLLOW_UP))
    )
    loop = [style.message([_REASONING, CALLS[0]]), style.result(0, NAMES[0], RESULT)]
    answer = style.message([_REASONING, _ANSWER])

    def render(messages: Sequence[Json], tools: list[Json] | None, variables: Json) -> str:
        with contextlib.suppress(TemplateRefusal):
            given = {"messages": messages, "tools": tools, "add_generation_prompt": True}
            return renderer.render_variables(given | variables)
        return ""

    def samples(variables: Json) -> tuple[str, ...]:
        return (
            render([question], None, variables),
            render([system, question, answer, follow_up], None, variables),
            render([question, *loop, answer, follow_up, *loop], TOOLS, variables),
        )

    thinking = {"enable_thinking": True}
    turns = [
        render([system, question, style.message([_ANSWER]), follow_up], None, thinking),
        render([question, *loop], TOOLS, thinking),
        render([question, answer], None, thinking),
    ]
    read = renderer.variables()
    return Habits(
        style,
        _openers(turns, lexer, {renderer.begin, renderer.end}),
        _default_system(render([question], None, {}), render([system, question], None, {}), lexer),
        open_settings(read, fixed, samples),
        list(wrong_settings(read, fixed)),
        bool(turns[1])
        and not render([question, style.message([_REASONING, _ANSWER, CALLS[0]]), loop[1]], TOOLS, thinking),
    )


def _openers(turns: list[str], lexer: Lexer, ends: set[str]) -> dict[str, PartKind]:
    """An opener is the shortest markup before a role's text that comes before no other role's."""
    roles: dict[str, PartKind] = {
        _SYSTEM: "system",
        QUESTION: "user",
        FOLLOW_UP: "user",
        TEXT: "assistant",
        THOUGHT: "reasoning",
        RESULT: "result",
    }
    leads = [
        (lexer.keys(turn.partition(text)[0])[-_LONGEST_OPENER:], role)
        for turn in turns
        for text, role in roles.items()
        if text in turn
    ]
    openers: dict[str, PartKind] = {}
    for lead, role in leads:
        others = [other for other, its in leads if its != role]
        sizes = range(1, len(lead) + 1)
        size = next((n for n in sizes if all(other[-n:] != lead[-n:] for other in others)), None)
        # That another turn has just ended says nothing about this one's role.
        if size is None or (size > 1 and lead[-size] in ends):
            continue
        # A bare word could be anyone's text, so the opener reaches back to markup.
        size = next((n for n in sizes[size - 1 : size + _SIGNS] if is_markup(lead[-n])), size + _SIGNS)
        openers[" ".join(lead[-size:])] = role
    return openers


def _default_system(without: str, given: str, lexer: Lexer) -> str:
    return without[slice(*differing(without, given, lexer))] if _SYSTEM in given else ""
