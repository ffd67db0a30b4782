"""The small models that fault pages offer."""

import hashlib
import io
import tempfile
import zipfile
from pathlib import Path

from conformance.catalog.case import Case
from conformance.catalog.load import catalog_digest, load_catalog
from conformance.core.records.results import Result, Run
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.gguf_file import write_gguf
from conformance.scripted.hf_folder import write_hf
from conformance.scripted.program import Program, compile_program
from conformance.scripted.projector import write_projector
from conformance.scripted.scripts import spoken
from conformance.servers.script import MODEL_FILE, MODEL_FOLDER, PROJECTOR_FILE


class Models:
    def __init__(self) -> None:
        catalog = load_catalog()
        self._cases, self._digest = {case.id: case for case in catalog}, catalog_digest(catalog)
        self._paths: dict[tuple[str, str, bool, bool], str] = {}
        self.files: dict[str, bytes] = {}
        """The content of each model, by its path in the site."""

    def path_for(self, run: Run, result: Result, with_projector: bool = False) -> str | None:
        """Gives None without the run's cases and template, since another model would say something else.

        The projector is in the same folder.
        """
        target, case = run.target, self._cases.get(result.id)
        if not (case and target.dialect and target.dialect in DIALECTS):
            return None
        if target.template or target.dialect_origin != "built-in" or "--cases" in run.rerun:
            return None
        # A run on an earlier catalogue gets a model too, unless its script is known to have changed.
        if run.catalog_digest != self._digest and result.script:
            dialect = load_dialect(target.dialect)
            scripts = (spoken(case, i, dialect) for i, turn in enumerate(case.spec.turns) if turn.model)
            if not any(each[:1000] in result.script for each in scripts):
                return None
        key = target.dialect, result.id, takes_a_folder(run), with_projector
        if key not in self._paths:
            self._paths[key] = self._add(case, target.dialect, takes_a_folder(run), with_projector)
        return self._paths[key]

    def _add(self, case: Case, dialect: str, as_folder: bool, with_projector: bool) -> str:
        program = compile_program([case], load_dialect(dialect), small=True)
        with tempfile.TemporaryDirectory() as scratch:
            data = (_zipped_folder if as_folder else _gguf)(program, Path(scratch))
            folder = f"models/{hashlib.sha256(data).hexdigest()[:12]}"
            if with_projector:
                write_projector(program, file := Path(scratch) / PROJECTOR_FILE)
                self.files[f"{folder}/{PROJECTOR_FILE}"] = file.read_bytes()
        path = f"{folder}/{MODEL_FOLDER}.zip" if as_folder else f"{folder}/{MODEL_FILE}"
        self.files[path] = data
        return path


def takes_a_folder(run: Run) -> bool:
    return "--format=hf" in run.model_command


def _gguf(program: Program, scratch: Path) -> bytes:
    write_gguf(program, scratch / MODEL_FILE)
    return (scratch / MODEL_FILE).read_bytes()


def _zipped_folder(program: Program, scratch: Path) -> bytes:
    write_hf(program, scratch / MODEL_FOLDER)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted((scratch / MODEL_FOLDER).iterdir()):
            # With no time in it, the same model is the same file.
            entry = zipfile.ZipInfo(f"{MODEL_FOLDER}/{path.name}")
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
