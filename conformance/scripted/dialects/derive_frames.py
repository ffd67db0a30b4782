"""Reads off a template how its model frames reasoning and text, and how it ends a turn."""

import re

from conformance.scripted.dialects.dialect import ReasoningFrame
from conformance.scripted.dialects.markup import Markup, after
from conformance.scripted.dialects.probes import ANSWER, CALLS, FOLLOW_UP, REASONING, TEXT, THOUGHT, Probes

_THINKING_WORD = re.compile(r"think|thought|reason", re.I)


def derive_reasoning(probes: Probes, markup: Markup, source: str) -> ReasoningFrame | None:
    prompt = probes.prompt
    pairs = [(probes.turn(REASONING, part) or "", probes.turn(part) or "") for part in (ANSWER, CALLS[0])]
    shown = [(turn, without) for turn, without in pairs if THOUGHT in turn]
    if not shown:
        return _only_in_the_prompt(prompt, markup, source)
    before = shown[0][0].partition(THOUGHT)[0]
    rests = [turn.partition(THOUGHT)[2] for turn, _ in shown]
    lead = after(prompt, before)
    if lead is None:
        # The prompt goes on where the history has the reasoning: it either opens the block or closes it.
        extra = after(before, prompt)
        if not extra or after(extra, rests[0]) is not None:
            return None
        return ReasoningFrame(open=extra, close=_closer(rests, markup))
    if not lead.strip():
        opener = _opener(prompt, markup)
        return ReasoningFrame(
            open=opener + lead, close=_closer(rests, markup), in_prompt=opener if lead else None
        )
    # Without reasoning, the turn is what follows the block, unless the history shows an empty one.
    plain = after(prompt, shown[0][1])
    is_suffix = plain and rests[0].endswith(plain) and rests[0].removesuffix(plain).strip()
    close = rests[0].removesuffix(plain or "") if is_suffix else _closer(rests, markup)
    return ReasoningFrame(open=lead, close=close)


def _only_in_the_prompt(prompt: str, markup: Markup, source: str) -> ReasoningFrame | None:
    """A template may open a think block for the model, and never show one in the history."""
    tag = prompt.rstrip().rpartition("<")[2]
    closer = f"</{tag}"
    if not (_THINKING_WORD.search(tag) and closer in source):
        return None
    return ReasoningFrame(open=prompt[prompt.rindex(f"<{tag}") :], close=closer)


def _opener(prompt: str, markup: Markup) -> str:
    """Returns the prompt's end, from the token at or before a word for thinking, or else from its last token."""
    starts = [prompt.rindex(token) for token in markup.tokens(prompt)[-2:]] or [0]
    naming = [start for start in starts if _THINKING_WORD.search(prompt[start:])]
    return prompt[max(naming or starts) :]


def _closer(rests: list[str], markup: Markup) -> str:
    """Returns the text that follows reasoning both before an answer and before a call."""
    if len(rests) > 1 and (shared := markup.common_start(*rests)).strip():
        return shared
    rest = rests[0].partition(TEXT)[0]
    tokens = markup.tokens(rest)
    found = re.match(rf".*?{re.escape(tokens[0])}\s*", rest, re.S) if tokens else None
    return found[0] if found else rest


def derive_end(probes: Probes, markup: Markup, eos: str) -> tuple[str, str]:
    """Returns what closes the text, and the token that then ends the turn."""
    tail = (probes.turn(ANSWER) or "").partition(TEXT)[2]
    if probes.turn() == probes.prompt:
        # The template always adds its generation prompt.
        repeated = markup.common_end(tail, probes.prompt)
        tail = tail.removesuffix(repeated) + "".join(markup.tokens(repeated)[:1])
    tokens = markup.tokens(tail)
    if tokens[-1:] == [eos] and len(tokens) > 1 and eos not in _going_on(probes):
        tokens.pop()  # This token only marks the end of a training sample.
    if tokens:
        return tail[: tail.index(tokens[-1])], tokens[-1]
    if len(words := tail.split()) == 1:
        return tail[: tail.index(words[0])], words[0]
    following = markup.tokens(_going_on(probes))
    return tail, following[0] if following else eos


def _going_on(probes: Probes) -> str:
    """Returns the text between an answer and the next question."""
    turns = probes.turn(ANSWER, then=[{"role": "user", "content": FOLLOW_UP}], for_generation=True) or ""
    return turns.partition(TEXT)[2].partition(FOLLOW_UP)[0]
