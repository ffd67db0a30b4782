"""Recovers what the model wrote from a turn as the template renders it in the history.

The two differ in think blocks: the prompt may open one, and the history may drop it or show an empty one.
"""

from conformance.scripted.dialects.dialect import ReasoningFrame
from conformance.scripted.dialects.markup import after


def opener_in(prompt: str, reasoning: ReasoningFrame | None) -> str:
    """Returns the end of the generation prompt if that opens a think block, and else an empty text."""
    opener = (reasoning.in_prompt or reasoning.open).strip() if reasoning else ""
    return prompt[prompt.rindex(opener) :] if opener and prompt.rstrip().endswith(opener) else ""


def output_of(turn: str, prompt: str, reasoning: ReasoningFrame | None, reasons: bool) -> str | None:
    """Returns what the model wrote, or None if the turn does not follow `prompt`.

    The result has a whole think block if the turn `reasons`, and else none.
    """
    opener = opener_in(prompt, reasoning)
    output = after(prompt.removesuffix(opener), turn)
    if output is None or reasoning is None:
        return output
    opened = after(reasoning.open, output)
    if reasons:
        return reasoning.open + output if opened is None else output
    inside = output if opened is None else opened
    closed = after(reasoning.close, inside)
    if closed is not None:
        return closed
    return inside if opener else output
