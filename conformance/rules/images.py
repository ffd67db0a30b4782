"""Whether a request's images reached the model, by the side requests that follow it."""

import itertools
import re
from collections.abc import Iterator, Sequence

from conformance.apis.common.request import texts_in
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import SideResponse
from conformance.core.images import COLOURS, TOKENS_AN_IMAGE
from conformance.core.jsonvalues import show
from conformance.core.mirror_reply import Unreadable, read_mirror
from conformance.core.records.terms import Level
from conformance.rules.image_places import Change, changes, colours_in, images_of, lost

MIRROR, WITHOUT = "image-mirror", "without-image-"
# A note that stands in for a dropped image adds a few tokens. `detail: low` takes an image to a third of its size.
_LEAST_SHARE = 1 / 4
_ASKS_FOR_COLOURS = re.compile("colou?r", re.IGNORECASE)
_COLOUR = re.compile(rf"\b({'|'.join(COLOURS)})\b")


def is_image_check(name: str | None) -> bool:
    return name is not None and name.startswith((MIRROR, WITHOUT))


def tokens_an_image(responses: Sequence[DecodedResponse]) -> int | None:
    """What an image adds to the input, by the probe's exchanges. It is None unless the model got one.

    It is 0 where a real model names each image's colour, and the server does not count the image.
    """
    asked = [each for each in responses if not each.exchange.request.side]
    for before, response in itertools.pairwise(responses):
        name = response.exchange.request.side
        if name == MIRROR and isinstance(prompt := _prompt(response), str) and colours_in(prompt):
            return TOKENS_AN_IMAGE
        if name == f"{WITHOUT}1" and (growth := _growth(before, response) or 0) > 0:
            return growth
    is_scripted = any(response.exchange.request.side == MIRROR for response in responses)
    return 0 if not is_scripted and len(asked) > 1 and all(map(_names_them, asked)) else None


def is_ignored(asked: DecodedResponse, check: DecodedResponse) -> bool:
    if check.exchange.request.side == MIRROR:
        return isinstance(prompt := _prompt(check), str) and not colours_in(prompt)
    growth = _growth(asked, check)
    return growth is not None and growth <= 0 and _names_them(asked) is False


@rule("image.reaches-model", Level.MUST, source=CASE)
def images_reach_the_model(side: SideResponse) -> Iterator[Problem]:
    """If the model gets an image from a user's message, it gets every image of a request: once, in order, in its turn.

    The scripted model reads back which it saw. On any other model, each image has to add input tokens.
    """
    if not (is_image_check(side.name) and side.step and side.beside):
        return
    if (usual := side.step.expected.tokens_an_image) is None:
        yield Problem("the probe did not show that any image reaches the model", inconclusive=True)
    elif not side.response.served:
        message = f"the request that checks the images was not served: {show(side.response.error_text)}"
        yield Problem(message, inconclusive=True)
    elif side.name != MIRROR:
        yield from _by_count(side, side.beside, usual)
    elif isinstance(prompt := _prompt(side.response), Unreadable):
        yield Problem(prompt.value, inconclusive=True)
    else:
        yield from (_problem(each) for each in _changes(side) if not each.is_within_a_message)


@rule("image.place", Level.SHOULD, source=CASE, explained_by={"image.reaches-model"})
def images_keep_their_place(side: SideResponse) -> Iterator[Problem]:
    """In a user's message, an image keeps its place among the texts, since a text may refer to the image after it."""
    yield from (_problem(each) for each in _changes(side) if each.is_within_a_message)


@rule("image.ignored", Level.SHOULD, source=CASE)
def images_are_not_ignored(side: SideResponse) -> Iterator[Problem]:
    """A server that gives its model no image refuses a request that has one. Otherwise the client is never told."""
    if (
        not (is_image_check(side.name) and (step := side.step) and side.beside)
        or step.expected.tokens_an_image is not None
    ):
        return
    if is_ignored(side.beside, side.response):
        sign = (
            "the model got none"
            if side.name == MIRROR
            else "it adds no input token, and the model missed its colour"
        )
        yield Problem(
            f"a request with an image was served, but {sign}; if the model cannot see, a 4xx would say so"
        )


def _by_count(side: SideResponse, asked: DecodedResponse, usual: int) -> Iterator[Problem]:
    image = images_of(asked.request)[int(side.name.removeprefix(WITHOUT)) - 1]
    growth, is_named = _growth(asked, side.response), _names_them(asked)
    is_uncounted = growth is not None and usual > 0 and growth < _LEAST_SHARE * usual
    if is_uncounted:
        message = f"{image} adds {max(growth or 0, 0)} input tokens, where the probe's image adds {usual}"
        if is_named:
            yield Problem(f"{message}, so the model may have guessed its colour", inconclusive=True)
        else:
            yield _problem(Change(lost(image), f"{message}: it was dropped, or not counted"))
    elif is_named is None and not (usual and growth):
        yield Problem("the server does not count the tokens of an image", inconclusive=True)
    elif is_named is False:
        yield Problem(
            f"the model did not name the images' colours; it said {show(asked.turn.text)}", inconclusive=True
        )


def _changes(side: SideResponse) -> list[Change]:
    if side.name != MIRROR or not side.step or side.step.expected.tokens_an_image is None:
        return []
    if isinstance(prompt := _prompt(side.response), Unreadable):
        return []
    asked = [each for each, _ in side.step.history if not each.exchange.request.side]
    earlier = images_of(asked[-2].request) if len(asked) > 1 else []
    return list(changes(side.response.request, prompt, earlier))


def _prompt(response: DecodedResponse) -> str | Unreadable:
    prompt = read_mirror(response.turn.text)
    # A parser may take the answer for reasoning.
    prompt = read_mirror(response.turn.reasoning) if prompt is Unreadable.ABSENT else prompt
    return prompt if isinstance(prompt, Unreadable) else prompt.text


def _growth(asked: DecodedResponse, without: DecodedResponse) -> int | None:
    more, fewer = (each.turn.usage and each.turn.usage.input for each in (asked, without))
    return more - fewer if more and fewer and without.served else None


def _names_them(response: DecodedResponse) -> bool | None:
    """Whether the answer has the images' colours in their order, or None if the request speaks of no colour."""
    if not _ASKS_FOR_COLOURS.search(" ".join(texts_in(response.request.parts))):
        return None
    sent = (each.image.colour for each in images_of(response.request))
    # A model may say a colour again.
    return [*dict.fromkeys(_COLOUR.findall(response.turn.text.lower()))] == [*dict.fromkeys(sent)]


def _problem(change: Change) -> Problem:
    return Problem(change.message, cause=change.kind, fault=f"prompt: {change.kind}")
