"""Finds where each part of a conversation stands in a rendering.

The conversation is rendered again with marks around its texts. The marks go inside any white space at a text's ends,
so a template that trims still trims. Whatever cannot be found stays among the template's own text.
"""

import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from conformance.core.records.prompt import PromptPiece
from conformance.rules.prompt_diff.atoms import Lexer, common_ends
from conformance.rules.prompt_diff.values import read_value
from conformance.scripted.expected_prompt.conversation import Call, Message, Parts, Text
from conformance.scripted.expected_prompt.forms import Form, Show, shown_arguments, shown_id

# Letters and digits pass through every kind of quoting unchanged.
_MARK = re.compile(r"Zq7x(\d+)o(.*?)Zq7x\1c|Zq7x\d+[oc]", re.S)
_JOINT = re.compile(r"(?:\s|\\[nrt])*")

Render = Callable[[Sequence[Message], Show], str]


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    part: int


def plain(text: Text) -> str:
    return text.text


def _bare(text: Text) -> str:
    return f"Zq7x{text.part}o{text.text.strip()}Zq7x{text.part}c" if text.text.strip() else text.text


def _marked(text: Text) -> str:
    return text.text.replace(text.text.strip(), _bare(text), 1) if text.text.strip() else text.text


def _unmarked(marked: str) -> tuple[str, list[Span]]:
    spans, removed = [], 0
    for found in _MARK.finditer(marked):
        if found[1]:
            spans.append(
                Span(found.start() - removed, found.start() - removed + len(found[2]), int(found[1]))
            )
        removed += len(found[0]) - len(found[2] or "")
    return _MARK.sub(lambda found: found[2] or "", marked), spans


def _gaps(text: str, spans: Sequence[Span]) -> list[tuple[int, int]]:
    """Gap i comes before span i, and the last one ends the text."""
    ends = [0, *(each for span in spans for each in (span.start, span.end)), len(text)]
    return list(zip(ends[::2], ends[1::2], strict=True))


