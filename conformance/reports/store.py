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
from conformance.core.outputs import check_replaceable
from conformance.core.records.base import StoredModel, first_error
from conformance.core.records.exchange import Request
from conformance.core.records.recording import CaseRecording, RecordedStep
from conformance.core.records.results import CAPTURED_FAMILY, Result, Run, Target
from conformance.core.records.terms import Mode, Outcome
from conformance.reports.upgrade import upgrade
from conformance.rules.judge.verdict import judge

RESULTS_FILE = "results.json"
EXCHANGES_FOLDER = "exchanges"
LOG_FILE = "server.log"
MAX_FILE = 512 * MIB

Saved = TypeVar("Saved", bound=StoredModel)


def results_file(path: Path) -> Path:
    """A report is named by its results file, or by the folder that holds it."""
    return path / RESULTS_FILE if path.is_dir() else path


def save_recording(folder: Path, recording: CaseRecording) -> str:
    relative = f"{EXCHANGES_FOLDER}/{file_stem(recording.id)}.json"
    write_atomically(folder / relative, recording.model_dump_json())
    return relative


def save_run(folder: Path, run: Run) -> None:
    write_atomically(folder / RESULTS_FILE, run.model_dump_json(indent=1) + "\n")


def check_report_folder(folder: Path, writes_log: bool) -> None:
    """Refuses a folder in which a run's report would replace anything but an earlier run's."""
    check_writable(folder)
    earlier = earlier_results(folder)
    if earlier.is_captured if earlier else captured_files(folder):
        raise InputError(f"{folder} holds traffic that a proxy captured; choose another folder")
    for name in (RESULTS_FILE, EXCHANGES_FOLDER):
        check_replaceable(folder / name, "run", lambda _: earlier is not None)
    if writes_log:
        check_replaceable(folder / LOG_FILE, "run", lambda _: bool(earlier and earlier.target.runner))


def earlier_results(folder: Path) -> Run | None:
    try:
        return _read_run(folder / RESULTS_FILE)
    except InputError:
        return None


def captured_files(folder: Path) -> list[Path]:
    """Lists the exchanges that a proxy has saved, in their order."""
    files = (folder / EXCHANGES_FOLDER / CAPTURED_FAMILY).glob("*.json")
    return sorted((path for path in files if path.stem.isdecimal()), key=lambda path: int(path.stem))


def _remove_earlier_report(folder: Path) -> None:
    """Removes only the files that the earlier results name."""
    with contextlib.suppress(InputError, OSError, ValueError):
        earlier, exchanges = _read_run(folder / RESULTS_FILE), (folder / EXCHANGES_FOLDER).resolve()
        for result in earlier.results:
            if (path := record_path(folder, result)) and path.is_relative_to(exchanges):
                path.unlink(missing_ok=True)
        if earlier.target.runner:
            (folder / LOG_FILE).unlink(missing_ok=True)


class RunningResults:
    """results.json while a run lasts. Each result is added in place, and the file is valid after each."""

    _END = b"]}\n"

    def __init__(self, folder: Path, empty: Run, earlier: Sequence[Result] = ()) -> None:
        """A run replaces the folder's report. A proxy goes on from its `earlier` results."""
        self._path = folder / RESULTS_FILE
        self._separator = b"," if earlier else b""
        if not empty.is_captured:
            _remove_earlier_report(folder)
        kept = ",\n".join(result.model_dump_json() for result in earlier)
        head = empty.model_dump_json(exclude={"results"}).removesuffix("}")
        write_atomically(self._path, f'{head},"results":[{kept}'.encode() + self._END)

    def add(self, result: Result) -> None:
        entry = self._separator + b"\n" + result.model_dump_json().encode() + self._END
        try:
            with self._path.open("r+b", buffering=0) as file:
                end = file.seek(-len(self._END), os.SEEK_END)
                try:
                    # On a full disk, a write is first truncated, and only the next one fails.
                    while entry:
                        entry = entry[file.write(entry) :]
                except OSError:
                    file.seek(end)
                    file.write(self._END)
                    file.truncate()
                    raise
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        self._separator = b","


def load_run(path: Path) -> Run:
    """Loads a results file, or the folder that holds it. A proxy's results are completed from its exchanges."""
    path = results_file(path)
    captured = captured_files(path.parent) if path.name == RESULTS_FILE else []
    run = earlier_results(path.parent) if captured else _read_run(path)
    if run is None or (captured and run.is_captured):
        run = _with_every_exchange(run, captured)

    def request_of(result: Result, step: int) -> Request | None:
        steps = judged_steps(result, recording_of(path.parent, result))
        return steps[step].exchange.request if 0 <= step < len(steps) else None

    return upgrade(run, request_of)


def _read_run(path: Path) -> Run:
    run = parse_saved(Run, read_text(path, MAX_FILE), path)
    judged = {result.id for result in run.results}
    if judged.isdisjoint(run.not_run):
        return run
    # The run was killed, so the lists are still as `RunningResults` first wrote them.
    not_run = [case for case in run.not_run if case not in judged]
    needed = {case: clients for case, clients in run.needed_not_run.items() if case not in judged}
    return run.model_copy(update={"not_run": not_run, "needed_not_run": needed})


def _with_every_exchange(run: Run | None, files: Sequence[Path]) -> Run:
    """Judges the exchanges that a kill or a full disk kept out of results.json."""
    results = {result.id: result for result in run.results} if run else {}
    for path in files:
        if (name := f"{CAPTURED_FAMILY}/{path.stem}") not in results:
            try:
                result = judge(load_recording(path))
            except InputError:
                result = Result(id=name, outcome=Outcome.ERROR, reason="its file cannot be read")
            else:
                result = result.model_copy(update={"id": name, "record": f"{EXCHANGES_FOLDER}/{name}.json"})
            results[name] = result
    in_order = sorted(results.values(), key=lambda result: (len(result.id), result.id))
    return (run or Run(target=Target(mode=Mode.ANY_MODEL), results=[])).model_copy(
        update={"results": in_order}
    )


def record_path(folder: Path, result: Result) -> Path | None:
    """Finds a result's exchanges. A results file from a stranger must not name a file elsewhere."""
    if not result.record or "\0" in result.record:
        return None
    path = (folder / result.record).resolve()
    return path if path.is_relative_to(folder.resolve()) else None


def recording_of(folder: Path, result: Result) -> CaseRecording | None:
    """A results file often travels without its exchanges."""
    path = record_path(folder, result)
    return load_recording(path) if path and path.is_file() else None


def judged_steps(result: Result, recording: CaseRecording | None) -> list[RecordedStep]:
    """Gives the steps of the attempt that the result's findings are about."""
    attempts = recording.attempts if recording else []
    return attempts[result.attempt].steps if 0 <= result.attempt < len(attempts) else []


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
    """Finds the results of a run in several dialects."""
    return [] if (folder / RESULTS_FILE).exists() else sorted(folder.glob(f"*/{RESULTS_FILE}"))
