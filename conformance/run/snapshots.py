"""Readable transcripts of a case's exchanges, kept by syrupy."""

import difflib
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from conformance.apis.answer import Answer
from conformance.apis.responses import event_type
from conformance.apis.turn import Payload
from conformance.apis.values import as_dict, as_dicts, show
from conformance.files import read_text
from conformance.judge.trial import Played, Trial
from conformance.paths import CASES
from conformance.results.store import file_stem
from conformance.terms import Api
from conformance.wire.exchange import Ending

REFERENCE_SNAPSHOTS = CASES / "snapshots"
MAX_DIFF_LINES = 60
_WIDTH = 400


def transcript(trial: Trial) -> str:
    """Ids, times and counts are left out and runs of deltas merged, so it is the same in every dialect."""
    return "\n".join("".join(f"{line}\n" for line in _lines(step)) for step in trial.steps)


def _lines(step: Played) -> Iterator[str]:
    exchange, expected, answer = step.exchange, step.expected, Answer(step.exchange)
    yield f"POST {answer.api.path}{' (stream)' * answer.demands.stream}"
    if exchange.ending is Ending.HUNG_UP:
        yield "hung up"
        return
    yield f"HTTP {exchange.status}" + ("" if exchange.ending is Ending.COMPLETE else f", {exchange.ending}")
    turn = answer.turn
    if turn.failure or not answer.ok:
        yield f"error {'after' if answer.ok else 'before'} the headers"
    if not answer.ok:
        return
    # How far these get, and by which events, depends on the dialect's own tokens.
    if expected.answer != "cut" and expected.agreed and not expected.contrary:
        if answer.streamed:
            kinds = (kind for payload in answer.payloads for kind in _kinds(answer.api, payload))
            yield from (f"  {kind}" for kind, _ in itertools.groupby(kinds))
            yield from ["  [DONE]"] * bool(answer.framing.done)
        yield from (
            f"{name}: {show(said, _WIDTH)}" for name in ("reasoning", "text") if (said := getattr(turn, name))
        )
        for call in turn.calls:
            name = f"{call.namespace}.{call.name}" if call.namespace else call.name
            yield f"call: {show(name)} {show(call.arguments if call.values is None else call.values, _WIDTH)}"
    yield f"finish: {turn.finish}"


def _kinds(api: Api, payload: Payload) -> Iterator[str]:
    data = payload.data
    if api is Api.RESPONSES:
        inner = as_dict(data.get("item") or data.get("part")).get("type")
        yield show(event_type(payload)).strip('"') + (f" {show(inner)}" if inner else "")
        return
    for choice in as_dicts(data.get("choices")):
        delta = as_dict(choice.get("delta"))
        yield from (key for key in ("role", "reasoning_content", "reasoning", "content") if delta.get(key))
        yield from (f"tool_calls[{show(call.get('index'))}]" for call in as_dicts(delta.get("tool_calls")))
        if choice.get("finish_reason"):
            yield f"finish_reason {show(choice['finish_reason'])}"
    yield from (key for key in ("usage", "error") if data.get(key))


def snapshot_file(folder: Path, case_id: str) -> Path:
    return folder / f"{file_stem(case_id)}.txt"


def difference(folder: Path, case_id: str, got: str) -> str | None:
    """None if there is no difference, or no snapshot."""
    path = snapshot_file(folder, case_id)
    if not path.is_file():
        return None
    lines = difflib.unified_diff(
        read_text(path).split("\n"), got.split("\n")[:2000], "snapshot", "this server", lineterm=""
    )
    return "\n".join(itertools.islice(lines, MAX_DIFF_LINES)) or None


def hold_to_snapshot(snapshot: SnapshotAssertion, folder: Path, case_id: str, got: str) -> str | None:
    """The difference, if any. With --snapshot-update, syrupy writes the file."""
    path = snapshot_file(folder, case_id)

    class Transcript(SingleFileSnapshotExtension):
        _write_mode = WriteMode.TEXT
        file_extension = "txt"

        @classmethod
        def dirname(cls, **_: Any) -> str:
            return str(path.parent)

        @classmethod
        def get_snapshot_name(cls, **_: Any) -> str:
            return path.stem

        def discover_snapshots(self, **_: Any) -> SnapshotCollections:
            # No run uses them all: each dialect leaves some cases out.
            return SnapshotCollections()

    if snapshot.use_extension(Transcript) == got:
        return None
    if not path.is_file():
        return "there is no snapshot yet; write it with --snapshot-update"
    return difference(folder, case_id, got)
