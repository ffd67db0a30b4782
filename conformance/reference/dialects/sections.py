"""DeepSeek V3.1 and Kimi K2: one section holds all the calls, each a name and JSON between markers."""

import re
from itertools import count

from ..conversation import Json, Tool
from ..grammar import GAP, Grammar, either, literal
from .base import Dialect, Turn
from .json_calls import read_arguments
from .scanner import Scanner, Step


class _Sectioned(Dialect):
    call_start: str
    separator: str
    call_end: str
    closer: str

    def name_in(self, heading: str) -> str:
        return heading

    def heading_grammar(self, name: str) -> str:
        return literal(name)

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        called = False
        while name := (yield from self._read_heading(source)):
            turn.start_call(name)
            if not (
                (yield from read_arguments(source, turn.arguments)) or (yield from source.peek(self.call_end))
            ):
                break
            called = True
            yield from source.space()
            yield from source.take(self.call_end)
            turn.end_call()
            source.mark()
        if called and (source.since_mark().strip() or not (yield from source.take(self.closer))):
            turn.text(source.since_mark())
        return called

    def _read_heading(self, source: Scanner) -> Step[str | None]:
        yield from source.space()
        if not (yield from source.take(self.call_start)):
            return None
        yield from source.space()
        name = self.name_in((yield from source.name()))
        yield from source.space()
        goes_on = (yield from source.take(self.separator)) or (yield from source.peek(self.call_end))
        return name if goes_on else None

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            f"{self.heading_grammar(tool.shown_name)} {literal(self.separator)} {GAP} "
            + grammar.arguments(tool)
            for tool in tools
        )
        call = grammar.rule(f"{literal(self.call_start)} {functions} {GAP} {literal(self.call_end)} {GAP}")
        return f"{GAP} {call}+ {literal(self.closer)}"

    def describe_tools(self, tools: list[Json]) -> str:
        example = f"{self.opener}{self.call_start}NAME{self.separator}JSON{self.call_end}{self.closer}"
        return f"{super().describe_tools(tools)}\n\nWrite calls in exactly this form: {example}"


class DeepSeek(_Sectioned):
    opener = "<｜tool▁calls▁begin｜>"
    call_start = "<｜tool▁call▁begin｜>"
    separator = "<｜tool▁sep｜>"
    call_end = "<｜tool▁call▁end｜>"
    closer = "<｜tool▁calls▁end｜>"

    def adapt(self, messages: list[Json]) -> list[Json]:
        """These templates open no new turn straight after the assistant's own."""
        if messages and messages[-1]["role"] == "assistant":
            return [*messages, {"role": "user", "content": ""}]
        return messages


class Kimi(_Sectioned):
    opener = "<|tool_calls_section_begin|>"
    call_start = "<|tool_call_begin|>"
    separator = "<|tool_call_argument_begin|>"
    call_end = "<|tool_call_end|>"
    closer = "<|tool_calls_section_end|>"

    def name_in(self, heading: str) -> str:
        return re.sub(r"^functions\.|:\d+$", "", heading)

    def heading_grammar(self, name: str) -> str:
        return f"{literal(f'functions.{name}:')} /[0-9]{{1,6}}/"

    def adapt(self, messages: list[Json]) -> list[Json]:
        """Kimi reads a call's name from its id, so ids must be `functions.NAME:N`."""
        numbers = count()
        ids: dict[str, str] = {}
        for message in messages:
            for call in message.get("tool_calls", []):
                ids[call["id"]] = f"functions.{call['function']['name']}:{next(numbers)}"
                call["id"] = ids[call["id"]]
            if "tool_call_id" in message:
                message["tool_call_id"] = ids.get(message["tool_call_id"], message["tool_call_id"])
        return messages
