"""Sends what shows whether a request that names stored replies gives the model the whole history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.subjects import Step
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, parse_object
from conformance.core.mirror_reply import Unreadable
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import RecordedStep
from conformance.core.records.terms import Level, Mode
from conformance.engine.mirror import Send, mirror
from conformance.rules.prompt import read_prompt
from conformance.rules.prompt_diff import compare_prompt
from conformance.rules.stored import ComparedResponse
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.mirror_request import comparable, with_mirror_cue_everywhere

MAX_MIRRORED = 8000
"""To read back a request of more characters, such as an agent's, can take a minute for each turn."""


@dataclass(frozen=True)
class Comparison:
    whole: Request
    """The turn's request, with the whole history in it."""
    new_from: int
    """The first entry of the history after the stored replies."""
    by_id: Callable[[Request], Request]
    send: Send
    limit_field: str | None

    async def steps(self, answered: RecordedStep, dialect: Dialect | None) -> list[RecordedStep]:
        """Gives the turn's own step with those that it is judged by. A step of the whole history comes first."""
        mirrored = await self._mirrored(dialect) if dialect else []
        steps = [answered, *mirrored] if mirrored else [await self._counted(), answered]
        turn = answered.expected.model_dump(include={"turn", "agreed"})
        return [each.model_copy(update={"expected": each.expected.model_copy(update=turn)}) for each in steps]

    async def _counted(self) -> RecordedStep:
        expected = Expectation(any_reply=True, answer="served-or-refused", history_as="whole")
        return RecordedStep(exchange=await self.send(self.whole), expected=expected)

    async def _mirrored(self, dialect: Dialect) -> list[RecordedStep]:
        """Gives no step where the prompt cannot be read back."""
        field, body = api_named(self.whole.api).history_field, parse_object(self.whole.body) or {}
        loses_an_entry = len(comparable(body)[field]) != len(body[field])
        if loses_an_entry or len(self.whole.body) > MAX_MIRRORED or not dialect.template_source:
            return []

        def with_cue(plain: Json) -> Json:
            """What is stored cannot be changed, so the cue goes in what is new."""
            new = with_mirror_cue_everywhere({field: plain[field][self.new_from :]})
            return plain | {field: [*plain[field][: self.new_from], *new[field]]}

        async def send_by_id(request: Request) -> Exchange:
            return await self.send(self.by_id(request))

        try:
            named = await mirror(self.whole, dialect, send_by_id, self.limit_field, [with_cue])
        except InputError:
            return []
        response, expected = decode_exchange(named.exchange), named.expected.prompt
        assert expected
        if not (response.served or named.expected.fails_only_mirrored):
            return [_marked(named, history_as="ids")]  # The server continues a response only once.
        if not response.served or isinstance(prompt := read_prompt(response, expected), Unreadable):
            return []
        if not compare_prompt(expected, prompt.text, shows_start=False):
            return [_marked(named, history_as="ids")]
        whole = await mirror(self.whole, dialect, self.send, self.limit_field, [with_cue])
        return [
            _marked(whole, history_as="whole", answer="served-or-refused"),
            _marked(named, history_as="ids"),
        ]


def shows_damage(steps: Sequence[RecordedStep]) -> bool:
    """Whether these end in a comparison that found the stored history wrong. Later turns would only inherit that."""
    if len(steps) < 2 or steps[-1].expected.history_as != "ids":
        return False
    whole, named = ((decode_exchange(each.exchange), each.expected) for each in steps[-2:])
    compared = ComparedResponse.of(named[0], Step(*named, Mode.SCRIPTED, history=[whole]))
    return bool(compared and any(not each.inconclusive for each in compared.problems(Level.MUST)))


def _marked(step: RecordedStep, **expected: str) -> RecordedStep:
    return step.model_copy(update={"expected": step.expected.model_copy(update=expected)})
