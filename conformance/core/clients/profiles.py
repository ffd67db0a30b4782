"""The register of clients. Each is a file: a shipped one in cases/clients, or a user's own."""

import functools
import re
from collections.abc import Iterable, Iterator, MutableMapping
from enum import StrEnum

from conformance.core.clients.files import name_of, read_client
from conformance.core.paths import CASES
from conformance.core.records.client import ClientFile
from conformance.core.yamlfile import load_yaml


class _Register(MutableMapping[str, ClientFile]):
    """The shipped files are read on first use, since many commands need none of them."""

    revision = 0
    """It rises with each change, for caches of what the files say."""

    @functools.cached_property
    def shipped(self) -> dict[str, ClientFile]:
        clients = [read_client(load_yaml(path)) for path in (CASES / "clients").glob("*.yaml")]
        return {
            name_of(each.path): each for each in sorted(clients, key=lambda each: (each.position, each.name))
        }

    @functools.cached_property
    def _clients(self) -> dict[str, ClientFile]:
        return dict(self.shipped)

    def is_shipped(self, name: str) -> bool:
        return self._clients[name] is self.shipped.get(name)

    def own(self) -> list[ClientFile]:
        return [client for name, client in self.items() if not self.is_shipped(name)] if self.revision else []

    def forget(self, name: str) -> None:
        """A shipped client that a user's file replaced comes back."""
        if name in self.shipped:
            self[name] = self.shipped[name]
        else:
            self.pop(name, None)

    def __getitem__(self, name: str) -> ClientFile:
        return self._clients[name]

    def __setitem__(self, name: str, client: ClientFile) -> None:
        self._clients[name] = client
        self.revision += 1

    def __delitem__(self, name: str) -> None:
        del self._clients[name]
        self.revision += 1

    def __iter__(self) -> Iterator[str]:
        return iter(self._clients)

    def __len__(self) -> int:
        return len(self._clients)


PROFILES = _Register()


def with_verdicts() -> dict[str, ClientFile]:
    return {name: client for name, client in PROFILES.items() if client.needs}


def profile_of(name: str) -> ClientFile:
    """A client whose file is not at hand is shown by its stored name."""
    return PROFILES.get(name) or ClientFile.model_construct(title=name, label=name, versions=[], apis=[])


def labels(clients: Iterable[str]) -> str:
    """Each of `clients` is a name or NAME@VERSION. A client's versions are given together, newest first."""
    versions: dict[str, set[str]] = {}
    for name, _, version in (str(each).partition("@") for each in clients):
        versions.setdefault(name, set()).update(filter(None, [version]))
    return ", ".join(with_versions(profile_of(name).label, each) for name, each in versions.items())


def with_versions(label: str, versions: Iterable[str]) -> str:
    ordered = sorted(versions, key=lambda each: [*map(int, re.findall(r"\d{1,9}", each))], reverse=True)
    # A label such as "opencode 2" already has the start of its versions.
    stem, _, major = label.rpartition(" ")
    if stem and ordered and all(each.startswith(f"{major}.") for each in ordered):
        label = stem
    return f"{label} {' and '.join(ordered)}".strip()


class Client(StrEnum):
    """Names for the `breaks` of a user's rule. Any other client is named by a string."""

    CODEX = "codex"
    OPENCODE = "opencode"
    SDK = "openai-sdk"
    CLAUDE_CODE = "claude-code"
    ANTHROPIC_SDK = "anthropic-sdk"
