"""Turns a case into requests, replaying the server's own output as a client would."""

import itertools
from collections.abc import Sequence

from conformance.apis import api_named
from conformance.apis.common.bodies import raw_message
from conformance.apis.common.request import NeutralRequest, OfferedTool, RequestMessage, ResultPart
from conformance.apis.common.storage import StoredReply
from conformance.apis.common.turn import ToolCall, Turn
from conformance.catalog.case import Case
from conformance.catalog.history_edits import edited
from conformance.catalog.images import parts_of, with_images
from conformance.catalog.padding import filler
from conformance.core.jsonvalues import compact, parse_object
from conformance.core.records.case import Message, NamedChoice, TurnSpec
from conformance.core.records.exchange import Request
from conformance.core.records.script import Call, Part, Reasoning, Text
from conformance.core.records.terms import Mode

OUTPUT_CAP = 1024


class Conversation:
    """Call `request` once for each turn, in order, and `append_reply` with each answer."""

    def __init__(
        self,
        case: Case,
        model: str,
        base_url: str = "",
        mode: Mode = Mode.SCRIPTED,
        limit_field: str | None = None,
        takes_temperature: bool = True,
    ) -> None:
        """`limit_field` is the one that the server takes, where that is not its API's usual one."""
        self._case, self._model, self._base_url, self._mode = case, model, base_url, mode
        self._api = api_named(case.api)
        self._open_calls: Sequence[ToolCall] = ()
        self._limit_field = limit_field or self._api.limit_fields[0]
        # Where a server's grammar forbids the script, sampling would otherwise choose what comes instead.
        self._is_greedy = mode is Mode.SCRIPTED and takes_temperature and not case.shape
        self._call_numbers = itertools.count(1)
        self.replies: list[StoredReply] = []
        self._answered: dict[int, tuple[list[RequestMessage], Sequence[ToolCall], list[StoredReply]]] = {}
        self._restart()

    def has_reply(self, index: int) -> bool:
        return index in self._answered

    def request(self, index: int) -> Request:
        """It holds the whole history."""
        turn, self._index = self._case.spec.turns[index], index
        if turn.fresh:
            self._restart()
        elif turn.after:
            history, self._open_calls, self.replies = self._answered[turn.after - 1]
            self._history = history.copy()
        self._add_turn(turn)
        return self._write(index, self._case.stream)

    def parity_request(self, index: int) -> Request:
        """The latest request again, with streaming switched."""
        return self._write(index, not self._case.stream)

    def by_id(self, request: Request) -> Request:
        """Names the server's replies by their ids, if the case asks for that. Raises InputError if one has none."""
        if not (self.replies and self._api.storage):
            return request
        deliver = self._api.storage.deliveries[self._case.spec.delivery]
        return request.model_copy(
            update={"body": compact(deliver(parse_object(request.body) or {}, self.replies))}
        )

    def append_reply(self, turn: Turn, response_id: str = "") -> None:
        start = self._entries() if self._case.names_replies else None
        self._add_reply(turn)
        if start is not None:
            self.replies = [*self.replies, StoredReply(response_id, turn, start, self._entries())]
        self._answered[self._index] = self._history.copy(), self._open_calls, self.replies

    def _entries(self) -> int:
        """How many entries the history has in the API's form."""
        shape = self._case.shape
        body = self._api.write_request(NeutralRequest(messages=self._history, shape=shape))
        return len(edited(body[self._api.history_field], shape.history if shape else ()))

    def _add_reply(self, turn: Turn) -> None:
        self._history.append(RequestMessage.of_turn(turn))
        self._open_calls = turn.calls

    def _restart(self) -> None:
        shape, system = self._case.shape, self._case.spec.system
        self._open_calls = ()
        self.replies = []
        self._history = [] if system is None else [RequestMessage.of_text("system", system)]
        if shape:
            self._history += [
                RequestMessage.of_text(each.role, *(part.text for part in each.parts))
                for each in shape.opening
            ]

    def _add_turn(self, turn: TurnSpec) -> None:
        self._add_results(turn.results or ())
        for message in turn.history:
            self._add_message(message)
        if turn.user is not None:
            words = filler(turn.filler)
            text = f"Words:{words}\n\n{turn.user}" if turn.filler_first else turn.user + words
            self._history.append(RequestMessage("user", parts_of(text)))

    def _add_results(self, results: Sequence[str]) -> None:
        for call, result in zip(self._open_calls, results, strict=False):
            self._history.append(RequestMessage("tool", [ResultPart(call.id, parts_of(result))]))
        self._open_calls = self._open_calls[len(results) :]

    def _add_message(self, message: Message) -> None:
        for role in ("system", "developer", "user"):
            if (text := getattr(message, role)) is not None:
                self._history.append(RequestMessage(role, parts_of(text)))
        if message.assistant is not None:
            self._add_reply(self._made_up_turn(message.assistant))
        self._add_results(message.results or ())
        self._history += map(raw_message, with_images(message.by_api.get(self._api.name, [])))

    def _made_up_turn(self, parts: Sequence[Part]) -> Turn:
        custom = {tool.name for tools in self._case.tools for tool in tools if tool.type == "custom"}
        calls = [
            ToolCall(
                id=f"call{next(self._call_numbers):05}",  # Mistral's templates demand nine characters.
                name=part.call,
                arguments=str(part.arguments.get("input"))
                if part.call in custom
                else compact(part.arguments),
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

    def is_capped(self, index: int) -> bool:
        """Whether the turn is about having no output limit, or a huge one, which a real model is never given."""
        settings = self._case.settings(index)
        unlimited = set(self._api.limit_fields) <= set(settings.omit)
        return self._mode is Mode.ANY_MODEL and (unlimited or (settings.max_tokens or 0) > 100 * OUTPUT_CAP)

    def _write(self, index: int, stream: bool) -> Request:
        case, api, settings = self._case, self._api, self._case.settings(index)
        reasons = any(
            isinstance(part, Reasoning)
            for turn in case.spec.turns
            for part in (*turn.model, *turn.expected_reply)
        )
        raw_fields, choice = settings.raw_fields(api.name), settings.tool_choice
        needs_limit = not case.shape and raw_fields.keys().isdisjoint(api.limit_fields)
        request = NeutralRequest(
            self._model,
            self._history,
            stream,
            tool_list=[*map(OfferedTool.of, case.tools[index])],
            tool_choice=choice if isinstance(choice, str) else None,
            named_tool=choice.name if isinstance(choice, NamedChoice) else None,
            parallel_calls=settings.parallel_tool_calls,
            max_tokens=settings.max_tokens or (OUTPUT_CAP if needs_limit else None),
            json_output=settings.json_output,
            thinking=reasons or None,
            settings={"temperature": 0} if self._is_greedy else {},
            shape=case.shape,
        )
        body = api.write_request(request)
        if api.storage and case.names_replies:
            body |= api.storage.store_fields
        if case.shape:
            body[api.history_field] = edited(body[api.history_field], case.shape.history)
            body = {name: value for name, value in body.items() if name not in case.shape.omit}
            for tool in body.get("tools", ()) if "tools.strict" in case.shape.omit else ():
                tool.get("function", tool).pop("strict", None)
        body = {name: value for name, value in (body | raw_fields).items() if name not in settings.omit}
        if self._mode is Mode.ANY_MODEL:
            # A real model may be paid for by the token, so no request goes out uncapped.
            body = api.capped(body, OUTPUT_CAP)
        usual = api.limit_fields[0]
        if usual in body and usual not in raw_fields:
            body = {self._limit_field if name == usual else name: value for name, value in body.items()}
        return Request(
            api=case.api,
            url=self._base_url
            + api.path
            + (f"?{case.shape.query}" if case.shape and case.shape.query else ""),
            headers={**api.headers, **(case.shape.headers if case.shape else {})},
            body=compact(body) if settings.body is None else settings.body,
        )
