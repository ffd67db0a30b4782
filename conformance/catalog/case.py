"""A case after expansion: one API, streamed or not, with its parameters and tools filled in."""

from dataclasses import dataclass
from pathlib import Path

from conformance.core.clients.needs import clients_needing
from conformance.core.clients.profiles import profile_of
from conformance.core.ids import family_of
from conformance.core.records.case import CaseSpec, Settings
from conformance.core.records.tools import ClientShape, Tool


@dataclass(frozen=True)
class Case:
    name: str
    labels: tuple[str, ...]
    api: str
    stream: bool
    path: Path
    spec: CaseSpec
    shape: ClientShape | None
    tools: tuple[tuple[Tool, ...], ...]
    """The tools that each turn offers: the client's, the case's and the MCP servers'."""
    copy_of: str = ""
    """The case that `--stored` made it from. A copy has no file, script or snapshot of its own."""

    @property
    def variant(self) -> str:
        return "-".join((self.api, "stream" if self.stream else "plain", *self.labels))

    @property
    def id(self) -> str:
        return f"{self.name}[{self.variant}]"

    @property
    def family(self) -> str:
        return family_of(self.name)

    @property
    def alone(self) -> bool:
        hangs_up = any(turn.hang_up_after for turn in self.spec.turns)
        is_about_timing = self.spec.delivery in ("overlap", "one-connection")
        return self.spec.alone or is_about_timing or hangs_up or self.needs_upstream

    @property
    def names_replies(self) -> bool:
        """Later requests name the server's earlier replies by their ids, in place of holding them."""
        return self.spec.delivery in ("stored", "item-references")

    @property
    def needs_upstream(self) -> bool:
        return any(turn.upstream for turn in self.spec.turns)

    @property
    def needs_mirror(self) -> bool:
        return any(turn.mirror for turn in self.spec.turns)

    @property
    def needed_by(self) -> list[str]:
        clients = {
            *self.spec.needed_by,
            *clients_needing(self.id),
            *([self.shape.client] if self.shape and not self.names_replies else []),
        }
        return sorted(name for name in clients if profile_of(name).can_send(self.api, self.stream))

    @property
    def agreed(self) -> bool:
        return all(turn.expect.agreed for turn in self.spec.turns)

    @property
    def has_malformed_output(self) -> bool:
        """The model breaks its own format on purpose."""
        return any(turn.needs_script and not turn.expect.agreed for turn in self.spec.turns)

    def settings(self, turn: int) -> Settings:
        own = self.spec.turns[turn].request
        return self.spec.request.model_copy(
            update={name: getattr(own, name) for name in own.model_fields_set}
        )
