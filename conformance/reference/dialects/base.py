"""Most formats have optional reasoning, then text with calls that each begin at a marker."""

import json
from abc import ABC, abstractmethod

from ..conversation import Conversation, Json, Tool
from ..events import Arguments, CallEnd, CallStart, Event, Reasoning, Text
from ..grammar import ANYTHING, GAP, Grammar, either, lacking, literal
from .scanner import Scanner, Step


class Turn:
    """Collects what a parser finds, as events."""

    def __init__(self, tools: dict[str, Tool], constrained: bool = False) -> None:
        self.tools = tools
        self.constrained = constrained
        """A grammar holds the turn's calls to the request. It does not look inside the reasoning."""
        self._name: str | None = None
        self._events: list[Event] = []
        self._blank: list[str] = []
        self._in_text = False
        self._has_calls = False
        self._has_arguments = False

    def reasoning(self, text: str) -> None:
        self._events.append(Reasoning(text))

    def text(self, text: str) -> None:
        """Text is passed on as written. Only white space that stands alone beside a call is framing."""
        if not self._in_text:
            self._blank.append(text)
            if not text.strip():
                return
            text = "".join(self._blank)
            if self._has_calls:
                text = text.removeprefix("\n")
            self._blank, self._in_text = [], True
        if text:
            self._events.append(Text(text))

    def start_call(self, name: str) -> None:
        """A stream cannot take a call back, so it is passed on only once its arguments begin or it ends."""
        self._name, self._has_arguments = name, False

    def arguments(self, text: str) -> None:
        if not text:
            return
        if self._name is not None:
            self._blank, self._in_text, self._has_calls = [], False, True
            self._events.append(CallStart(self._name))
        self._name, self._has_arguments = None, True
        self._events.append(Arguments(text))

    def end_call(self) -> None:
        if not self._has_arguments:
            self.arguments("{}")
        self._events.append(CallEnd())

    def add_calls(self, events: list[Event]) -> None:
        self._has_calls = True
        self._events += events

    def end(self) -> None:
        if not self._has_calls and (blank := "".join(self._blank)):
            self._events.append(Text(blank))

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events


class Dialect(ABC):
    """The parser and the grammar of the turns that one family of models writes."""

    opener: str
    before_opener = ""  # This white space belongs to the format, and not to the text before it.
    think = ("<think>", "</think>")
    # These tokens end a turn, though a GGUF may not list them as such.
    enders: tuple[str, ...] = ()

    def __init__(self, template: str) -> None:
        self.template = template
        self._openers = (self.before_opener + self.opener, self.opener)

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
        while opener := (yield from source.until(self._openers if turn.tools else (), turn.text)):
            source.mark()
            if not (yield from self.read_calls(source, turn)):
                turn.text(opener + source.since_mark())

    def _read_reasoning(self, source: Scanner, turn: Turn, thinking: bool) -> Step[None]:
        start, end = self.think
        if not thinking:
            space = yield from source.space()
            if not (yield from source.take(start)):
                turn.text(space)
                return
        yield from source.take("\n")
        ends = (end, "\n" + end)
        openers = self._openers if turn.tools and not turn.constrained else ()
        while (found := (yield from source.until((*ends, *openers), turn.reasoning))) and found in openers:
            source.mark()
            if calls := (yield from self._read_last_calls(source, turn, ends)):
                turn.add_calls(calls)
                return
            source.rewind()
            turn.reasoning(found)
        yield from source.take("\n\n", "\n")

    def _read_last_calls(self, source: Scanner, turn: Turn, ends: tuple[str, ...]) -> Step[list[Event]]:
        """Read whole calls inside the reasoning, if nothing but its closer follows them. Any others are drafts.

        Models forget to close their reasoning before a call, and the agent would get a turn with nothing in it.
        """
        trial = Parser(self, turn.tools, thinking=False)
        latest = trial.feed(self.opener)
        events = list(latest)
        while not (yield from source.take(*ends)) and (character := (yield from source.character())):
            if any(isinstance(event, Text) for event in latest):
                return []
            events += (latest := trial.feed(character))
        yield from source.space()
        if not (yield from source.at_end()):
            return []
        events += trial.close()
        return [] if any(isinstance(event, Text) for event in events) else events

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

    def __init__(
        self, dialect: Dialect, tools: dict[str, Tool], thinking: bool, constrained: bool = False
    ) -> None:
        self._source = Scanner()
        self._turn = Turn(tools, constrained)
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


def text_before_calls(messages: list[Json]) -> list[Json]:
    """Some templates have no proper place for text beside a call, so it gets a message of its own."""
    adapted: list[Json] = []
    for message in messages:
        if "tool_calls" in message and message["content"].strip():
            adapted.append({"role": "assistant", "content": message["content"]})
        adapted.append(message | {"content": ""} if "tool_calls" in message else message)
    return adapted


def one_call_a_message(messages: list[Json]) -> list[Json]:
    """Some templates show only one call in a message, so each call gets its own, followed by its result."""
    spread: list[Json] = []
    waiting: list[Json] = []
    for message in messages:
        if message["role"] != "tool":
            spread += waiting
            first, *others = message.get("tool_calls", [None])
            spread.append(message | {"tool_calls": [first]} if others else message)
            waiting = [{"role": "assistant", "content": "", "tool_calls": [call]} for call in others]
            continue
        if waiting and waiting[0]["tool_calls"][0]["id"] == message["tool_call_id"]:
            spread.append(waiting.pop(0))
        spread.append(message)
    return spread + waiting
