"""Turns a case into requests, replaying the server's own output as a client would."""

import itertools
from collections.abc import Sequence
from typing import Any

from conformance.apis.chat_request import ChatWriter
from conformance.apis.responses_request import ResponsesWriter
from conformance.apis.turn import ToolCall, Turn
from conformance.apis.values import compact
from conformance.catalog import Case
from conformance.catalog.padding import filler
from conformance.catalog.script import Call, Part, Reasoning, Text
from conformance.catalog.spec import Message, TurnSpec
from conformance.terms import Api, Mode
from conformance.wire.exchange import Request

OUTPUT_CAP = 1024


class Conversation:
    """Call `request` once for each turn, in order, and `hear` with each answer."""

    def __init__(self, case: Case, model: str, base_url: str = "", mode: Mode = Mode.SCRIPTED) -> None:
        self._case, self._model, self._base_url, self._mode = case, model, base_url, mode
        self._writer = ChatWriter() if case.api is Api.CHAT else ResponsesWriter(case.shape)
        self._open_calls: Sequence[ToolCall] = ()
        self._call_numbers = itertools.count(1)
        self._restart()

    def request(self, index: int) -> Request:
        turn = self._case.spec.turns[index]
        if turn.fresh:
            self._restart()
        self._add_turn(turn)
        return self._write(index, self._case.stream)

    def twin(self, index: int) -> Request:
        """The latest request again, with streaming switched."""
        return self._write(index, not self._case.stream)

    def hear(self, turn: Turn) -> None:
        self._history += self._writer.assistant(turn)
        self._open_calls = turn.calls

    def _restart(self) -> None:
        shape, system = self._case.shape, self._case.spec.system
        self._open_calls = ()
        self._history: list[Any] = [self._writer.message("system", [system])] if system is not None else []
        for message in shape.opening if shape else ():
            self._history.append(self._writer.message(message.role, [part.text for part in message.parts]))

    def _add_turn(self, turn: TurnSpec) -> None:
        self._add_results(turn.results or ())
        for message in turn.history:
            self._add_message(message)
        if turn.user is not None:
            self._history.append(self._writer.message("user", [turn.user + filler(turn.filler)]))

    def _add_results(self, results: Sequence[str]) -> None:
        self._history += map(self._writer.result, self._open_calls, results)
        self._open_calls = self._open_calls[len(results) :]

    def _add_message(self, message: Message) -> None:
        for role in ("system", "developer", "user"):
            if (text := getattr(message, role)) is not None:
                self._history.append(self._writer.message(role, [text]))
        if message.assistant is not None:
            self.hear(self._made_up(message.assistant))
        self._add_results(message.results or ())
        self._history += getattr(message, self._case.api) or ()

    def _made_up(self, parts: Sequence[Part]) -> Turn:
        custom = {tool.name for tools in self._case.tools for tool in tools if tool.type == "custom"}
        calls = [
            ToolCall(
                id=f"call{next(self._call_numbers):05}",  # Mistral's templates demand nine characters.
                name=part.call,
                arguments=str(part.arguments.get("input"))
                if part.call in custom
                else compact(part.arguments),
                span=(0, 0),
                namespace=part.namespace,
                custom=part.call in custom,
            )
            for part in parts
            if isinstance(part, Call)
        ]
        return Turn(
            reasoning="".join(part.reasoning for part in parts if isinstance(part, Reasoning)),
            text="".join(part.text for part in parts if isinstance(part, Text)),
            calls=tuple(calls),
        )

    def _write(self, index: int, stream: bool) -> Request:
        case, writer, settings = self._case, self._writer, self._case.settings(index)
        body: dict[str, Any] = {"model": self._model}
        if case.shape and case.shape.instructions:
            body["instructions"] = case.shape.instructions.text
        body[writer.history_field] = self._history
        if case.tools[index]:
            body["tools"] = [writer.tool(tool) for tool in case.tools[index]]
        body |= case.shape.fields if case.shape else {}
        body["stream"] = stream
        if not stream:
            body.pop("stream_options", None)
        if isinstance(settings.tool_choice, str):
            body["tool_choice"] = settings.tool_choice
        if settings.parallel_tool_calls is not None:
            body["parallel_tool_calls"] = settings.parallel_tool_calls
        if settings.max_tokens:
            body[writer.cap_fields[0]] = settings.max_tokens
        overlay = settings.fields | getattr(settings, case.api)
        if not case.shape and not any(name in body or name in overlay for name in writer.cap_fields):
            body[writer.cap_fields[0]] = OUTPUT_CAP
        if self._mode is Mode.SCRIPTED and not case.shape:
            # A script holds at any temperature, but where a server's grammar forbids it, ties would be drawn by lot.
            body["temperature"] = 0
        body |= writer.parameters(settings, stream) | overlay
        body = {name: value for name, value in body.items() if name not in settings.omit}
        if self._mode is Mode.ANY_MODEL:
            self._cap_output(body)
        return Request(
            api=case.api,
            url=self._base_url + case.api.path,
            headers=case.shape.headers if case.shape else {},
            body=compact(body) if settings.body is None else settings.body,
        )

    def _cap_output(self, body: dict[str, Any]) -> None:
        """A real model may be paid for by the token, so no request goes out uncapped."""
        named = [name for name in self._writer.cap_fields if body.get(name) is not None]
        for name in named or self._writer.cap_fields[:1]:
            if body.get(name) is None or (type(body[name]) is int and body[name] > OUTPUT_CAP):
                body[name] = OUTPUT_CAP
