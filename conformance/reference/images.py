"""Carry an image from the request to the model.

On the way through the history and the template, an image is a run of text in its message. So it keeps its place among
the words, and no step in between needs to know of images.
"""

import binascii
import re
import secrets
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .errors import RequestError

MAX_IMAGES = 100
# It is random so that no request can hold it. No template escapes it, or the base64 between two of them.
_MARK = secrets.token_hex(12)
_DATA_URL = re.compile(r"data:image/[\w.+-]+;base64,")

See = Callable[[bytes], list[int]]
"""Gives the tokens for an image's file."""


class ImageToken(int):
    """Stands for one embedding of an image. Its value comes from the file, so the cache tells two images apart."""

    embedding: NDArray[np.float32]


def as_text(url: str) -> str:
    """Raises ValueError unless `url` holds the image itself."""
    start = _DATA_URL.match(url)
    if not start:
        raise ValueError("must be an image in base64: this server fetches nothing")
    try:
        data = binascii.a2b_base64(url[start.end() :], strict_mode=True)
    except ValueError:
        raise ValueError("is not valid base64") from None
    return f"{_MARK}{binascii.b2a_base64(data, newline=False).decode()}{_MARK}"


def without_images(prompt: str) -> str:
    return "".join(prompt.split(_MARK)[::2])


def read(prompt: str, tokenise: Callable[[str], list[int]], see: See | None) -> list[int]:
    runs = prompt.split(_MARK)
    if len(runs) > 2 * MAX_IMAGES + 1:
        raise RequestError(f"A request may hold {MAX_IMAGES} images.")
    tokens = tokenise(runs[0])
    for image, text in zip(runs[1::2], runs[2::2], strict=True):
        if see is None:
            raise RequestError("This model takes no image: the server has no --mmproj.", code="invalid_image")
        tokens += [*see(binascii.a2b_base64(image)), *tokenise(text)]
    return tokens
