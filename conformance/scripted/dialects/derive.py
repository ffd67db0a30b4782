"""Derives a dialect from a chat template alone.

Theory of operation. A template says how its model writes, because it has to render the model's earlier turns.
`probes` has it render turns made of sentinels, and `template` takes away what only a history has. What surrounds
each sentinel is then a form of the dialect: `derive_frames` reads those of reasoning and text, and
`derive_arguments` those of values. Nothing is trusted yet: `check` has the dialect write the probe turns, and
what it does not write as the template does is recorded as something that it cannot say.
"""

import re
from dataclasses import dataclass, replace

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json
from conformance.core.records.script import Call, Part
from conformance.scripted.dialects.check import within_its_limits
from conformance.scripted.dialects.derive_arguments import NotDerived, derive_arguments
from conformance.scripted.dialects.derive_frames import derive_end, derive_reasoning
from conformance.scripted.dialects.dialect import Calls, Dialect, Frame, ReasoningFrame
from conformance.scripted.dialects.markup import Markup
from conformance.scripted.dialects.probes import ANSWER, CALLS, NAMES, RESULT, TEXT, Probes, call_id
from conformance.scripted.dialects.renderer import open_renderer
from conformance.scripted.dialects.source import TemplateSource
from conformance.scripted.dialects.switches import blocks_opened, opener_in, other_endings
from conformance.scripted.dialects.template import output_of

MAX_OTHER_TOKENS = 2000
_UNUSED = re.compile(r"unused|reserved|placeholder|place▁holder|special_\d", re.I)
_PLACEHOLDER = re.compile(r"\$(?:name|arguments|id|index|number)")


def derive(source: TemplateSource) -> Dialect:
    begin, eos = source.begin or "<s>", source.end or "</s>"
    markup = Markup({*source.tokens, begin, eos}, guess=not source.tokens)
    with open_renderer(source.path, source.text, begin, eos) as renderer:
        probes = Probes(renderer)
        try:
            reading = _Reading(probes, markup, derive_reasoning(probes, markup, source.text))
            dialect = reading.dialect(source, begin, eos)
        except NotDerived as why:
            raise InputError(f"{source.path}: no dialect can be derived from the template: {why}") from None
        return within_its_limits(dialect, probes)


