"""The plain images that a case can send, and the tokens that the scripted model sees in their place.

Each is 64 by 64 pixels of one colour, as a PNG and as a JPEG.
"""

import base64
import functools
import itertools
import re
from dataclasses import dataclass
from pathlib import Path

COLOURS = {
    "red": (1, 0, 0),
    "green": (0, 1, 0),
    "blue": (0, 0, 1),
    "yellow": (1, 1, 0),
    "black": (0, 0, 0),
    "white": (1, 1, 1),
}
# The scripted model sees this where an image has none of those colours.
OTHER = "other"
TOKENS = {colour: f"<image:{colour}>" for colour in (*COLOURS, OTHER)}
TOKENS_AN_IMAGE = 4
# A case writes an image into a text in this way.
WRITTEN = re.compile(r"<image:([\w-]+\.\w+)>")
_MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg"}


@dataclass(frozen=True)
class Image:
    name: str
    colour: str
    media_type: str
    base64: str

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"


@functools.cache
def images() -> dict[str, Image]:
    """The key is the file's name, such as `red.png`."""
    found = {}
    for colour, (suffix, media_type) in itertools.product(COLOURS, _MEDIA_TYPES.items()):
        path = Path(__file__).with_name(f"{colour}.{suffix}")
        found[path.name] = Image(path.name, colour, media_type, base64.b64encode(path.read_bytes()).decode())
    return found


def image_in(text: str) -> Image | None:
    """Gives the image whose `data:` URL or bare base64 is `text`."""
    return next((each for each in images().values() if text in (each.url, each.base64)), None)
