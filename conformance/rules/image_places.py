"""Compares the images that a request sent with those that the scripted model read back from its prompt."""

import difflib
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.apis.common.request import (
    ImagePart,
    NeutralRequest,
    RawPart,
    RequestPart,
    ResultPart,
    TextPart,
)
from conformance.apis.common.turn import ToolCall
from conformance.core.images import OTHER, TOKENS, TOKENS_AN_IMAGE, Image, image_in
from conformance.core.jsonvalues import as_dict, as_text, places, show
from conformance.core.mirror_reply import MIRROR_CUE

# Every template shows these characters as they are, so such a run of a text can be found in any prompt.
_PLAIN_RUN = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ,.:?-]{6,}[A-Za-z0-9]")
_SEEN = re.compile(
    "|".join(f"(?P<{name}>(?:{token}){{1,{TOKENS_AN_IMAGE}}})" for name, token in TOKENS.items())
)
_ROLES = {"system": "a system message", "tool": "a tool's result", "user": "a user's message"}


@dataclass(frozen=True)
class Place:
    index: int
    """It counts the request's texts and images."""
    message: int
    turn: int
    """It grows wherever the assistant starts or stops speaking."""
    role: str
    call: float
    """For a result, the number of its call."""
    holder: str
    """The type of the part that holds the image, such as `document`, if that is no result."""

    @property
    def kind(self) -> str:
        if self.holder:
            return f"a part of type {show(self.holder)}"
        return _ROLES.get(self.role, f"a message of the role {show(self.role)}")


@dataclass(frozen=True)
class Sent:
    image: Image
    place: Place
    number: int

    def __str__(self) -> str:
        return f"image {self.number} ({self.image.name}, in {self.place.kind})"


@dataclass(frozen=True)
class Change:
    kind: str
    message: str
    is_within_a_message: bool = False


def images_of(request: NeutralRequest) -> list[Sent]:
    """Gives none if the request also has an image that is not ours, or a history that the server has stored."""
    pieces = list(_pieces(request))
    is_stored = request.body.get("previous_response_id") or request.body.get("conversation")
    if is_stored or any(each is None for each, _ in pieces):
        return []
    found = [(each, place) for each, place in pieces if isinstance(each, Image)]
    return [Sent(image, place, number) for number, (image, place) in enumerate(found, 1)]


def colours_in(prompt: str) -> list[str]:
    return [str(each.lastgroup) for each in _SEEN.finditer(prompt)]


def changes(request: NeutralRequest, prompt: str, earlier: Sequence[Sent] = ()) -> Iterator[Change]:
    """`earlier` has the images of the request before, which a cache may have kept."""
    sent, seen = images_of(request), colours_in(prompt)
    # A server may move system messages to the top, and put results in the order of their calls.
    fitted = sorted(sent, key=lambda each: (each.place.role != "system", each.place.turn, each.place.call))
    if matched := next((order for order in (sent, fitted) if _colours(order) == seen), None):
        yield from _misplaced(request, matched, prompt)
        return
    both = f"the request has {_listed(_colours(sent))}, and the model saw {_listed(seen)}"
    if sorted(_colours(sent)) == sorted(seen):
        yield Change("images in another order", f"the images reached the model in another order: {both}")
    elif seen and seen == _colours(earlier) and len(seen) == len(sent):
        yield Change("image of an earlier request", f"the model got the image of the request before: {both}")
    else:
        for kind, what in _unmatched(sent, seen, prompt):
            yield Change(kind, f"{what}: {both}")


def _unmatched(sent: Sequence[Sent], seen: Sequence[str], prompt: str) -> Iterator[tuple[str, str]]:
    matcher = difflib.SequenceMatcher(None, _colours(sent), seen, autojunk=False)
    for _, start, end, seen_start, seen_end in (each for each in matcher.get_opcodes() if each[0] != "equal"):
        for image, colour in itertools.zip_longest(sent[start:end], seen[seen_start:seen_end]):
            if image is None:
                yield "image added", "the model got an image too many"
            elif colour:
                yield "image changed", f"{image} reached the model as another image"
            # A template may escape the slashes of base64.
            elif max(image.image.base64.split("/"), key=len) in prompt:
                yield f"image in {image.place.kind} shown as text", f"{image} is in the prompt as base64 text"
            else:
                yield lost(image), f"{image} never reached the model"


def lost(image: Sent) -> str:
    return f"image in {image.place.kind} lost"


def _misplaced(request: NeutralRequest, sent: Sequence[Sent], prompt: str) -> Iterator[Change]:
    texts = [(each.replace(MIRROR_CUE, "\n"), at) for each, at in _pieces(request) if isinstance(each, str)]
    runs = [(max(found, key=len), place) for text, place in texts if (found := _PLAIN_RUN.findall(text))]
    whole = "\n".join(text for text, _ in texts)
    for image, match in zip(sent, _SEEN.finditer(prompt), strict=True):
        if match[0].count("<") < TOKENS_AN_IMAGE:
            yield Change("image cut", f"only a part of {image} reached the model")
        for run, place in runs:
            is_beside = (place.message, place.call) == (image.place.message, image.place.call)
            if is_beside and run not in prompt:
                yield Change(
                    "text beside an image lost", f"the prompt has {image}, and lacks {show(run)} beside it"
                )
            was_before = image.place.index < place.index
            if (
                prompt.count(run) != 1
                or whole.count(run) != 1
                or was_before == (match.start() < prompt.find(run))
            ):
                continue
            was, now = ("before", "after") if was_before else ("after", "before")
            message = f"{image} stands {was} {show(run)} in the request, and {now} it in the prompt"
            if place.turn != image.place.turn and "system" not in (place.role, image.place.role):
                yield Change("image moved to another turn", message)
            # A server may move a result's images to a message of their own, since chat has no other form for them.
            elif is_beside and place.role == "user":
                yield Change("image moved within its message", message, is_within_a_message=True)


def _pieces(request: NeutralRequest) -> Iterator[tuple[str | Image | None, Place]]:
    """Gives the texts and images in their order. An image that is not ours is None."""
    calls = {part.id: at for at, part in enumerate(request.parts) if isinstance(part, ToolCall)}
    indexes = itertools.count()
    turns = itertools.groupby(enumerate(request.messages), key=lambda pair: pair[1].role == "assistant")
    for turn, (_, messages) in enumerate(turns):
        for number, message in messages:
            for part in message.parts:
                role, call = message.role.replace("developer", "system"), math.inf
                if isinstance(part, ResultPart):
                    role, call = "tool", calls.get(part.call_id, -1)
                holder = as_text(as_dict(part.value).get("type")) if isinstance(part, RawPart) else ""
                for piece in _leaves(part):
                    yield piece, Place(next(indexes), number, turn, role, call, holder)


def _leaves(part: RequestPart) -> Iterator[str | Image | None]:
    match part:
        case TextPart(text):
            yield text
        case ImagePart(url):
            yield image_in(url)
        case ResultPart(_, parts):
            for inner in parts:
                yield from _leaves(inner)
        case RawPart(value):
            yield from filter(None, (image_in(each) for _, each in places(value) if isinstance(each, str)))


def _colours(sent: Sequence[Sent]) -> list[str]:
    return [each.image.colour for each in sent]


def _listed(colours: Sequence[str]) -> str:
    return ", ".join("an unknown image" if each == OTHER else each for each in colours) or "no image"