@dataclass(frozen=True)
class _Reading:
    probes: Probes
    markup: Markup
    reasoning: ReasoningFrame | None

    def dialect(self, source: TemplateSource, begin: str, eos: str) -> Dialect:
        opening, found, _ = self._output(ANSWER).partition(TEXT)
        if not found:
            raise NotDerived("an answer in its history does not follow its generation prompt")
        closing, end = derive_end(self.probes, self.markup, eos)
        separators: list[str] = []
        if end in self._output(CALLS[0]).partition(NAMES[0])[0]:
            # A call starts with this token, so it only separates messages, and the model goes on to its end token.
            closing, separators, end = "", [end], eos
        elif self.reasoning and end in self.reasoning.close:
            if not source.end:
                return replace(self, reasoning=None).dialect(source, begin, eos)
            closing, end = closing + end, eos
        text = Frame(open=opening, close=closing)
        calls = self._calls(end)
        calls = calls.model_copy(update=self._beside_text(text, end))
        markers = self._markers(text, calls, end, source)
        control = self._control(source, [begin, end, *filter(None, [calls.end])], markers)
        others = [
            name for name in source.tokens if name not in (*control, *markers) and not _UNUSED.search(name)
        ]
        is_plain = not self.markup.tokens(closing + (calls.preamble.close if calls.preamble else ""))
        stem = source.path.name.lower().removesuffix(".jinja").removesuffix(".gguf")
        return Dialect(
            name=re.sub(r"[^a-z0-9]+", "-", stem).strip("-")[:60] or "derived",
            origin="derived",
            template=source.path,
            template_source=source.text,
            begin=begin,
            end=end,
            control=control,
            markers=markers,
            other_tokens={name: source.tokens[name] for name in others[:MAX_OTHER_TOKENS]},
            closers=separators or ([end] if is_plain and not opening.strip() else []),
            text=text,
            reasoning=self.reasoning,
            answers_after=self._answers_after(),
            # The model writes this fence only where a server's grammar forbids bare JSON.
            json_fence=Frame(open="```json", close="```"),
            calls=calls,
        )

    def _output(self, *parts: Part) -> str:
        turn = self.probes.turn(*parts) or ""
        return output_of(turn, self.probes.prompt, self.reasoning, reasons=False) or ""

    def _calls(self, end: str) -> Calls:
        def with_arguments(arguments: Json) -> str:
            return self._output(Call(call=NAMES[0], arguments=arguments))

        before, behind, fields = derive_arguments(with_arguments, self.markup)
        one = self._output(CALLS[0])
        arguments = one.removeprefix(before).removesuffix(behind)
        tail, call_end = self._end_of_calls(behind, end)
        junk = behind.removeprefix(tail)

        def general(count: int, counter: str | None, first: int) -> str:
            text = self._output(*CALLS[:count]).removesuffix(junk).replace(arguments, "$arguments")
            for index, name in enumerate(NAMES):
                text = text.replace(name, "$name").replace(call_id(index), "$id")
                if counter:
                    text = re.sub(rf"(?<![\w.]){index + first}(?!\w)", counter, text)
            return text

        fields |= {"end": call_end}
        for counter, first in ((None, 0), ("$index", 0), ("$number", 1)):
            if forms := self._repeating(general(1, counter, first), general(3, counter, first)):
                return Calls(**forms, **fields)
        return Calls(call=general(1, None, 0), parallel=False, **fields)

    def _end_of_calls(self, behind: str, end: str) -> tuple[str, str | None]:
        """Returns what closes a turn of calls, and its end token if that is not the usual one."""
        if end in behind:
            return behind[: behind.index(end)], None
        if end not in self._output(ANSWER):
            # The last turn has no end token, so it is the one that comes before a result.
            before_result = (self.probes.after_a_result() or "").partition(RESULT)[0]
            going_on = before_result.rpartition(behind)[2] if behind else ""
            following = self.markup.tokens(going_on)[:1]
            if following and not going_on.partition(following[0])[0].strip():
                return behind, None if following[0] == end else following[0]
            return behind, None
        last = "".join(self.markup.tokens(behind)[-1:])
        # A token that closes a tag, or follows each of several calls, ends no turn.
        if not last or "/" in last or self._output(*CALLS).count(last) > 1:
            return behind, None
        return behind[: behind.rindex(last)], last

    def _repeating(self, one: str, three: str) -> Json | None:
        """Returns the forms that write both one call and three, if there are any."""
        places = list(_PLACEHOLDER.finditer(one))
        start, end = places[0].start(), places[-1].end()
        before, core, behind = one[:start], one[start:end], one[end:]
        middle = three.removeprefix(before + core).partition(core)[0]
        if three != before + middle.join([core] * 3) + behind:
            return None
        closing = self.markup.common_start(behind, middle)
        opening = self.markup.common_end(before, middle.removeprefix(closing))
        between = middle[len(closing) : len(middle) - len(opening)]
        forms = {
            "open": before.removesuffix(opening),
            "between": between,
            "close": behind.removeprefix(closing),
        }
        return forms | {"call": opening + core + closing}

    def _beside_text(self, text: Frame, end: str) -> Json:
        opening, found, rest = self._output(ANSWER, CALLS[0]).partition(TEXT)
        alone = self._output(CALLS[0])
        closing = rest.removesuffix(alone)
        # gpt-oss's template shows such text as reasoning.
        as_reasoning = self.reasoning is not None and opening.strip() == self.reasoning.open.strip()
        if not (found and rest.endswith(alone)) or end in closing or as_reasoning:
            return {"with_text": False}
        frame = Frame(open=opening, close=closing)
        return {"preamble": None if frame == text else frame}

    def _markers(self, text: Frame, calls: Calls, end: str, source: TemplateSource) -> list[str]:
        """Returns the special tokens that the model writes. A bare tag counts only in a frame or around a call."""
        frames = [each.open + each.close for each in (text, self.reasoning, calls.preamble) if each]
        usual = self.probes.prompt
        blocks = blocks_opened(other_endings(self.probes.renderer, usual), usual, self.reasoning, source.text)
        frames += [block.opener + block.closer for block in blocks]
        of_a_call = self.markup.tokens(calls.call)
        outer = [token for token in of_a_call[:1] if calls.call.lstrip().startswith(token)]
        outer += [token for token in of_a_call[-1:] if outer]
        sure = filter(self.markup.is_sure, self.markup.tokens(" ".join(calls.forms)))
        found = [*self.markup.tokens(" ".join([*frames, calls.open, calls.close])), *outer, *sure]
        return [
            token
            for token in dict.fromkeys(found)
            if token not in (end, calls.end) and not source.tokens.get(token)
        ]

    def _control(self, source: TemplateSource, ends: list[str], markers: list[str]) -> list[str]:
        rendered = " ".join([self.probes.sample, self.probes.after_a_result() or "", self._output(ANSWER)])
        prompt_end = self.markup.tokens(self.probes.prompt)
        found = [
            token
            for token in self.markup.tokens(rendered)
            if self.markup.is_sure(token) or token in prompt_end
        ]
        found += [token for token in self.markup.tokens(source.text) if token in source.tokens]
        hidden = [token for token in found if token not in markers and source.tokens.get(token, True)]
        return list(dict.fromkeys([*ends, *hidden]))

    def _answers_after(self) -> str | None:
        ending = (self.probes.after_a_result() or "").rpartition(RESULT)[2]
        last = self.markup.tokens(ending)[-1:]
        closes = opener_in(self.probes.prompt, self.reasoning) and not opener_in(ending, self.reasoning)
        return last[0] if closes and last and ending.endswith(last[0]) else None
