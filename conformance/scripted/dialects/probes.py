"""Has a template render assistant turns made of sentinels. Deriving a dialect and checking one both start here."""

import contextlib
import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json
from conformance.core.records.script import Call, Part, Reasoning, Text
from conformance.scripted.dialects.renderer import Renderer, TemplateRefusal

# No case is likely to take a cue from these, and no template to hold them.
QUESTION, FOLLOW_UP, TEXT, THOUGHT, RESULT = "Qq qq?", "Uu uu?", "Tt tt.", "Rr rr.", "Oo oo."
NAMES, KEYS, VALUE = ("nna", "nnb", "nnc"), ("kka", "kkb"), "Vv vv"
ANSWER, REASONING = Text(text=TEXT), Reasoning(reasoning=THOUGHT)
CALLS = tuple(Call(call=name, arguments={KEYS[0]: VALUE}) for name in NAMES)
# Templates look for an assistant's reasoning under these keys. Mistral's take it as a part of the content.
_REASONING_KEYS = ("reasoning_content", "thinking", "reasoning", "thought", "tool_plan", "content")


class NoCallsError(InputError):
    pass


def call_id(index: int) -> str:
    """Mistral's templates demand nine letters and digits."""
    return f"call{index + 1:05}"


def _tool(name: str) -> Json:
    properties = {key: {"type": "string", "description": "Pp pp."} for key in KEYS}
    parameters = {"type": "object", "properties": properties, "required": []}
    return {"type": "function", "function": {"name": name, "description": "Dd dd.", "parameters": parameters}}


TOOLS = [_tool(name) for name in NAMES]


@dataclass(frozen=True)
class MessageStyle:
    """How one template wants an assistant's message."""

    ids_hold_the_name: bool = False
    arguments_as_text: bool = False
    always_has_reasoning: bool = False
    no_text: str | None = ""
    reasoning_key: str | None = None

    def message(self, parts: Sequence[Part]) -> Json:
        text = "".join(part.text for part in parts if isinstance(part, Text))
        thought = "".join(part.reasoning for part in parts if isinstance(part, Reasoning))
        calls = [self._call(*each) for each in enumerate(part for part in parts if isinstance(part, Call))]
        message: Json = {"role": "assistant", "content": text or (self.no_text if calls else "")}
        if self.always_has_reasoning:
            message["reasoning_content"] = ""
        if thought and self.reasoning_key == "content":
            message["content"] = [{"type": "thinking", "thinking": thought}, {"type": "text", "text": text}]
        elif thought and self.reasoning_key:
            message[self.reasoning_key] = thought
        return message | ({"tool_calls": calls} if calls else {})

    def result(self, index: int, name: str, text: str) -> Json:
        return {"role": "tool", "tool_call_id": self._id(index, name), "name": name, "content": text}

    def _call(self, index: int, call: Call) -> Json:
        arguments: Any = (
            json.dumps(call.arguments, ensure_ascii=False) if self.arguments_as_text else call.arguments
        )
        function = {"name": call.call, "arguments": arguments}
        return {"id": self._id(index, call.call), "type": "function", "function": function}

    def _id(self, index: int, name: str) -> str:
        return f"functions.{name}:{index}" if self.ids_hold_the_name else call_id(index)


class Probes:
    """Renders turns after one question. Each method returns the text that follows that question."""

    def __init__(self, renderer: Renderer, needs_calls: bool = True) -> None:
        self.renderer, self.style = renderer, MessageStyle()
        self.sample = sample_prompt(renderer)
        self.prompt = self.sample.rpartition(QUESTION)[2]
        try:
            self.style = self._style_for_calls()
        except NoCallsError:
            if needs_calls:
                raise
        self.style = self._style_for_reasoning()

    def turn(self, *parts: Part, then: Sequence[Json] = (), for_generation: bool = False) -> str | None:
        """Returns None if the template refuses the turn."""
        return self._render(self.style, parts, then, for_generation)

    def after_a_result(self) -> str | None:
        """Renders a call, its result and the prompt for the answer."""
        return self.turn(CALLS[0], then=[self.style.result(0, NAMES[0], RESULT)], for_generation=True)

    def _render(
        self,
        style: MessageStyle,
        parts: Sequence[Part],
        then: Sequence[Json] = (),
        for_generation: bool = False,
    ) -> str | None:
        messages = [{"role": "user", "content": QUESTION}, *([style.message(parts)] if parts else []), *then]
        with contextlib.suppress(TemplateRefusal):
            return self.renderer.render(messages, TOOLS, for_generation).rpartition(QUESTION)[2]
        return None

    def _style_for_calls(self) -> MessageStyle:
        for ids, as_text, reasons in itertools.product((False, True), repeat=3):
            styles = [MessageStyle(ids, as_text, reasons, no_text) for no_text in ("", None)]
            shown = {style: self._render(style, CALLS[:1]) or "" for style in styles}
            # A template that prints the arguments as Python does expects them as text.
            fitting = [
                style
                for style, text in shown.items()
                if NAMES[0] in text and VALUE in text and str(CALLS[0].arguments) not in text
            ]
            if fitting:
                # The longer rendering has an empty text, or the word None, which the model never wrote.
                return min(fitting, key=lambda style: len(shown[style]))
        raise NoCallsError(
            f"{self.renderer.path}: the template shows no tool calls, so it cannot say how its model writes them; "
            "if you know how, give that with --dialect FILE.toml"
        )

    def _style_for_reasoning(self) -> MessageStyle:
        answers: list[Part] = [ANSWER, CALLS[0]]
        for key, answer in itertools.product(_REASONING_KEYS, answers):
            style = replace(self.style, reasoning_key=key)
            shown = self._render(style, [REASONING, answer]) or ""
            # A template that does not know the parts prints the list, or takes the thought for text.
            is_plain = key == "content" and (
                "thinking'" in shown or 'thinking"' in shown or THOUGHT + TEXT in shown
            )
            if THOUGHT in shown and not is_plain:
                return style
        return self.style


def sample_prompt(renderer: Renderer) -> str:
    """Renders a whole prompt, with tools and one question."""
    try:
        sample = renderer.render([{"role": "user", "content": QUESTION}], TOOLS, for_generation=True)
    except TemplateRefusal as refusal:
        raise InputError(
            f"{renderer.path}: the template cannot render a question with tools, so it shows no tool calls: {refusal}"
        ) from None
    if QUESTION not in sample:
        raise InputError(f"{renderer.path}: not a chat template: it leaves the user's message out")
    return sample
