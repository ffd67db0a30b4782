"""Sends the requests of one case, and records the exchanges."""

import asyncio
from dataclasses import dataclass

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.compare import call_names
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.case import Case
from conformance.catalog.conversation import Conversation
from conformance.core.errors import InputError
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import Attempt, RecordedStep
from conformance.core.records.terms import Mode
from conformance.engine.images import with_image_checks
from conformance.engine.mirror import mirror
from conformance.engine.stored import Comparison, shows_damage
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.expectation import expectation
from conformance.servers.upstream.control import send_through
from conformance.wire.client import Connection, Endpoint, run_blocking

_GIVEN_UP = (Ending.UNREACHABLE, Ending.STALLED, Ending.TOO_SLOW, Ending.TOO_LARGE)


@dataclass
class CaseRunner:
    case: Case
    endpoint: Endpoint
    model: str
    mode: Mode
    limit_field: str | None = None
    upstream: str | None = None
    """URL of the suite's upstream server, if the endpoint is a gateway."""
    dialect: Dialect | None = None
    """The scripted model's. A turn with `mirror` needs it."""
    takes_temperature: bool = True
    kept: Connection | None = None
    """The connection that all turns share, in a case that asks for one."""

    def run(self) -> Attempt:
        return run_blocking(self.checked())

    async def checked(self) -> Attempt:
        attempt = await (self.at_once() if self.case.spec.delivery == "overlap" else self.in_turn())
        self.kept = None
        return await with_image_checks(attempt, self.mode, self.send)

    async def at_once(self) -> Attempt:
        turns = list(enumerate(self.case.spec.turns))
        sends = [self.send(self.conversation().request(index), turn.hang_up_after) for index, turn in turns]
        exchanges = await asyncio.gather(*sends)
        return Attempt(
            steps=[RecordedStep(exchange=exchanges[i], expected=expectation(self.case, i)) for i, _ in turns]
        )

    async def in_turn(self) -> Attempt:
        if self.case.spec.delivery != "one-connection":
            return await self.converse()
        async with Connection(self.endpoint) as self.kept:
            return await self.converse()

    async def converse(self) -> Attempt:
        conversation, steps = self.conversation(), list[RecordedStep]()
        finished, can_go_on, nothing_lost, hides_reasoning = True, True, True, False
        for index, turn in enumerate(self.case.spec.turns):
            if not (conversation.has_reply(turn.after - 1) if turn.after else can_go_on or turn.fresh):
                finished &= nothing_lost
                continue
            expected = expectation(self.case, index).model_copy(
                update={"capped": conversation.is_capped(index)}
            )
            whole, log = conversation.request(index), None
            try:
                request = conversation.by_id(whole)
            except InputError as error:
                return Attempt(steps=steps, not_sent=f"the conversation cannot be continued: {error}")
            if turn.mirror:
                try:
                    steps.append(await self.mirrored(whole, expected))
                except InputError as error:
                    return Attempt(steps=steps, not_sent=f"the prompt cannot be compared: {error}")
                if steps[-1].exchange.ending in _GIVEN_UP:
                    return Attempt(steps=steps, finished=False)
                if turn.only_mirrors:
                    can_go_on = True
                    continue
            if turn.upstream and self.upstream:
                exchange, log = await send_through(self.endpoint, request, self.upstream, turn.upstream)
            else:
                exchange = await self.send(request, turn.hang_up_after)
            steps.append(RecordedStep(exchange=exchange, expected=expected, upstream=log))
            is_last = index == len(self.case.spec.turns) - 1
            if log and is_last:
                break
            if exchange.ending in _GIVEN_UP:
                return Attempt(steps=steps, finished=False)
            if conversation.replies and decode_exchange(exchange).served:
                new_from = conversation.replies[-1].end
                comparison = Comparison(whole, new_from, conversation.by_id, self.send, self.limit_field)
                # The store may rightly give the model reasoning that the client never saw.
                steps[-1:] = await comparison.steps(steps[-1], None if hides_reasoning else self.dialect)
                if shows_damage(steps):
                    break
            if turn.twin:
                parity = expected.model_copy(update={"is_parity_request": True, "more_input": None})
                switched = conversation.by_id(conversation.parity_request(index))
                steps.append(RecordedStep(exchange=await self.send(switched), expected=parity))
            for name in turn.also:
                if not (side := _side_request(name, exchange)):
                    return Attempt(steps=steps, not_sent=f"there is no response with an id for `{name}`")
                answer = await self.send(side.model_copy(update={"side": name}))
                steps.append(RecordedStep(exchange=answer, expected=Expectation(turn=index, any_reply=True)))
            if is_last:
                break
            response = decode_exchange(exchange)
            abandoned = turn.hang_up_after is not None or expected.answer in ("refused", "overflow")
            can_go_on = abandoned or _can_follow(response, expected)
            nothing_lost = not expected.agreed or (expected.answer == "served-or-refused" and not response.ok)
            if can_go_on and not abandoned:
                conversation.append_reply(response.turn, _id_of(response))
                hides_reasoning |= bool(expected.reasoning and not response.turn.reasoning)
        return Attempt(steps=steps, finished=finished)

    async def mirrored(self, request: Request, expected: Expectation) -> RecordedStep:
        if self.dialect is None:
            raise InputError("only the scripted model can read it back")
        step = await mirror(request, self.dialect, self.send, self.limit_field)
        of_the_case = expected.model_dump(include={"turn", "agreed", "wanted_by"})
        answer = {"answer": expected.answer} if expected.answer == "served-or-refused" else {}
        return step.model_copy(update={"expected": step.expected.model_copy(update=of_the_case | answer)})

    def conversation(self) -> Conversation:
        return Conversation(
            self.case, self.model, self.endpoint.url, self.mode, self.limit_field, self.takes_temperature
        )

    async def send(self, request: Request, hang_up_after: int | None = None) -> Exchange:
        hang_up = (lambda body: len(body) >= hang_up_after) if hang_up_after else None
        if self.kept:
            return await self.kept.send(request, hang_up)
        # Some servers drop a connection after a stream. That is a case of its own, not every case's.
        async with Connection(self.endpoint) as connection:
            return await connection.send(request, hang_up)


def _id_of(response: DecodedResponse) -> str:
    storage = response.decoded_by.storage
    return storage.id_of(response.parsed) if storage and response.served else ""


def _side_request(name: str, exchange: Exchange) -> Request | None:
    """Gives None if the request is about the stored response, and there is none."""
    api = api_named(exchange.request.api)
    if not (api.storage and name in api.storage.side_requests):
        return api.side_requests[name](exchange.request)
    response_id = _id_of(decode_exchange(exchange))
    return api.storage.side_requests[name](exchange.request, response_id) if response_id else None


def _can_follow(response: DecodedResponse, expected: Expectation) -> bool:
    """The next turn's results answer the expected calls, so those have to be the ones that were made."""
    if not response.served:
        return False
    calls = response.turn.calls
    # An answer that was lost would go back as a message with no content, which a server may refuse.
    is_lost = bool(expected.text.strip()) and not (response.turn.text.strip() or calls)
    return expected.answer == "cut" or (
        not is_lost
        and sorted(call_names(calls)) == sorted(call_names(expected.calls))
        and all(call.values is not None for call in calls)
    )
