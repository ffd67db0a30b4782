"""Readable transcripts of a case's exchanges."""

import difflib
import itertools
from collections.abc import Iterator
from pathlib import Path

from conformance.apis.common.response import DecodedResponse
from conformance.core.files import read_text, write_atomically
from conformance.core.ids import file_stem
from conformance.core.jsonvalues import show
from conformance.core.paths import CASES
from conformance.core.records.exchange import Ending
from conformance.core.records.expectation import Expectation
from conformance.rules.judge.reasons import DecodedSteps

REFERENCE_SNAPSHOTS = CASES / "snapshots"
MAX_DIFF_LINES = 60
_WIDTH = 400
NO_SNAPSHOT = "there is no snapshot yet; write it with --snapshot-update"


def transcript(steps: DecodedSteps) -> str:
    """Ids, times and counts are left out and runs of deltas merged, so it is the same in every dialect."""
    # How forms are packed depends on what the server refuses, so only those that it did not serve are shown.
    shown = [(got, wanted) for got, wanted in steps if not (got.served and _is_a_pack(wanted))]
    texts = ["".join(f"{line}\n" for line in _lines(*step)) for step in shown]
    return "\n".join(
        [*texts, "all forms that are not named were served\n"] if len(shown) < len(steps) else texts
    )


def _is_a_pack(expected: Expectation) -> bool:
    return bool(expected.schema_forms or (expected.form_level and not expected.form))


def _lines(response: DecodedResponse, expected: Expectation) -> Iterator[str]:
    exchange, api = response.exchange, response.decoded_by
    if exchange.request.side:
        yield f"{exchange.request.side}: HTTP {exchange.status}"
        return
    if expected.form:
        yield f"with {expected.form}"
    yield from (f"with {form.name}" for form in expected.schema_forms)
    yield f"POST {api.path} (stream)" if response.constraints.stream else f"POST {api.path}"
    if exchange.ending is Ending.HUNG_UP:
        yield "hung up"
        return
    yield f"HTTP {exchange.status}" + ("" if exchange.ending is Ending.COMPLETE else f", {exchange.ending}")
    turn = response.turn
    if turn.failure or not response.ok:
        yield f"error {'after' if response.ok else 'before'} the headers"
    if not response.ok:
        return
    # How far a truncated or malformed answer gets, and by which events, depends on the dialect's own tokens.
    if (
        expected.answer != "cut"
        and expected.agreed
        and not (expected.violates_request or expected.draws or expected.prompt)
    ):
        if response.streamed:
            kinds = (kind for payload in response.payloads for kind in api.event_labels(payload))
            yield from (f"  {kind}" for kind, _ in itertools.groupby(kinds))
            if response.framing.done:
                yield f"  {api.end_marker}"
        yield from (
            f"{name}: {show(said, _WIDTH)}" for name in ("reasoning", "text") if (said := getattr(turn, name))
        )
        for call in turn.calls:
            name = f"{call.namespace}.{call.name}" if call.namespace else call.name
            yield f"call: {show(name)} {show(call.arguments if call.values is None else call.values, _WIDTH)}"
    yield f"finish: {turn.finish}"


def snapshot_file(folder: Path, case_id: str) -> Path:
    return folder / f"{file_stem(case_id)}.txt"


def difference(folder: Path, case_id: str, got: str) -> str | None:
    """Gives None if there is no difference, or no snapshot."""
    path = snapshot_file(folder, case_id)
    if not path.is_file():
        return None
    lines = difflib.unified_diff(
        read_text(path).split("\n"), got.split("\n")[:2000], "snapshot", "this server", lineterm=""
    )
    return "\n".join(itertools.islice(lines, MAX_DIFF_LINES)) or None


def compare_or_update(folder: Path, case_id: str, got: str, update: bool) -> str | None:
    """Gives the difference from the snapshot, if there is one."""
    path = snapshot_file(folder, case_id)
    if path.is_file() and read_text(path) == got:
        return None
    if update:
        write_atomically(path, got)
        return None
    return difference(folder, case_id, got) if path.is_file() else NO_SNAPSHOT
