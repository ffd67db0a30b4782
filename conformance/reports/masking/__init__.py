"""Masks captured traffic, so that it can go into a bug report, a summary or the site.

Everything is masked but what this list allows:

- a key or a whole string that is one of the APIs' own words, or a keyword of JSON Schema;
- a short or round number under such a key, outside the user's own data;
- in an error, the words that servers write their errors in;
- the length of a text, its white space, its control characters and its punctuation.

A name or an id gets the same stand-in wherever it occurs, so that the masked request still holds together.
"""

import functools
import json
import re
import string
from collections.abc import Callable
from pathlib import Path
from typing import Any

from conformance.core.jsonvalues import Location, NotJson, compact, parse_json

API_WORDS = Path(__file__).with_name("api_words.txt")
MODEL = "MODEL"
MAX_NAME = 128

# Below these, even a short number is the user's own. So it is in an object under `input`, which is a call's.
_USER_DATA = ("arguments", "metadata", "default", "const", "enum", "examples", "seed")
_ERROR_FIELDS = ("error", "message", "msg", "detail")
_PIECE = re.compile(
    r"(?P<escape>\\u[0-9a-fA-F]{4})|(?P<kept>\\[nrt\\]|\b(?:true|false|null)\b)|(?P<word>[A-Za-z0-9]+)"
    r"|(?P<other>[^\x00-\x7f\xa0\u200b-\u2027\ufeff\ufffd])"
)
_NAME_PREFIX = re.compile(
    r"(call|toolu|msg|fc|rs|resp)_|mcp__|chatcmpl-|https?://|#/(\$defs|definitions|properties)/"
)
_REGEX_CLASS = re.compile(
    r"(\\[dDwWsSbBAZz]|\\[pP]\{[A-Z][a-z]?\}|\b(?:a-z|A-Z|0-9|a-f|A-F)+|\{\d{1,4}(?:,\d{0,4})?\})"
)
_DATA_URL = re.compile(r"data:image/(png|jpeg|gif|webp);base64,")
# A stand-in has as many bytes in UTF-8 as the original, since some faults depend on that.
_STAND_INS = {2: "é", 3: "文", 4: "🙂"}


@functools.cache
def _public_words() -> frozenset[str]:
    lines = [line for path in API_WORDS.parent.glob("*.txt") for line in path.read_text("utf-8").splitlines()]
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def masked_text(text: str, word_for: Callable[[str], str] | None = None) -> str:
    """Each letter becomes an x and each digit a 1, unless `word_for` says what becomes of a word."""

    def stand_in(piece: re.Match[str]) -> str:
        if piece["word"]:
            return (word_for or _crossed_out)(piece[0])
        if piece["other"]:
            return _STAND_INS[len(piece[0].encode(errors="surrogatepass"))]
        return piece["kept"] or "\\u00e9"

    return _PIECE.sub(stand_in, text)


def _crossed_out(word: str) -> str:
    return ("1" if word.isdigit() else "x") * len(word)


def masked_error(text: str, is_servers_own: Callable[[str], bool] = lambda _: False) -> str:
    """A server's error can repeat the prompt, or the model's output. A path in it can name its owner."""

    def word_for(word: str) -> str:
        stays = word.lower() in _public_words() or (word.isdigit() and len(word) < 3) or is_servers_own(word)
        return word if stays else _crossed_out(word)

    def masked(token: re.Match[str]) -> str:
        is_a_path = token[0].count("/") + token[0].count("\\") > 1
        return masked_text(token[0], None if is_a_path else word_for)

    return re.sub(r"[^ \t\r\n]+", masked, text)


