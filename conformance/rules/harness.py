"""What only the harness can see: the server's process, the snapshots, and a real client's task."""

from collections.abc import Iterator

from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import HarnessObservations
from conformance.core.clients.claims import Claim
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.terms import Level


@rule("server.alive", Level.MUST, measured_as="http.complete", source="ggml-org/llama.cpp#16415")
def server_survives(observed: HarnessObservations) -> Iterator[Problem]:
    """No request kills the server or leaves it hanging. A case is blamed only if that happens while it runs alone."""
    if observed.crash is not None:
        message = observed.crash if observed.hung else f"the server died: {observed.crash}"
        yield Problem(message, cause="hang" if observed.hung else "")


@rule("snapshot.match", Level.MUST, source="the committed snapshots, or those of --snapshots")
def transcript_matches_its_snapshot(observed: HarnessObservations) -> Iterator[Problem]:
    """Every backend of the reference gives the same transcript. Other servers are held only to their own."""
    if observed.snapshot_diff is not None:
        yield Problem(f"the transcript differs from its snapshot:\n{observed.snapshot_diff}")


@rule(
    "client.task",
    Level.MUST,
    source="the real client, run by --client",
)
def real_client_gets_its_task_done(observed: HarnessObservations) -> Iterator[Problem]:
    """A real client finishes its task, and its tools really ran."""
    if observed.task_fault is not None:
        # The judge narrows this to the client that sent the case's requests.
        yield Problem(observed.task_fault, seen=Claim(breaks=frozenset(PROFILES)))
