"""Finds how a request can change a template's generation prompt, by an effort or another variable."""

import contextlib
import re
from dataclasses import dataclass
from typing import Any

from conformance.scripted.dialects.dialect import ReasoningFrame
from conformance.scripted.dialects.probes import QUESTION, RESULT, TOOLS, Probes
from conformance.scripted.dialects.renderer import Renderer, TemplateRefusal

_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
_OPENING_TAG = re.compile(r"([<\[][^<>\[\]/]*(?:think|thought|reason)[^<>\[\]]*[>\]])\s*\Z", re.I)

Setting = tuple[str, Any]


@dataclass(frozen=True)
class Block:
    """A think block that only some requests' prompts open."""

    opener: str
    """The end of such a prompt."""
    closer: str


def values_of(name: str, compared: list[Any]) -> list[Any]:
    """The values worth trying for a variable, given the constants that the template compares it with."""
    if re.search(r"(^|_)date", name):
        return ["15 Jan 2026"]
    is_a_choice = any(isinstance(each, str) for each in compared) and not name.endswith("thinking")
    usual = _EFFORTS if re.search("effort|strength", name) else () if is_a_choice else (True, False)
    return list(dict.fromkeys([*usual, *(each for each in compared if isinstance(each, str | int))]))


def other_endings(renderer: Renderer, usual: str) -> dict[Setting, str]:
    """Maps each setting of a variable about thinking, and a last result, to the prompt's end, if not `usual`."""
    given = {"messages": [{"role": "user", "content": QUESTION}], "tools": TOOLS, "enable_thinking": True}
    endings = {}
    for name, compared in renderer.variables().items():
        for value in values_of(name, compared) if re.search("think|reason|effort", name) else ():
            with contextlib.suppress(TemplateRefusal):
                prompt = renderer.render_variables(given | {"add_generation_prompt": True, name: value})
                endings[name, value] = prompt.rpartition(QUESTION)[2]
    after_a_result = Probes(renderer, needs_calls=False).after_a_result() or ""
    endings["messages", "a result"] = after_a_result.rpartition(RESULT)[2]
    return {setting: ending for setting, ending in endings.items() if ending != usual}


def blocks_opened(
    endings: dict[Setting, str], usual: str, own: ReasoningFrame | None, source: str
) -> list[Block]:
    blocks = (_block_at_the_end(ending, own, usual + source) for ending in endings.values())
    return [block for block in dict.fromkeys(blocks) if block and not usual.endswith(block.opener)]


def _block_at_the_end(ending: str, own: ReasoningFrame | None, known: str) -> Block | None:
    if own and (opener := opener_in(ending, own)):
        return Block(opener, own.close.strip())
    if not (found := _OPENING_TAG.search(ending)):
        return None
    # A template may build the closer from the tag's name. Its usual block then shows that it closes tags so.
    closes_so = _closing(found[1]) in known or (own and own.close.strip() == _closing(own.open.strip()))
    return Block(found[0], _closing(found[1])) if closes_so else None


def _closing(tag: str) -> str:
    return f"{tag[0]}/{tag[1:]}"


def opener_in(prompt: str, reasoning: ReasoningFrame | None) -> str:
    """Returns the end of the generation prompt if that opens a think block, and else an empty text."""
    opener = (reasoning.in_prompt or reasoning.open).strip() if reasoning else ""
    return prompt[prompt.rindex(opener) :] if opener and prompt.rstrip().endswith(opener) else ""
