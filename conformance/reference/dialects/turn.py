"""Collect what a parser finds, as events."""

from ..conversation import Tool
from ..events import Arguments, CallEnd, CallStart, Event, Reasoning, Text


class Turn:
    def __init__(self, tools: dict[str, Tool]) -> None:
        self.tools = tools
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
        self._blank, self._in_text = [], False
        self._has_calls, self._has_arguments = True, False
        self._events.append(CallStart(name))

    def arguments(self, text: str) -> None:
        if text:
            self._has_arguments = True
            self._events.append(Arguments(text))

    def end_call(self) -> None:
        if not self._has_arguments:
            self.arguments("{}")
        self._events.append(CallEnd())

    def end(self) -> None:
        if not self._has_calls and (blank := "".join(self._blank)):
            self._events.append(Text(blank))

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events
