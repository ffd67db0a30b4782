"""The small models that bug reports need."""

import argparse
import functools
import io
import shlex
import tempfile
import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.errors import ConformanceError
from conformance.core.records.results import Result, Run
from conformance.reports.staleness import is_stale
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DIALECTS, choose_dialect, load_dialect
from conformance.scripted.gguf_file import write_gguf
from conformance.scripted.hf_folder import write_hf
from conformance.scripted.program import Program, compile_program
from conformance.scripted.projector import write_projector
from conformance.scripted.scripts import spoken
from conformance.servers.script import MODEL_FILE, MODEL_FOLDER, PROJECTOR_FILE

MODEL_ZIP = f"{MODEL_FOLDER}.zip"


def case_for(run: Run, result: Result) -> Case | None:
    """Gives None without the run's cases and template, since another model would say something else."""
    target = run.target
    if target.template or target.dialect_origin != "built-in" or "--cases" in run.rerun:
        return None
    if not (target.dialect and target.dialect in DIALECTS and (case := _shipped().get(result.id))):
        return None
    return case if not is_stale(run) or _says_the_same(case, result, _dialect(target.dialect)) else None


def _says_the_same(case: Case, result: Result, dialect: Dialect) -> bool:
    """A run on an earlier catalogue gets a model too, unless its script is known to have changed."""
    if case.spec.schema_forms or any(turn.contrary is not None for turn in case.spec.turns):
        return True  # Its stored script is not the one that `spoken` gives.
    # An empty list is a script too, in which the model ends its turn at once.
    scripted = (i for i, turn in enumerate(case.spec.turns) if "model" in turn.model_fields_set)
    scripts = (spoken(case, i, dialect) for i in scripted)
    return not result.script or any(each[:1000] in result.script for each in scripts)


def model_files(cases: Sequence[Case], dialect: str | Dialect, names: Collection[str]) -> dict[str, bytes]:
    """Writes one model of these cases, as each of the files that `names` asks for."""
    program = compile_program(cases, _dialect(dialect) if isinstance(dialect, str) else dialect, small=True)
    writers = {MODEL_FILE: _gguf, MODEL_ZIP: _zipped_folder, PROJECTOR_FILE: _projector}
    with tempfile.TemporaryDirectory() as scratch:
        return {name: writers[name](program, Path(scratch)) for name in names}


_dialect = functools.cache(load_dialect)


@functools.cache
def _shipped() -> dict[str, Case]:
    return {case.id: case for case in load_catalog()}


def takes_a_folder(run: Run) -> bool:
    return "--format=hf" in run.model_command


def _gguf(program: Program, scratch: Path) -> bytes:
    write_gguf(program, scratch / MODEL_FILE)
    return (scratch / MODEL_FILE).read_bytes()


def _projector(program: Program, scratch: Path) -> bytes:
    write_projector(program, scratch / PROJECTOR_FILE)
    return (scratch / PROJECTOR_FILE).read_bytes()


def _zipped_folder(program: Program, scratch: Path) -> bytes:
    write_hf(program, scratch / MODEL_FOLDER)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted((scratch / MODEL_FOLDER).iterdir()):
            # With no time in it, the same model is the same file.
            entry = zipfile.ZipInfo(f"{MODEL_FOLDER}/{path.name}")
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class LocalModels:
    """Also makes the models of a run with its own template, dialect or cases, if those files are still here."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def files_for(self, result: Result, names: Collection[str]) -> dict[str, bytes]:
        """It is empty if the model cannot be made."""
        if not names:
            return {}
        if case := case_for(self._run, result):
            return model_files([case], self._run.target.dialect or "", names)
        if self._sources is None:
            return {}
        cases, dialect = self._sources
        case = cases.get(result.id)
        return model_files([case], dialect, names) if case and _says_the_same(case, result, dialect) else {}

    @functools.cached_property
    def _sources(self) -> tuple[dict[str, Case], Dialect] | None:
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
        parser.add_argument("--dialect")
        parser.add_argument("--template", type=Path)
        for name in ("--cases", "--client-file"):
            parser.add_argument(name, type=Path, action="append", default=[])
        try:
            given, _ = parser.parse_known_args(shlex.split(self._run.model_command))
            dialect = choose_dialect(given.dialect, given.template)
            cases = {case.id: case for case in load_catalog(given.cases, given.client_file)}
        except (ConformanceError, ValueError, argparse.ArgumentError):
            return None
        return (
            (cases, dialect) if self._run.model_command and dialect.name == self._run.target.dialect else None
        )


def needs_company(result: Result) -> bool:
    """Says whether the case's requests overlap or are abandoned, which one curl line cannot do."""
    case = _shipped().get(result.id)
    return bool(
        case and (case.spec.delivery == "overlap" or any(turn.hang_up_after for turn in case.spec.turns))
    )
