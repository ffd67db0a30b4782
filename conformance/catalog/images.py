"""Puts images where a case's texts and raw messages have `<image:red.png>`."""

from collections.abc import Iterator
from typing import Any

from conformance.apis.common.request import ImagePart, RequestPart, TextPart
from conformance.core.images import WRITTEN, images
from conformance.core.jsonvalues import Location, edited, places
from conformance.core.records.case import CaseSpec


def parts_of(text: str) -> list[RequestPart]:
    runs = WRITTEN.split(text)
    if len(runs) == 1:
        return [TextPart(text)]
    return [
        ImagePart(images()[run].url) if index % 2 else TextPart(run.strip())
        for index, run in enumerate(runs)
        if run.strip()
    ]


def with_images(raw: Any) -> Any:
    """An image becomes bare base64 under the key `data`, and a `data:` URL anywhere else."""
    found = {at: images()[name] for at, value in places(raw) for name in _names(value)}
    return edited(raw, {at: each.base64 if at[-1:] == ("data",) else each.url for at, each in found.items()})


def holds_images(spec: CaseSpec) -> bool:
    return any(True for _ in _written(spec))


def mistakes(spec: CaseSpec) -> Iterator[tuple[Location, str]]:
    for at, text, is_raw in _written(spec):
        if unknown := [name for name in _names(text) if name not in images()]:
            yield at, f"there is no image {unknown[0]}; there are {', '.join(images())}"
        elif is_raw and not WRITTEN.fullmatch(text):
            yield at, "in a raw message, an image has to be a whole value"
        elif not is_raw and {"user", "results"}.isdisjoint(at):
            yield at, "an image can stand only in `user`, in `results` or in a raw message"


def _written(spec: CaseSpec) -> Iterator[tuple[Location, str, bool]]:
    """Gives each text that has an image, with its place in the file and whether it is in a raw message."""
    texts: list[tuple[Location, Any, bool]] = [(("system",), spec.system, False)]
    for index, turn in enumerate(spec.turns):
        texts += [(("turns", index, key), getattr(turn, key), False) for key in ("user", "results")]
        for number, message in enumerate(turn.history):
            texts += [
                (("turns", index, "history", number, key), value, key in message.by_api)
                for key, value in message
            ]
    for start, value, is_raw in texts:
        yield from ((at, text, is_raw) for at, text in places(value, start) if _names(text))


def _names(value: Any) -> list[str]:
    return WRITTEN.findall(value) if isinstance(value, str) else []
