"""Asks the scripted model to read back the prompt that a server makes of a request."""

from collections.abc import Awaitable, Callable, Sequence

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.error_classes import is_context_overflow
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, compact, parse_object
from conformance.core.mirror_reply import PROBE_LIMIT, USUAL_LIMIT, Unreadable, output_limit
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import RecordedStep
from conformance.rules.prompt import read_prompt
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.expected_prompt import conversation_of, expect_prompt
from conformance.scripted.mirror_request import comparable, with_mirror_cue, with_mirror_cue_everywhere

Send = Callable[[Request], Awaitable[Exchange]]
# A token has at least a byte, so the usual limit is sure to be enough for a prompt of this many.
_SHORT_PROMPT = 4000


async def mirror(
    request: Request,
    dialect: Dialect,
    send: Send,
    limit_field: str | None = None,
    cues: Sequence[Callable[[Json], Json]] = (with_mirror_cue, with_mirror_cue_everywhere),
) -> RecordedStep:
    """Gives the step that the `prompt` rules judge. `limit_field` is the one that the server takes.

    Each of `cues` puts the cue into a body, and the next is tried if the model did not see it.
    Raises InputError, before anything is sent, where there is no rendering to hold the prompt to.
    """
    api, sent = api_named(request.api), parse_object(request.body)
    if sent is None:
        raise InputError("the request's body is not a JSON object")
    plain = {name: value for name, value in comparable(sent).items() if name not in api.limit_fields}

    async def ask(body: Json, limit: int) -> Exchange:
        limited = api.fit_to_limit(body | {limit_field or api.limit_fields[0]: limit}, limit)
        return await send(request.model_copy(update={"body": compact(limited), "compression": None}))

    for with_cue in cues:
        body = with_cue(plain)
        expected = expect_prompt(dialect, conversation_of(api, body, dialect.template_source))
        size = len(expected.text_of(expected.renderings[0]).encode())
        limit = USUAL_LIMIT if size <= _SHORT_PROMPT else PROBE_LIMIT
        response = decode_exchange(await ask(body, limit))
        needed = output_limit(response.turn.reasoning + response.turn.text) or USUAL_LIMIT
        if needed > limit and (not response.served or read_prompt(response, expected) is Unreadable.CUT):
            response = decode_exchange(await ask(body, needed))
        if not response.served or read_prompt(response, expected) is not Unreadable.ABSENT:
            break
    is_our_doing = (
        not response.served
        and response.exchange.ending is Ending.COMPLETE
        and not is_context_overflow(response)
        and decode_exchange(await ask(plain, OUTPUT_CAP)).served
    )
    return RecordedStep(
        exchange=response.exchange,
        expected=Expectation(any_reply=True, prompt=expected, fails_only_mirrored=is_our_doing),
    )