@dataclass(frozen=True)
class Layout:
    parts: Parts
    lexer: Lexer
    argument_form: str
    messages: Sequence[Message]
    form: Form
    render: Render

    def shown(self) -> set[int]:
        return {span.part for span in _unmarked(self.render(self.messages, _marked))[1]}

    def pieces(self, text: str, tools: tuple[int, int] | None) -> list[PromptPiece]:
        unmarked, spans = _unmarked(self.render(self.messages, _marked))
        spans = sorted(
            [*self._with_edges(unmarked, spans), *self._arguments(unmarked, spans)],
            key=lambda each: each.start,
        )
        if unmarked != text:
            spans = list(_found_again(unmarked, spans, text))
        if tools and not any(span.start < tools[1] and tools[0] < span.end for span in spans):
            spans = sorted([*spans, Span(*tools, self.parts.tools)], key=lambda each: each.start)
        return list(self._cut(text, sorted([*spans, *self._ids(text, spans)], key=lambda each: each.start)))

    def _with_edges(self, text: str, spans: list[Span]) -> list[Span]:
        """Widens each span over the white space at its text's ends, where the template keeps that."""
        if all(each == each.strip() for each in self.parts.texts.values()):
            return spans
        bare, bare_spans = _unmarked(self.render(self.messages, _bare))
        if len(bare_spans) != len(spans):
            return spans
        gaps = [text[start:end] for start, end in _gaps(text, spans)]
        kept = [
            len(gap) - (end - start) for gap, (start, end) in zip(gaps, _gaps(bare, bare_spans), strict=True)
        ]
        widened = []
        for index, span in enumerate(spans):
            sent = self.parts.texts[span.part]
            lead, _, trail = sent.partition(sent.strip())
            before = max(
                len(s) for s in _spellings(lead) if len(s) <= max(kept[index], 0) and gaps[index].endswith(s)
            )
            after = max(
                len(s)
                for s in _spellings(trail)
                if len(s) <= max(kept[index + 1], 0) and gaps[index + 1].startswith(s)
            )
            kept[index + 1] -= after
            widened.append(Span(span.start - before, span.end + after, span.part))
        return widened

    def _arguments(self, text: str, spans: list[Span]) -> Iterator[Span]:
        gaps = _gaps(text, spans)
        after_name: dict[int, list[int]] = {}
        for index, span in enumerate(spans):
            after_name.setdefault(span.part, []).append(index + 1)
        framed, searched = [], 0
        for call in (call for message in self.messages for call in message.calls):
            if indexes := after_name.get(call.name.part, []):
                places = [gaps[index] for index in (*indexes[:2], indexes[0] - 1)]
            else:
                # The call is not shown, or its name is shown only inside its id.
                at = text.find(shown_id(call, self.form), searched)
                places = [(at, end) for start, end in gaps if start <= at < end]
            found = (self._whole(call, text, max(start, searched), end) for start, end in places)
            if self.argument_form and call.value:
                framed.append((call, indexes))
            elif whole := next(filter(None, found), None):
                searched = whole.end
                yield whole
        if framed:
            yield from self._framed(text, spans, framed)

    def _whole(self, call: Call, text: str, start: int, end: int) -> Span | None:
        shown = shown_arguments(call, self.form)
        if isinstance(shown, str):
            at = text.find(shown, start, end)
            return Span(at, at + len(shown), call.arguments.part) if at >= 0 else None
        wanted, gap = read_value(json.dumps(shown)), text[start:end]
        for brace in itertools.islice(re.finditer("{", gap), 3):
            if wanted and (found := read_value(gap, brace.start())) and found.value == wanted.value:
                return Span(start + brace.start(), start + found.end, call.arguments.part)
        return None

    def _framed(self, text: str, spans: list[Span], calls: list[tuple[Call, list[int]]]) -> Iterator[Span]:
        """Arguments that are framed one by one are what a rendering without arguments lacks."""
        emptied = [
            replace(message, calls=tuple(replace(call, value={}) for call in message.calls))
            for message in self.messages
        ]
        other, other_spans = _unmarked(self.render(emptied, _marked))
        gaps, other_gaps = _gaps(text, spans), _gaps(other, other_spans)
        opener = self.argument_form.partition("$key")[0].strip()
        for call, indexes in calls if len(gaps) == len(other_gaps) else ():
            for index in indexes:
                gap = text[slice(*gaps[index])]
                start, end = differing(gap, other[slice(*other_gaps[index])], self.lexer)
                # An argument may start as the markup after the last one does, which shifts the stretch.
                shift = start - gap.rfind(opener, 0, start + len(opener))
                if 0 < shift <= start and gap[:end].endswith(gap[start - shift : start].rstrip()):
                    start, end = start - shift, end - len(gap[start - shift : start].rstrip())
                end = len(gap[:end].rstrip())
                if start < end:
                    yield Span(gaps[index][0] + start, gaps[index][0] + end, call.arguments.part)
                    break

    def _ids(self, text: str, spans: list[Span]) -> Iterator[Span]:
        calls = {shown_id(call, self.form): call.number for call in self.parts.calls}
        if not calls:
            return
        pattern = re.compile(
            rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(calls, key=len, reverse=True)))})(?!\w)"
        )
        for index, (start, end) in enumerate(_gaps(text, spans)):
            beside = [self.parts.all[span.part] for span in spans[max(index - 1, 0) : index + 1]]
            for found in pattern.finditer(text[start:end]):
                number = calls[found[0]]
                of_result = any(part.kind == "result" and part.call == number for part in beside)
                yield Span(start + found.start(), start + found.end(), self.parts.ids[number, of_result])

    def _cut(self, text: str, spans: list[Span]) -> Iterator[PromptPiece]:
        runs = (run for message in self.messages for run in (message.texts, message.reasoning))
        joined = {(first.part, second.part) for run in runs for first, second in itertools.pairwise(run)}
        for index, (start, end) in enumerate(_gaps(text, spans)):
            between = tuple(span.part for span in spans[max(index - 1, 0) : index + 1])
            yield PromptPiece(
                text=text[start:end], joint=between in joined and bool(_JOINT.fullmatch(text, start, end))
            )
            for span in spans[index : index + 1]:
                shown = text[span.start : span.end]
                is_text = self.parts.all[span.part].kind not in ("name", "arguments", "id", "tools")
                escaped = is_text and shown not in self.parts.texts[span.part]
                yield PromptPiece(text=shown, part=span.part, escaped=escaped)


def _spellings(space: str) -> tuple[str, ...]:
    return "", space, json.dumps(space)[1:-1]


def _found_again(unmarked: str, spans: list[Span], text: str) -> Iterator[Span]:
    """The marks changed what the template does, as when it looks at how a text starts."""
    searched = 0
    for span in spans:
        shown = unmarked[span.start : span.end]
        for context in (unmarked[max(span.start - 8, 0) : span.start], ""):
            at = text.find(context + shown, max(searched - len(context), 0))
            if at >= 0:
                searched = at + len(context + shown)
                yield Span(searched - len(shown), searched, span.part)
                break


def differing(text: str, other: str, lexer: Lexer) -> tuple[int, int]:
    """Returns the stretch of `text` that `other` lacks, without cutting a word or a token in two."""
    atoms = lexer.atoms(text)
    same_start, same_end = common_ends(atoms.keys, lexer.keys(other))
    inside = range(same_start, len(atoms.keys) - same_end)
    return (atoms.starts[inside[0]], atoms.ends[inside[-1]]) if inside else (0, 0)
