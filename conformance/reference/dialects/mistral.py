"""Mistral: `[TOOL_CALLS]NAME[ARGS]{...}`, or in Nemo's time `[TOOL_CALLS][{"name": ...}, ...]`."""

import hashlib

from ..conversation import Json, Tool
from ..grammar import GAP, Grammar, either, literal
from .base import Dialect, Turn
from .json_calls import envelope_grammar, read_arguments, read_envelope
from .scanner import Scanner, Step


class Mistral(Dialect):
    opener = "[TOOL_CALLS]"
    think = ("[THINK]", "[/THINK]")

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        yield from source.space()
        if (yield from source.take("[")):
            return (yield from _read_list(source, turn))
        name = yield from source.name()
        if (yield from source.take("[CALL_ID]")):
            yield from source.name()
        if not name or not (yield from source.take("[ARGS]")):
            return False
        turn.start_call(name)
        if not ((yield from read_arguments(source, turn.arguments)) or (yield from source.peek(self.opener))):
            return False
        turn.end_call()
        return True

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        with_id = rf'("," {GAP} "\"id\"" {GAP} ":" {GAP} /"[\w-]{{1,40}}"/ {GAP})?'
        entry = envelope_grammar(grammar, tools, "arguments", extra=with_id)
        call = grammar.rule(
            either(
                f'{literal(tool.shown_name)} ("[CALL_ID]" /[a-zA-Z0-9]{{1,40}}/)? "[ARGS]" {GAP} '
                f"{grammar.arguments(tool)}"
                for tool in tools
            )
        )
        listed = f'{GAP} "[" {GAP} {entry} {GAP} ("," {GAP} {entry} {GAP})* "]"'
        return either([listed, f'{call} ("[TOOL_CALLS]" {call})*'])

    def adapt(self, messages: list[Json]) -> list[Json]:
        """These templates demand ids of nine characters, and that user and assistant take turns."""
        if "[SYSTEM_PROMPT]" not in self.template:
            # Nemo's template drops the system message once a tool has answered.
            messages = [m | {"role": "user"} if m["role"] == "system" else m for m in messages]
        adapted: list[Json] = []
        answered = True
        for message in map(self._reworded, messages):
            role = message["role"]
            if role == "user" and adapted and adapted[-1]["role"] == "user":
                adapted[-1]["content"] += "\n\n" + message["content"]
                continue
            if role == "user" and not answered:
                adapted.append({"role": "assistant", "content": " "})
            if role == "assistant" and "tool_calls" not in message:
                if answered:
                    adapted.append({"role": "user", "content": " "})
                message["content"] = message["content"] or " "
                answered = True
            answered &= role != "user"
            adapted.append(message)
        return adapted

    def _reworded(self, message: Json) -> Json:
        message = dict(message)
        if "tool_call_id" in message:
            message["tool_call_id"] = _short_id(message["tool_call_id"])
        if "tool_calls" in message:
            message["tool_calls"] = [call | {"id": _short_id(call["id"])} for call in message["tool_calls"]]
        takes_chunks = "[THINK]" in self.template and "reasoning_content" not in self.template
        if takes_chunks and "reasoning_content" in message:
            thought = {"type": "thinking", "thinking": message["reasoning_content"]}
            message["content"] = [thought, {"type": "text", "text": message["content"]}]
        return message


def _read_list(source: Scanner, turn: Turn) -> Step[bool]:
    called = False
    while (yield from read_envelope(source, turn)):
        called = True
        turn.end_call()
        yield from source.span(r"[\s,]")
        if (yield from source.take("]")):
            return True
        source.mark()
    if called:
        turn.text(source.since_mark())
    return called


def _short_id(call_id: str) -> str:
    is_valid = len(call_id) == 9 and call_id.isalnum()
    return call_id if is_valid else hashlib.sha256(call_id.encode()).hexdigest()[:9]
