"""Sends the requests that show whether a request's images reached the model."""

from conformance.apis import api_named, decode_exchange
from conformance.core.images import image_in, images
from conformance.core.jsonvalues import Json, Location, as_dict, compact, edited, places
from conformance.core.mirror_reply import USUAL_LIMIT, output_limit
from conformance.core.records.exchange import Exchange
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import Attempt, RecordedStep
from conformance.core.records.terms import Mode
from conformance.engine.mirror import Send
from conformance.rules.image_places import images_of
from conformance.rules.images import MIRROR, WITHOUT
from conformance.scripted.mirror_request import comparable, with_mirror_cue

# Only the count of input tokens is wanted. Vendors refuse a lower limit.
_LEAST_LIMIT = 16
_TEXT_TYPES = {"image_url": "text", "input_image": "input_text", "image": "text"}


async def with_image_checks(attempt: Attempt, mode: Mode, send: Send) -> Attempt:
    """Sends the checks of each request that has images, and puts them right after that request's step."""
    steps = []
    for step in attempt.steps:
        is_own = not (step.exchange.request.side or step.expected.is_parity_request or step.expected.prompt)
        steps += [step, *(await _checks(step, mode, send) if is_own else ())]
    return attempt.model_copy(update={"steps": steps})


async def _checks(step: RecordedStep, mode: Mode, send: Send) -> list[RecordedStep]:
    """The scripted model reads its prompt back. Any other gets the request again without each image in turn."""
    request = step.exchange.request
    # This spares most answers a second decoding.
    if not any(image.base64 in request.body for image in images().values()):
        return []
    response = decode_exchange(step.exchange)
    if not (response.served and images_of(response.request)):
        return []
    api, body = api_named(request.api), response.request.body

    async def ask(name: str, changed: Json) -> Exchange:
        return await send(request.model_copy(update={"body": compact(changed), "side": name}))

    async def mirrored(limit: int) -> Exchange:
        field = next((name for name in api.limit_fields if name in body), api.limit_fields[0])
        return await ask(MIRROR, api.fit_to_limit(with_mirror_cue(comparable(body)) | {field: limit}, limit))

    if mode is Mode.SCRIPTED:
        exchanges = [await mirrored(USUAL_LIMIT)]
        turn = decode_exchange(exchanges[0]).turn
        if (needed := output_limit(turn.reasoning + turn.text) or 0) > USUAL_LIMIT:
            exchanges = [await mirrored(needed)]
    else:
        exchanges = [
            await ask(f"{WITHOUT}{number}", api.capped(edited(body, {at: stand_in}), _LEAST_LIMIT))
            for number, (at, stand_in) in enumerate(_stand_ins(body), 1)
        ]
    expected = Expectation(turn=step.expected.turn, any_reply=True)
    return [RecordedStep(exchange=each, expected=expected) for each in exchanges]


def _stand_ins(body: Json) -> list[tuple[Location, Json]]:
    """A full stop takes an image's place, since a server may refuse or leave out a message with no part."""
    return [
        (at, {"type": _TEXT_TYPES[kind], "text": "."})
        for at, part in places(body)
        if isinstance(kind := as_dict(part).get("type"), str)
        and kind in _TEXT_TYPES
        and any(isinstance(value, str) and image_in(value) for _, value in places(part))
    ]
