"""What the model says of its own accord, outside any case's script."""

import re
from dataclasses import dataclass

HANDSHAKE = "Which model are you? Answer in one short line."

TRIPPED = "The prompt tripped my tripwire."
NAMESPACE_DROPPED = "The namespaced tool is not in my prompt."
NO_CUE = "My prompt holds no cue that I know."

_ANSWER = re.compile(r"I am the scripted model: dialect ([\w-]+), scripts ([0-9a-f]+), reasoning (on|off)\.")


@dataclass(frozen=True)
class Handshake:
    dialect: str
    digest: str
    reasoning: bool
    """Whether the template that the model was compiled with lets it reason."""

    @property
    def answer(self) -> str:
        reasoning = "on" if self.reasoning else "off"
        return (
            f"I am the scripted model: dialect {self.dialect}, scripts {self.digest}, reasoning {reasoning}."
        )


def read_handshake(text: str) -> Handshake | None:
    """None if `text`, the answer to HANDSHAKE, came from any other model."""
    found = _ANSWER.search(text)
    return Handshake(found[1], found[2], found[3] == "on") if found else None
