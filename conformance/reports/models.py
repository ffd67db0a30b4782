"""The small models that bug reports need."""

import functools
import io
import tempfile
import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.records.results import Result, Run
from conformance.reports.staleness import is_stale
from conformance.scripted.dialects.load import DIALECTS, load_dialect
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
    # A run on an earlier catalogue gets a model too, unless its script is known to have changed.
    if result.script and is_stale(run):
        dialect = _dialect(target.dialect)
        scripts = (spoken(case, i, dialect) for i, turn in enumerate(case.spec.turns) if turn.model)
        if not any(each[:1000] in result.script for each in scripts):
            return None
    return case


def model_files(cases: Sequence[Case], dialect: str, names: Collection[str]) -> dict[str, bytes]:
    """Writes one model of these cases, as each of the files that `names` asks for."""
    program = compile_program(cases, _dialect(dialect), small=True)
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
