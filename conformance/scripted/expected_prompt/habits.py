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
    NoCallsError,
    Probes,
)
from conformance.scripted.dialects.renderer import Renderer, TemplateRefusal
from conformance.scripted.expected_prompt.variables import open_settings, wrong_settings

_SYSTEM = "Ss ss."
_LONGEST_OPENER = 12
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
    style = MessageStyle()
    with contextlib.suppress(NoCallsError):
        style = Probes(renderer).style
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
        # What comes before a turn's end says nothing about the next turn's role.
        {
            text: role
            for text, role in _openers(turns, lexer).items()
            if not {renderer.begin, renderer.end} & set(text.split())
        },
        _default_system(render([question], None, {}), render([system, question], None, {})),
        open_settings(read, fixed, samples),
        list(wrong_settings(read, fixed)),
        bool(turns[1])
        and not render([question, style.message([_REASONING, _ANSWER, CALLS[0]]), loop[1]], TOOLS, thinking),
    )


def _openers(turns: list[str], lexer: Lexer) -> dict[str, PartKind]:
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
        for size in range(1, len(lead) + 1):
            ending = lead[-size:]
            if is_markup(ending[0]) and all(other[-size:] != ending for other, its in leads if its != role):
                openers[" ".join(ending)] = role
                break
    return openers


def _default_system(without: str, given: str) -> str:
    before, found, after = given.partition(_SYSTEM)
    fits = found and without.startswith(before) and without.endswith(after)
    return without[len(before) : len(without) - len(after)] if fits else ""
