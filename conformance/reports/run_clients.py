"""What a run stores of its clients, so that its verdicts can be given where a user's own file is not at hand."""

from conformance.core.clients.profiles import PROFILES, with_verdicts
from conformance.core.records.client import ClientFile
from conformance.core.records.results import Run, StoredClient

# Runs did not always store their clients. The suite then knew these.
_BEFORE_THEY_WERE_STORED = {
    "codex": ["0.177.3", "0.144.1"],
    "opencode": ["1.19.5"],
    "openai-sdk": ["3.76.1"],
    "claude-code": ["2.1.358"],
}


def to_store() -> dict[str, StoredClient]:
    """A shipped client's needs are left out, since its verdict is always given by today's file."""
    return {
        name: StoredClient(versions=client.versions)
        if PROFILES.is_shipped(name)
        else StoredClient(**dict(client))
        for name, client in with_verdicts().items()
    }


def clients_of(run: Run) -> dict[str, ClientFile]:
    """Every shipped client that gets a verdict, and then the user's own that the run had."""
    stored = (run.clients or {}).items()
    own = {
        name: ClientFile.model_construct(**dict(each)) for name, each in stored if each.title and each.apis
    }
    return shipped_clients() | own


def shipped_clients() -> dict[str, ClientFile]:
    return {name: client for name, client in PROFILES.shipped.items() if client.needs}


def versions_in(run: Run, client: str) -> list[str] | None:
    """None says that the run was made before the suite knew this client."""
    if run.clients is None:
        return _BEFORE_THEY_WERE_STORED.get(client)
    return run.clients[client].versions if client in run.clients else None
