"""What the model says of its own accord, outside any case's script."""

import re
from dataclasses import dataclass

HANDSHAKE = "Which model are you? Answer in one short line."

TRIPPED = "The prompt tripped my tripwire."
NAMESPACE_DROPPED = "The namespaced tool is not in my prompt."
NO_CUE = "My prompt holds no cue that I know."

_ANSWER = re.compile(
    r"I am the scripted model: dialect ([\w-]+), scripts ([0-9a-f]+), reasoning (on|off)\.(?: Format ([\w=-]+)\.)?"
)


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
    """None if `text`, the answer to HANDSHAKE, came from any other model."""
    found = _ANSWER.search(text)
    return Handshake(found[1], found[2], found[3] == "on", found[4] or "") if found else None
