"""Most formats have optional reasoning, then text with calls that each begin at a marker."""

import json
from abc import ABC, abstractmethod

from ..conversation import Conversation, Json, Tool
from ..events import Event
from ..grammar import ANYTHING, GAP, Grammar, either, lacking, literal
from .scanner import Scanner, Step
from .turn import Turn


class Dialect(ABC):
    """The parser and the grammar of the turns that one family of models writes."""

    opener: str
    think = ("<think>", "</think>")
    # These tokens end a turn, though a GGUF may not list them as such.
    enders: tuple[str, ...] = ()

    def __init__(self, template: str) -> None:
        self.template = template

    @abstractmethod
    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        """Read what follows the opener. Return False if it turned out to be no call."""

    @abstractmethod
    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        """The grammar from the first opener to the end of the turn."""

    def adapt(self, messages: list[Json]) -> list[Json]:
        """Fit the history to the demands of this family's templates."""
        return messages

    def describe_tools(self, tools: list[Json]) -> str:
        """Text for the system message, where the template has no place for tools."""
        lines = (json.dumps(tool["function"], ensure_ascii=False) for tool in tools)
        return "You can call these tools:\n" + "\n".join(lines)

    def opens_reasoning(self, prompt: str) -> bool:
        return prompt.rstrip().endswith(self.think[0])

    def read(self, source: Scanner, turn: Turn, thinking: bool) -> Step[None]:
        yield from self._read_reasoning(source, turn, thinking)
        yield from self.read_answer(source, turn)

    def read_answer(self, source: Scanner, turn: Turn) -> Step[None]:
        while (yield from source.until((self.opener,) if turn.tools else (), turn.text)):
            source.mark()
            if not (yield from self.read_calls(source, turn)):
                turn.text(self.opener + source.since_mark())

    def _read_reasoning(self, source: Scanner, turn: Turn, thinking: bool) -> Step[None]:
        start, end = self.think
        if not thinking:
            space = yield from source.space()
            if not (yield from source.take(start)):
                turn.text(space)
                return
        yield from source.take("\n")
        yield from source.until((end, "\n" + end), turn.reasoning)
        yield from source.take("\n\n", "\n")

    def grammar(self, conversation: Conversation, thinking: bool) -> str:
        grammar = Grammar()
        start, end = self.think
        reasoning = (
            grammar.through(end) if thinking else grammar.through(end, f"{GAP} {literal(start)}") + "?"
        )
        return grammar.source(f"{reasoning} {either(self.answers(grammar, conversation))}")

    def answers(self, grammar: Grammar, conversation: Conversation) -> list[str]:
        """The forms that the turn may take after its reasoning."""
        answers = []
        lead = GAP
        if conversation.choice.mode != "required":
            if conversation.answer_schema is not None:
                answers.append(f"{GAP} {grammar.json(conversation.answer_schema)} {GAP}")
            else:
                lead = self.free_text()
                answers.append(grammar.terminal(lead) + "?")
        if tools := conversation.callable_tools:
            opening = grammar.terminal(f"{lead} {literal(self.opener)}")
            answers.append(f"{opening} {self.calls_grammar(grammar, tools)}")
        return answers

    def free_text(self) -> str:
        return rf"({lacking(self.opener)} & ~(/\s*/ {literal(self.think[0])} {ANYTHING}))"


class Parser:
    """Drives a dialect's reader over one output."""

    def __init__(self, dialect: Dialect, tools: dict[str, Tool], thinking: bool) -> None:
        self._source = Scanner()
        self._turn = Turn(tools)
        self._reader = dialect.read(self._source, self._turn, thinking)

    def feed(self, text: str) -> list[Event]:
        self._source.feed(text)
        next(self._reader, None)
        return self._turn.drain()

    def close(self) -> list[Event]:
        """The model ended its turn."""
        self._source.close()
        next(self._reader, None)
        self._turn.end()
        return self._turn.drain()
