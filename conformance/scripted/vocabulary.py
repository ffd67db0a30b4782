"""The model's tokens, spelt as a byte-level BPE tokeniser wants them."""

from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto

from conformance.catalog.padding import FILLER_WORDS, sentences
from conformance.core import images
from conformance.core.records.tools import Tool
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.template import Template
from conformance.scripted.merges import Pair, learn_merges
from conformance.scripted.passages import choose_passages, schema_texts

SMALL_MERGES = 200
# Templates end a prompt in a special token, perhaps with one of these after it.
BLANKS = ("\n", "\n\n")
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
# GPT-2 shows every other byte as a letter from U+0100 on.
_SHOWN_AS = {byte: 256 + n for n, byte in enumerate(sorted(set(range(256)) - set(_PRINTABLE)))}
_BYTE_OF = {shown: byte for byte, shown in _SHOWN_AS.items()}


class Kind(Enum):
    ORDINARY = auto()
    """The tokeniser reaches it by merges, the projector gives it, or only the model says it."""
    CONTROL = auto()
    PHRASE = auto()
    """The tokeniser finds it in a prompt as it stands, before any merging."""
    PASSAGE = auto()
    """A phrase that only saves tokens, and gives way to the others."""


def spell(data: bytes) -> str:
    return data.decode("latin-1").translate(_SHOWN_AS)


class Vocabulary:
    def __init__(self, merges: Iterable[Pair], special: Iterable[str]) -> None:
        self.kinds: dict[str, Kind] = {}
        self.ids: dict[str, int] = {}
        self.merges = [(spell(left), spell(right)) for left, right in merges]
        self._special = {token.encode(): token for token in special}
        single_bytes = (spell(bytes([byte])) for byte in range(256))
        # The images' tokens have the same ids in every model, so a projector that fits a model's width is right for it.
        for token in (*single_bytes, *images.TOKENS.values(), *map("".join, self.merges)):
            self.add(token, Kind.ORDINARY)

    def __len__(self) -> int:
        return len(self.ids)

    def add(self, token: str, kind: Kind) -> int:
        if kind is not Kind.ORDINARY or token not in self.kinds:
            self.kinds[token] = kind
        return self.ids.setdefault(token, len(self.ids))

    def said(self, data: bytes) -> int:
        """The token with which the model says `data`; it is added if need be."""
        return self.add(self._special.get(data) or spell(data), Kind.ORDINARY)

    def readable(self) -> Iterator[tuple[str, bytes]]:
        """The tokens that a prompt can hold, with their bytes."""
        reached = {*map("".join, self.merges), *images.TOKENS.values()}
        for token, kind in self.kinds.items():
            if kind is not Kind.ORDINARY:
                yield token, token.encode()
            elif len(token) == 1 or token in reached:
                yield token, token.translate(_BYTE_OF).encode("latin-1")


def prompt_vocabulary(
    texts: Collection[str],
    tools: Iterable[Tool],
    phrases: Collection[str],
    dialect: Dialect,
    template: Template,
    small: bool,
) -> Vocabulary:
    """The tokens that prompts are read with. Each of `phrases` is one."""
    runs = set(dialect.split(template.sample)) - set(dialect.special)
    # A line of the template's own wording also fits a prompt with other tools than the sample's.
    verbatim = {*schema_texts(tools), *runs, *(line for run in runs for line in run.split("\n"))}
    padding = [each for each in sentences() if not small or any(each in text for text in texts)]
    whole_words = ["\n\n", *(f" {word}" for word in FILLER_WORDS)]
    # The model has to know a block's opener as the same tokens in a prompt and in its own script.
    openers = [run for block in template.other_blocks for run in dialect.split(block.opener) if run.strip()]
    vocabulary = Vocabulary(
        learn_merges([*padding, *texts, *verbatim], whole_words, common=not small)[
            : SMALL_MERGES if small else None
        ],
        [*dialect.special, *openers],
    )
    # With the prompt's last words as one token, no script's first token can be taken for them.
    found = {token for token in (*dialect.special, *openers, template.last_token) if token.strip()}.union(
        phrases
    )
    # Some tokenisers try these in the order of their ids, and others the longest first.
    for phrase in sorted(found, key=lambda phrase: (-len(phrase), phrase)):
        vocabulary.add(phrase, Kind.CONTROL if phrase in dialect.control else Kind.PHRASE)
    for token, is_hidden in dialect.other_tokens.items():
        vocabulary.add(token, Kind.CONTROL if is_hidden else Kind.PHRASE)
    # A tripwire's phrase may end in a closer, which no text of the case holds.
    stems = {run for phrase in phrases for run in dialect.split(phrase) if len(run.strip()) > 3}
    for passage in choose_passages(texts, verbatim, found | stems, padding):
        if passage not in found:
            vocabulary.add(passage, Kind.PASSAGE)
    return vocabulary
