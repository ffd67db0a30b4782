"""What only the harness can see: the server's process, the snapshots, and a real client's task."""

from collections.abc import Iterator

from conformance.rules.base import ALL_CLIENTS, Problem, rule
from conformance.rules.subjects import Aftermath
from conformance.terms import Client, Level


@rule("server.alive", Level.MUST, breaks=ALL_CLIENTS, source="ggml-org/llama.cpp#16415")
def server_survives(aftermath: Aftermath) -> Iterator[Problem]:
    """No request kills the server. A case is blamed only if the server dies while it runs alone."""
    if aftermath.death is not None:
        yield Problem(f"the server died: {aftermath.death}")


@rule("snapshot.match", Level.MUST, source="the committed snapshots, or those of --snapshots")
def transcript_matches_its_snapshot(aftermath: Aftermath) -> Iterator[Problem]:
    """Every backend of the reference gives the same transcript. Other servers are held only to their own."""
    if aftermath.snapshot_diff is not None:
        yield Problem(f"the transcript differs from its snapshot:\n{aftermath.snapshot_diff}")


@rule(
    "client.task",
    Level.MUST,
    breaks={Client.CODEX, Client.OPENCODE},
    source="the real client, run by --client",
)
def real_client_gets_its_task_done(aftermath: Aftermath) -> Iterator[Problem]:
    """A real client finishes its task, and its tools really ran."""
    if aftermath.task_fault is not None:
        yield Problem(aftermath.task_fault)
