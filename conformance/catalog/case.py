"""A case after expansion: one API, streamed or not, with its parameters and tools filled in."""

from dataclasses import dataclass
from pathlib import Path

from conformance.catalog.spec import CaseSpec, Settings
from conformance.catalog.tools import ClientShape, Tool
from conformance.terms import Api, Client


@dataclass(frozen=True)
class Case:
    name: str
    labels: tuple[str, ...]
    api: Api
    stream: bool
    path: Path
    spec: CaseSpec
    shape: ClientShape | None
    tools: tuple[tuple[Tool, ...], ...]
    """For each turn, all that it offers: the client's, the case's and the MCP servers'."""

    @property
    def variant(self) -> str:
        return "-".join((self.api, "stream" if self.stream else "plain", *self.labels))

    @property
    def id(self) -> str:
        return f"{self.name}[{self.variant}]"

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def alone(self) -> bool:
        hangs_up = any(turn.hang_up_after for turn in self.spec.turns)
        return self.spec.alone or self.spec.delivery != "in-turn" or hangs_up

    @property
    def needed_by(self) -> list[Client]:
        clients = {*self.spec.needed_by, *([self.shape.client] if self.shape else [])}
        # The agents always stream.
        return sorted(c for c in clients if c.speaks(self.api) and (self.stream or c is Client.SDK))

    def settings(self, turn: int) -> Settings:
        own = self.spec.turns[turn].request
        return self.spec.request.model_copy(
            update={name: getattr(own, name) for name in own.model_fields_set}
        )
