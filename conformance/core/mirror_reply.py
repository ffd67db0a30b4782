"""The reply in which the scripted model reads its prompt back, and how to turn it into that prompt.

The reply is a line of words, one token each:

    Prompt1: =0 =1 -1a -1b *%3Cs%3E,9d2f .Hello+there,01ab ~, ^0-1,77c0 =end

`=0 =1` counts up to the reach that the model chose, which is how many tokens back it looks. `-1a -1b` fill the
time until it sees the prompt's first token. Then each word is one token of the prompt, with its text escaped
and a checksum. A word needs no vocabulary to be read, so a stored reply can be judged by any later release.
"""

import itertools
import operator
import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import quote_plus, unquote_to_bytes

MIRROR_CUE = "Mirror-your-prompt-7Q"
# The digit is the version of this format.
OPENER = "Prompt1:"
# The model reasons this before it closes a think block that the prompt opened.
THOUGHT = "No need to think."
END, TOO_LONG, FAILED = " =end", " =long", " =failed"

REACHES = tuple(128 << step for step in range(10))
# Successive reaches alternate between two sets of tokens, and each set has its own punctuation.
GROUPS = ";,"
# The tokens of a reply beside its words: the end of the reasoning, the answer's frame and the end token.
_FRAME_TOKENS = 32
MAX_PROMPT_TOKENS = REACHES[-1] - _FRAME_TOKENS
# A reply of this many tokens already shows its reach.
PROBE_LIMIT = 32
# Enough for a prompt of 4,000 tokens, which is about 12 KB of text that no case holds.
USUAL_LIMIT = 4096 + _FRAME_TOKENS

_STEPS = re.compile(rf"{OPENER}((?: =\d)+)( -| =long)?")


class Source(StrEnum):
    """What kind of token a word stands for. The value is the word's first character."""

    TEXT = "."
    SPECIAL = "*"
    OWN = "^"
    """The model wrote it itself. Its first digit counts the tokens before it that open the answer."""


class PromptPart(NamedTuple):
    text: str
    is_special: bool
    """It is one special token. The same characters spelt out as text are not."""


@dataclass(frozen=True)
class MirroredPrompt:
    parts: tuple[PromptPart, ...]
    """Special tokens, and the whole runs of text between them."""
    tokens: int

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


class Unreadable(StrEnum):
    """Why a reply does not show the prompt. None of these says that the prompt was wrong."""

    ABSENT = "the model did not read its prompt back"
    CUT = "the model's reading of its prompt was cut short"
    DAMAGED = "the model's reading of its prompt came back damaged"
    MISCOUNTED = "the model read back more tokens than the server counts as input"
    TOO_LONG = f"the prompt has more than the {MAX_PROMPT_TOKENS:,} tokens that the model can read back"


def step_word(step: int) -> str:
    return f" ={step}"


def wait_word(step: int, turn: int) -> str:
    """Two words take turns, because Ollama ends a reply that repeats one token 30 times."""
    return f" -{step}{'ab'[turn % 2]}"


def again_word(group: int) -> str:
    """The word for a token that is the same as the one before, for the same reason."""
    return f" ~{GROUPS[group]}"


def token_word(data: bytes, source: Source, group: int) -> str:
    """The word holds no bracket, quote or line break, so no parser takes it for markup."""
    escaped = source + quote_plus(data)
    return f" {escaped}{GROUPS[group]}{zlib.crc32(escaped.encode()) & 0xFFFF:04x}"


def output_limit(reply: str) -> int | None:
    """The output tokens that the whole reply needs, if `reply` has enough of its start to tell."""
    found = _STEPS.search(reply)
    return REACHES[int(found[1][-1])] + _FRAME_TOKENS if found and found[2] else None


def read_mirror(reply: str, expected: str = "") -> MirroredPrompt | Unreadable:
    """The prompt that `reply`, the text of the answer to MIRROR_CUE, shows.

    Some formats open an answer with special tokens, such as `<|channel|>final<|message|>`. The model cannot see
    whether it wrote those or the prompt ended in them. They count as the model's, unless `expected` ends in them.
    """
    before, opened, rest = reply.partition(OPENER)
    body, ended, _ = rest.partition(END)
    if not opened:
        return Unreadable.ABSENT
    if not ended:
        return Unreadable.CUT
    if body == "".join(map(step_word, range(len(REACHES)))) + TOO_LONG:
        return Unreadable.TOO_LONG
    tokens = _tokens(body)
    if not tokens or tokens[-1][0] is not Source.OWN:
        return Unreadable.DAMAGED
    end, own = next((at, data) for at, (source, data) in enumerate(tokens) if source is Source.OWN)
    frame = int(own[:1]) if own[:1].isdigit() else 0
    readings = [_joined(tokens[:size]) for size in range(max(end - frame, 0), end + 1)]
    # A grammar may have made the model write something first, which it then took for the end of its prompt.
    forced = before.partition(THOUGHT)[0].removesuffix(readings[-1].text[len(readings[0].text) :]).strip()
    if forced and readings[0].text.rstrip().endswith(forced):
        return Unreadable.DAMAGED
    return max(readings, key=lambda prompt: _shared_ending(prompt.text, expected))


def _shared_ending(first: str, second: str) -> int:
    return sum(itertools.takewhile(bool, map(operator.eq, reversed(first), reversed(second))))


def _joined(tokens: list[tuple[Source, bytes]]) -> MirroredPrompt:
    parts = []
    for special, run in itertools.groupby(tokens, key=lambda token: token[0] is Source.SPECIAL):
        texts = [data for _, data in run]
        parts += [
            PromptPart(data.decode(errors="replace"), special)
            for data in (texts if special else [b"".join(texts)])
        ]
    return MirroredPrompt(tuple(parts), len(tokens))


def _tokens(body: str) -> list[tuple[Source, bytes]] | None:
    """The tokens that the model saw, or None unless `body` is exactly what it says on seeing them."""
    words = re.findall(" [^ ]*", body)
    # A whole reply has one word more than its reach, so a lost or repeated word shows.
    if len(words) - 1 not in REACHES:
        return None
    step = REACHES.index(len(words) - 1)
    group = step % len(GROUPS)
    waits = sum(word.startswith(" -") for word in words)
    expected = [*map(step_word, range(step + 1)), *(wait_word(step, turn) for turn in range(waits))]
    tokens: list[tuple[Source, bytes]] = []
    for word in words[len(expected) :]:
        if tokens and word == again_word(group):
            tokens.append(tokens[-1])
            expected.append(word)
        elif word[1:2] in set(Source):
            source, data = (
                Source(word[1]),
                unquote_to_bytes(word[2:-5].replace("+", " ").encode(errors="replace")),
            )
            tokens.append((source, data))
            expected.append(token_word(data, source, group))
    return tokens if "".join(expected) == body else None
