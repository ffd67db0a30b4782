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
    def _clients(self) -> dict[str, ClientFile]:
        return {name_of(path): read_client(load_yaml(path)) for path in (CASES / "clients").glob("*.yaml")}

    def __getitem__(self, name: str) -> ClientFile:
        return self._clients[name]

    def __setitem__(self, name: str, client: ClientFile) -> None:
        self._clients[name] = client
        self.revision += 1

    def __delitem__(self, name: str) -> None:
        del self._clients[name]
        self.revision += 1

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._clients, key=lambda name: (self._clients[name].position, name)))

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
    return f"{label} {' and '.join(ordered)}".strip()


class Client(StrEnum):
    """Names for the `breaks` of a user's rule. Any other client is named by a string."""

    CODEX = "codex"
    OPENCODE = "opencode"
    SDK = "openai-sdk"
    CLAUDE_CODE = "claude-code"
    ANTHROPIC_SDK = "anthropic-sdk"
