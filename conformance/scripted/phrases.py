"""The sentences that the model says outside any case's script."""

import re
from dataclasses import dataclass

HANDSHAKE = "Which model are you? Answer in one short line."

NAMESPACE_DROPPED = "The namespaced tool is not in my prompt."
NO_CUE = "My prompt holds no cue that I know."

_LONGEST_QUOTE = 80
# A server's parser could take other characters for markup.
_NOT_PLAIN = re.compile(r"[^\w .,:;!?'/=@-]+")
_ANSWER = re.compile(
    r"I am the scripted model: dialect ([\w-]+), scripts ([0-9a-f]+), reasoning (on|off)\.(?: Format ([\w=-]+)\.)?"
)


def tripped(phrase: str, found: bool) -> str:
    """The model says this when its prompt lacks `phrase`, or holds it though it must not be `found`."""
    plain = _NOT_PLAIN.sub("…", phrase)
    quote = plain if len(plain) <= _LONGEST_QUOTE else f"{plain[:_LONGEST_QUOTE]}…"
    return f"My prompt {'holds' if found else 'lacks'} the phrase '{quote}'."


@dataclass(frozen=True)
class Handshake:
    dialect: str
    digest: str
    reasoning: bool
    """Whether the template that the model was compiled with lets it reason."""
    format: str = ""
    """A packed `ServedFormat`, unless the dialect and its template are built in."""

    @property
    def answer(self) -> str:
        reasoning = "on" if self.reasoning else "off"
        about = (
            f"I am the scripted model: dialect {self.dialect}, scripts {self.digest}, reasoning {reasoning}."
        )
        return f"{about} Format {self.format}." if self.format else about


def read_handshake(text: str) -> Handshake | None:
    """Reads `text`, the answer to HANDSHAKE. Returns None if it came from any other model."""
    found = _ANSWER.search(text)
    return Handshake(found[1], found[2], found[3] == "on", found[4] or "") if found else None
