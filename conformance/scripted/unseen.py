"""Finds the cases that look for what the template itself leaves out of its prompts, which is no server's fault."""

import contextlib
import functools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.apis.common.request import OfferedTool
from conformance.catalog.case import Case
from conformance.core.jsonvalues import Json, compact
from conformance.core.records.case import Message
from conformance.core.records.script import Call, Part
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.probes import Probes
from conformance.scripted.dialects.renderer import TemplateRefusal, built_in_renderer, open_renderer
from conformance.scripted.scripts import spellings_of

UNSEEN = "the template itself leaves out what this case looks for in the prompt"


def is_unseen(case: Case, dialect: Dialect) -> bool:
    """For a built-in template, which needs no process of its own. Any other's cases come in the handshake."""
    return _can_tell(case) and _is_left_out(
        case, dialect, _built_in_probes(dialect.template, dialect.template_source, dialect.begin, dialect.end)
    )


@functools.cache
def _built_in_probes(path: Path, source: str, begin: str, end: str) -> Probes:
    return Probes(built_in_renderer(path, source, begin, end))


def unseen_cases(cases: Sequence[Case], dialect: Dialect) -> list[str]:
    opened = open_renderer(dialect.template, dialect.template_source, dialect.begin, dialect.end)
    with opened as renderer:
        probes = Probes(renderer, needs_calls=False)
        return sorted({case.name for case in filter(_can_tell, cases) if _is_left_out(case, dialect, probes)})


def _can_tell(case: Case) -> bool:
    return _looks_at_the_prompt(case) and _needs_no_adapting(case) and _holds_its_own_texts(case)


def _holds_its_own_texts(case: Case) -> bool:
    """A real client, filler and a request's raw fields add texts that no message or tool of the case holds."""
    return not case.spec.driver and not any(
        turn.filler or any(phrase in compact(case.settings(index).raw_fields(case.api)) for phrase in phrases)
        for index, turn in enumerate(case.spec.turns)
        for phrases in [turn.tripwire.phrases if turn.tripwire else ()]
    )


def _looks_at_the_prompt(case: Case) -> bool:
    """With no user's message, the cue itself may be in a message that the template drops."""
    turns = case.spec.turns
    return any(turn.tripwire or turn.expect.more_input for turn in turns) or turns[0].user is None


def _needs_no_adapting(case: Case) -> bool:
    """To fit roles, raw messages and other kinds of tools to a template is the server's job."""
    messages = [message for turn in case.spec.turns for message in turn.history]
    has_plain_tools = all(tool.type == "function" for tools in case.tools for tool in tools)
    return has_plain_tools and not (case.shape or any(each.developer or each.by_api for each in messages))


def _is_left_out(case: Case, dialect: Dialect, probes: Probes) -> bool:
    before = ""
    with contextlib.suppress(TemplateRefusal):
        for turn, prompt in zip(case.spec.turns, _prompts(case, probes), strict=True):
            wire, growth = turn.tripwire, turn.expect.more_input
            held = [
                any(text in prompt for text in spellings_of(each, dialect))
                for each in (wire.phrases if wire else ())
                if _is_sent(each, case)
            ]
            if (wire and bool(wire.found) in held) or (turn.cue_phrase or "") not in prompt:
                return True
            if growth and len(prompt) - len(before) < growth:
                return True
            before = prompt
    return False


def _is_sent(phrase: str, case: Case) -> bool:
    """A template cannot have left out what it was never given. A phrase is a text, or a piece of JSON."""
    spec = case.spec.model_dump(mode="json", exclude={"purpose": True, "turns": {"__all__": {"tripwire"}}})
    tools = [OfferedTool.of(tool).fields for tools in case.tools for tool in tools]
    sent = json.dumps([spec, tools], ensure_ascii=False)
    return phrase in sent or json.dumps(phrase, ensure_ascii=False)[1:-1] in sent


def _prompts(case: Case, probes: Probes) -> Iterator[str]:
    opening = [{"role": "system", "content": case.spec.system}] if case.spec.system else []
    messages: list[Json] = [*opening]
    calls: list[Call] = []

    def add_answer(parts: Sequence[Part]) -> None:
        messages.append(probes.style.message(parts))
        calls[:] = [part for part in parts if isinstance(part, Call)]

    def add_results(results: Sequence[str] | None) -> None:
        for index, (call, text) in enumerate(zip(calls, results or (), strict=False)):
            messages.append(probes.style.result(index, call.call, text))

    def add(message: Message) -> None:
        messages.extend(
            {"role": role, "content": text} for role in ("system", "user") if (text := getattr(message, role))
        )
        if message.assistant is not None:
            add_answer(message.assistant)
        add_results(message.results)

    for turn, tools in zip(case.spec.turns, case.tools, strict=True):
        if turn.fresh:
            messages[:] = opening
        add_results(turn.results)
        for message in turn.history:
            add(message)
        messages.extend([{"role": "user", "content": turn.user}] if turn.user else [])
        functions = [{"type": "function", "function": OfferedTool.of(tool).fields} for tool in tools]
        yield probes.renderer.render(messages, functions, for_generation=True)
        add_answer(turn.expected_reply)
