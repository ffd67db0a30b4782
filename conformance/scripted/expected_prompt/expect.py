"""Renders a conversation in each fair form and under each open setting, and packs the results."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_text, compact
from conformance.core.records.prompt import PromptExpectation, PromptPart, PromptPiece, Rendering
from conformance.rules.prompt_diff.atoms import Lexer
from conformance.rules.prompt_diff.schemas import json_tools
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.probes import QUESTION
from conformance.scripted.dialects.renderer import Renderer, TemplateRefusal, open_renderer
from conformance.scripted.expected_prompt import forms
from conformance.scripted.expected_prompt.conversation import Conversation, Message, Parts
from conformance.scripted.expected_prompt.forms import Form, Show
from conformance.scripted.expected_prompt.habits import habits_of
from conformance.scripted.expected_prompt.layout import Layout, plain
from conformance.scripted.expected_prompt.tool_list import descriptions, keyword_words, tool_names, tools_text

MAX_CHARACTERS = 500_000
MAX_RENDERINGS = 400
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class NoRenderingError(InputError):
    """The template refuses the conversation in every fair form, so there is nothing to hold a prompt to."""


def expect_prompt(dialect: Dialect, conversation: Conversation) -> PromptExpectation:
    size = len(compact([conversation.messages, conversation.tools]))
    if size > MAX_CHARACTERS:
        raise InputError(
            f"the conversation has {size:,} characters, and prompts are compared only up to {MAX_CHARACTERS:,}"
        )
    if _HALF_A_PAIR.search(json.dumps([conversation.messages, conversation.tools], ensure_ascii=False)):
        raise InputError("the conversation has half of a surrogate pair, which no prompt can hold")
    with open_renderer(dialect.template, dialect.template_source, dialect.begin, dialect.end) as renderer:
        return _Builder(dialect, conversation, renderer).expectation()


class _Builder:
    def __init__(self, dialect: Dialect, conversation: Conversation, renderer: Renderer) -> None:
        self.dialect, self.conversation, self.renderer = dialect, conversation, renderer
        self.parts, self.lexer = Parts(conversation), Lexer(dialect.special)
        self.habits = habits_of(dialect, renderer, dict(conversation.variables))
        self.refusal = ""
        self._rendered: dict[str, str] = {}
        self._tool_texts: list[str] = []

    def expectation(self) -> PromptExpectation:
        fair = self._forms()
        if not fair:
            raise NoRenderingError(
                f"{self.dialect.template}: the template refuses the conversation: {self.refusal}"
            )
        table: dict[tuple[PromptPiece, int | None], int] = {}
        renderings, always_shown = [], set(self.parts.texts)
        for form, setting, ignores, text in itertools.islice(self._texts(fair), MAX_RENDERINGS):
            pieces = self._pieces(form, setting, text)
            always_shown &= {piece.part for piece in pieces}
            # The same markup recurs all through a prompt. It is kept once for each place, so that runs are long.
            places = zip(pieces, [None, *(piece.part for piece in pieces)], strict=False)
            runs = _runs([table.setdefault(place, len(table)) for place in places])
            renderings.append(
                Rendering(runs=runs, variables=setting, later_system=form.later_system, ignores=ignores)
            )
        tools, calls = forms.template_tools(self.conversation.tools, fair[0]), self.dialect.calls
        is_listed = self._tool_texts and not self._is_json(fair[0])
        functions = [as_dict(tool.get("function")) for tool in self.conversation.tools]
        return PromptExpectation(
            parts=[self._part(index, index in always_shown, fair) for index in range(len(self.parts.all))],
            pieces=[piece for piece, _ in table],
            renderings=renderings,
            begin=self.dialect.begin,
            control=self.dialect.control,
            markers=self.dialect.markers,
            openers=self.habits.openers,
            default_system=self.habits.default_system,
            argument_forms=[calls.argument, *calls.argument_by_type.values()] if calls.argument else [],
            keywords=keyword_words(tools, lambda each: self._with_tools(each, {})) if is_listed else {},
            optional=sorted({as_text(each.get("namespace_description")) for each in functions} - {""}),
            without_schema=sorted(
                {
                    forms.full_name(as_text(each.get("namespace")), as_text(each.get("name")), form)
                    for each, form in itertools.product(functions, fair)
                    if each.get("has_no_schema")
                }
            ),
            extensions=dict(self.conversation.extensions),
        )

    def _part(self, index: int, is_always_shown: bool, fair: list[Form]) -> PromptPart:
        part = self.parts.all[index]
        if part.kind == "tools":
            named = (forms.template_tools(self.conversation.tools, form) for form in fair)
            names = dict.fromkeys(name for tools in named for name in tool_names(tools))
            strings = descriptions(forms.template_tools(self.conversation.tools, fair[0]))
            is_json = self._is_json(fair[0])
            return part.model_copy(
                update={"names": list(names), "is_json": is_json, "descriptions": {} if is_json else strings}
            )
        return part if is_always_shown else part.model_copy(update={"text": self.parts.texts[index]})

    def _is_json(self, form: Form) -> bool:
        shown = [tool.name for text in self._tool_texts[:1] for tool in json_tools(text)]
        return shown == tool_names(forms.template_tools(self.conversation.tools, form))

    def _forms(self) -> list[Form]:
        """Returns one form for each distinct prompt, with the plainest first."""
        style = self.habits.style
        arguments = "spaced" if style.arguments_as_text else "object"
        ids = ["with the name"] if style.ids_hold_the_name else ["as sent", "nine characters"]
        for no_tools, each in itertools.product(("null", "undefined"), ids):
            start = Form(ids=each, no_tools=no_tools, arguments=arguments, no_text=style.no_text)
            if found := self._keeping_instructions(
                [form for form in self._repaired(start) if self._text(form)]
            ):
                break
        texts = {self._text(form): form for form in reversed(found)}
        distinct = [form for form in found if texts[self._text(form)] is form]
        for point, choices in forms.SPELLINGS.items():
            for choice in choices:
                for form in list(distinct):
                    other = replace(form, **{point: choice})
                    if self._text(other) not in texts and self._is_fair_spelling(form, other):
                        texts[self._text(other)] = other
                        distinct.append(other)
        return distinct

    def _repaired(self, start: Form) -> list[Form]:
        def shape(form: Form) -> tuple[object, ...]:
            return tuple(
                (each.role, each.texts, each.reasoning, *(call.number for call in each.calls))
                for each in forms.arranged(self.parts.messages, form)
            )

        found = {shape(start): start}
        for point, choices in forms.REPAIRS.items():
            for form, choice in itertools.product(list(found.values()), choices):
                if self._is_needed(form, point, choice):
                    other = replace(form, **{point: choice})
                    found.setdefault(shape(other), other)
        return list(found.values())

    def _is_needed(self, form: Form, point: str, choice: object) -> bool:
        """A repair that gives up a turn's own shape is fair only where the template cannot show that shape."""
        if point == "one_call_a_turn":
            return not self.dialect.calls.parallel
        if point == "filler":
            return not self._text(form)
        if point == "beside_calls":
            if choice == "a turn before the reasoning":
                return self.dialect.moves_preamble
            return self.habits.refuses_both or (
                choice == "a turn of its own" and not self.dialect.calls.with_text
            )
        return True

    def _keeping_instructions(self, found: list[Form]) -> list[Form]:
        """A template may skip a role that it does not know. It is the server's job to fit the role to it."""
        instructions = {index for index, part in enumerate(self.parts.all) if part.kind in forms.INSTRUCTIONS}
        if len(found) < 2 or not instructions:
            return found
        shown = [instructions & self._layout(form, {}).shown() for form in found]
        return [form for form, each in zip(found, shown, strict=True) if len(each) == max(map(len, shown))]

    def _is_fair_spelling(self, form: Form, other: Form) -> bool:
        """A template may print a null, a list of parts or an object as Python does, or quote a text twice."""
        before, after = self._text(form), self._text(other)
        slips = ["None", "'type'", '"text"']
        if other.arguments != form.arguments:
            sent = [forms.shown_arguments(call, other) for call in self.parts.calls]
            slips = [
                json.dumps(each, ensure_ascii=False) if isinstance(each, str) else str(each) for each in sent
            ]
            if self.dialect.calls.argument or not all(
                each in after for each in sent if isinstance(each, str)
            ):
                return False
        return (
            bool(after)
            and all(after.count(slip) <= before.count(slip) for slip in slips if slip != "{}")
            and self._layout(form, {}).shown() <= self._layout(other, {}).shown()
        )

    def _texts(self, fair: list[Form]) -> Iterator[tuple[Form, Json, str, str]]:
        """Yields each distinct prompt. Those that differ least from the plainest come first, in case of a cut."""
        pairs = sorted(itertools.product(range(len(fair)), range(len(self.habits.settings))), key=min)
        choices = [(fair[form], self.habits.settings[setting], "") for form, setting in pairs]
        choices += [
            (form, setting | wrong, next(iter(wrong)))
            for form, setting, _ in choices
            for wrong in self.habits.wrong_settings
        ]
        seen, block = {""}, self.dialect.reasoning
        for form, setting, ignores in choices[: 4 * MAX_RENDERINGS]:
            if (text := self._text(form, setting)) not in seen:
                seen.add(text)
                yield form, setting, ignores, text
                if block and block.servers_open_it and self.parts.messages[-1].answers:
                    yield form, setting, ignores, text + block.open

    def _pieces(self, form: Form, setting: Json, text: str) -> list[PromptPiece]:
        tools = forms.template_tools(self.conversation.tools, form)
        if tools and not any(each in text for each in self._tool_texts):
            listed = tools_text(tools, lambda each: self._with_tools(each, setting), self.lexer)
            self._tool_texts += [listed] if listed else []
        spans = ((text.find(each), len(each)) for each in self._tool_texts)
        return self._layout(form, setting).pieces(
            text, next(((at, at + size) for at, size in spans if at >= 0), None)
        )

    def _layout(self, form: Form, setting: Json) -> Layout:
        messages = forms.arranged(self.parts.messages, form)
        return Layout(
            self.parts,
            self.lexer,
            self.dialect.calls.argument or "",
            messages,
            form,
            lambda each, show: self._render(each, show, form, setting),
        )

    def _text(self, form: Form, setting: Json | None = None) -> str:
        return self._render(forms.arranged(self.parts.messages, form), plain, form, setting or {})

    def _render(self, messages: Sequence[Message], show: Show, form: Form, setting: Json) -> str:
        shown = [forms.template_message(message, form, self.habits.style, show) for message in messages]
        tools = forms.template_tools(self.conversation.tools, form)
        given: Json = {"tools": tools or None} if tools or form.no_tools == "null" else {}
        return self._ask(given | {"messages": shown}, setting)

    def _with_tools(self, tools: Sequence[Json], setting: Json) -> str:
        return self._ask({"tools": tools, "messages": [{"role": "user", "content": QUESTION}]}, setting)

    def _ask(self, given: Json, setting: Json) -> str:
        """Returns an empty text where the template refuses."""
        variables = {**self.conversation.variables, **setting, **given, "add_generation_prompt": True}
        key = json.dumps(variables)
        if key not in self._rendered:
            self._rendered[key] = ""
            try:
                self._rendered[key] = self.renderer.render_variables(variables)
            except TemplateRefusal as refusal:
                self.refusal = self.refusal or str(refusal)
        return self._rendered[key]


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    groups = itertools.groupby(enumerate(numbers), key=lambda each: each[1] - each[0])
    return [(run[0][1], run[-1][1] + 1) for run in (list(group) for _, group in groups)]
