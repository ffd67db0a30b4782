"""Has syrupy compare, write and count the snapshots."""

from pathlib import Path
from typing import Any

from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension

from conformance.engine.snapshots import compare_or_update, snapshot_file


def check_with_syrupy(snapshot: Any, folder: Path, case_id: str, got: str) -> str | None:
    path = snapshot_file(folder, case_id)

    # syrupy takes a file's place only from class methods.
    class Transcript(SingleFileSnapshotExtension):  # type: ignore[misc, unused-ignore]
        file_extension = "txt"

        @classmethod
        def dirname(cls, **_: Any) -> str:
            return str(path.parent)

        @classmethod
        def get_snapshot_name(cls, **_: Any) -> str:
            return path.stem

        def discover_snapshots(self, **_: Any) -> SnapshotCollections:
            # No snapshot counts as unused, since each dialect leaves out some cases that another runs.
            return SnapshotCollections()

    if snapshot.use_extension(Transcript) == got.encode():
        return None
    return compare_or_update(folder, case_id, got, update=False)