class Masker:
    """One masker gives a name the same stand-in in a request, in its answer, and in what is said about them."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._taken: dict[int, int] = {}

    def request(self, body: dict[str, Any]) -> dict[str, Any]:
        masked: dict[str, Any] = self.value(body)
        return masked | ({"model": MODEL} if isinstance(body.get("model"), str) else {})

    def value_at(self, location: Location, value: Any) -> Any:
        """Masks one part of a request, since what may stay depends on where it stands."""
        for step in reversed(location):
            value = [value] if isinstance(step, int) else {step: value}
        masked: Any = self.request(value)
        for step in location:
            masked = masked[0 if isinstance(step, int) else self.name(step)]
        return masked

    def value(self, value: Any, key: str = "", is_users: bool = False) -> Any:
        """`key` is the field that the value stands in."""
        is_users = is_users or key in _USER_DATA or (bool(key) and key not in _public_words())
        if isinstance(value, dict):
            return self._object(value, key, is_users)
        if isinstance(value, list):
            return [self.value(each, key, is_users) for each in value]
        if isinstance(value, str):
            return self._string(value, key, is_users)
        if value is None or isinstance(value, bool):
            return value
        return value if _is_ordinary(value) and not is_users else _masked_number(value)

    def _object(self, fields: dict[str, Any], key: str, is_users: bool) -> dict[str, Any]:
        if key in ("properties", "$defs", "definitions") and not is_users:
            return {self.name(name): self.value(inner) for name, inner in fields.items()}
        return {
            self.name(name): self.value(
                inner, name, is_users or (name == "input" and isinstance(inner, dict))
            )
            for name, inner in fields.items()
        }

    def _string(self, text: str, key: str, is_users: bool) -> str:
        if key in _ERROR_FIELDS and not is_users:
            return masked_error(text)
        if key == "pattern" and not is_users:
            parts = _REGEX_CLASS.split(text)
            return "".join(part if index % 2 else masked_text(part) for index, part in enumerate(parts))
        if image := _DATA_URL.match(text):
            return image[0] + "x" * (len(text) - image.end())
        if text.startswith(("{", "[")):
            try:
                inner = self.value(parse_json(text), is_users=True)
            except NotJson:
                return masked_text(text)
            return json.dumps(inner) if text.isascii() and '": ' in text else compact(inner)
        return self.name(text) if len(text) <= MAX_NAME and len(text.split()) == 1 else masked_text(text)

    def name(self, name: str) -> str:
        if name in _public_words():
            return name
        if prefix := _NAME_PREFIX.match(name):
            rest = name[prefix.end() :]
            return prefix[0] + (rest if rest in _public_words() else self._renamed(rest))
        return self._renamed(name)

    def _renamed(self, name: str) -> str:
        """Two names can differ only in what `masked_text` makes the same, so each gets a number of its own."""
        if name not in self._stand_ins:
            number = self._taken[len(name)] = self._taken.get(len(name), -1) + 1
            masked, letters = masked_text(name), ""
            while number:
                number, digit = divmod(number, 25)
                letters += string.ascii_lowercase.replace("x", "")[digit]
            for letter in letters:
                masked = masked.replace("x", letter, 1) if "x" in masked else masked + letter
            self._stand_ins[name] = masked
        return self._stand_ins[name]

    def body(self, data: bytes) -> bytes:
        """Masks a request or an answer as it crossed the wire: JSON, server-sent events, or anything else."""
        text = data.decode(errors="replace")
        try:
            return compact(self.value(parse_json(text))).encode()
        except NotJson:
            return re.sub(r"[^\r\n]+", lambda line: self._line(line[0]), text).encode()

    def _line(self, line: str) -> str:
        field = re.match(r"(data|event|id|retry|error): ?", line)
        if not field:
            return masked_text(line) if line.lstrip().startswith(("{", "[", '"')) else masked_error(line)
        rest = line[field.end() :]
        try:
            return field[0] + compact(self.value(parse_json(rest)))
        except NotJson:
            return field[0] + (rest if rest == "[DONE]" or rest in _public_words() else masked_text(rest))


def _is_ordinary(number: float) -> bool:
    """Says whether it looks like a setting, a count or a type's bound, and not like an id or an amount."""
    digits = re.sub(r"e.*|\D", "", repr(number)).strip("0")
    is_a_bound = isinstance(number, int) and any((abs(number) + step).bit_count() == 1 for step in (0, 1))
    return is_a_bound or len(digits) <= (5 if isinstance(number, int) else 3)


def _masked_number(number: float) -> Any:
    mantissa, mark, exponent = repr(number).replace("inf", "1e+99").partition("e")
    return json.loads(re.sub(r"\d", "1", mantissa) + mark + exponent)
