"""Reads and writes a report folder: results.json, and the exchanges of each case."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import pydantic

from conformance.core.errors import InputError
from conformance.core.files import MIB, check_writable, read_text, write_atomically
from conformance.core.ids import file_stem
from conformance.core.records.base import StoredModel
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result, Run
from conformance.core.validation import first_error

RESULTS_FILE = "results.json"
EXCHANGES_FOLDER = "exchanges"
LOG_FILE = "server.log"
MAX_FILE = 512 * MIB

Saved = TypeVar("Saved", bound=StoredModel)


def save_recording(folder: Path, recording: CaseRecording) -> str:
    relative = f"{EXCHANGES_FOLDER}/{file_stem(recording.id)}.json"
    write_atomically(folder / relative, recording.model_dump_json())
    return relative


def save_run(folder: Path, run: Run) -> None:
    write_atomically(folder / RESULTS_FILE, run.model_dump_json(indent=1) + "\n")


def check_report_folder(folder: Path, writes_log: bool) -> None:
    """Refuses a folder in which a report would replace anything but an earlier report."""
    check_writable(folder)
    ours: set[str] = set()
    with contextlib.suppress(InputError):
        ours = {RESULTS_FILE, EXCHANGES_FOLDER, *([LOG_FILE] if load_run(folder).target.runner else [])}
    for name in (RESULTS_FILE, EXCHANGES_FOLDER, *([LOG_FILE] if writes_log else [])):
        if name not in ours and (folder / name).exists():
            raise InputError(f"{folder / name} is not from an earlier run; move it, or choose another folder")


def _remove_earlier_report(folder: Path) -> None:
    """Only the files that its results name."""
    with contextlib.suppress(InputError, OSError, ValueError):
        earlier, exchanges = load_run(folder), (folder / EXCHANGES_FOLDER).resolve()
        for path in ((folder / result.record).resolve() for result in earlier.results if result.record):
            if path.is_relative_to(exchanges):
                path.unlink(missing_ok=True)
        if earlier.target.runner:
            (folder / LOG_FILE).unlink(missing_ok=True)


class RunningResults:
    """results.json while a run lasts. Each result is added in place, and the file is valid after each."""

    _END = b"]}\n"

    def __init__(self, folder: Path, empty: Run, earlier: Sequence[Result] = ()) -> None:
        """Replaces the folder's report, unless it goes on from its `earlier` results."""
        self._path = folder / RESULTS_FILE
        self._separator = b"," if earlier else b""
        if not earlier:
            _remove_earlier_report(folder)
        kept = ",\n".join(result.model_dump_json() for result in earlier)
        head = empty.model_dump_json(exclude={"results"}).removesuffix("}")
        write_atomically(self._path, f'{head},"results":[{kept}'.encode() + self._END)

    def add(self, result: Result) -> None:
        try:
            with self._path.open("r+b", buffering=0) as file:
                file.seek(-len(self._END), os.SEEK_END)
                file.write(self._separator + b"\n" + result.model_dump_json().encode() + self._END)
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        self._separator = b","


def load_run(path: Path) -> Run:
    """From a results file, or from the folder that holds it."""
    path = path / RESULTS_FILE if path.is_dir() else path
    run = parse_saved(Run, read_text(path, MAX_FILE), path)
    judged = {result.id for result in run.results}
    if judged.isdisjoint(run.not_run):
        return run
    # The run was killed, so the lists are still as `RunningResults` first wrote them.
    not_run = [case for case in run.not_run if case not in judged]
    needed = {case: clients for case, clients in run.needed_not_run.items() if case not in judged}
    return run.model_copy(update={"not_run": not_run, "needed_not_run": needed})


def load_recording(path: Path) -> CaseRecording:
    return parse_saved(CaseRecording, read_text(path, MAX_FILE), path)


def parse_saved(kind: type[Saved], text: str, path: Path) -> Saved:
    try:
        return kind.model_validate_json(text)
    except pydantic.ValidationError as invalid:
        if any(error["loc"] == ("format",) for error in invalid.errors()):
            raise InputError(
                f"{path}: written in another format; upgrade llm-conformance to read it"
            ) from None
        location, message = first_error(invalid)
        where = "".join(f"{step}: " for step in location)
        what = "a results file" if issubclass(kind, Run) else "saved exchanges"
        raise InputError(f"{path}: not {what}: {where}{message}") from None


def reports_under(folder: Path) -> list[Path]:
    """The results of a run in several dialects."""
    return [] if (folder / RESULTS_FILE).exists() else sorted(folder.glob(f"*/{RESULTS_FILE}"))
