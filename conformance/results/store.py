"""Reads and writes a report folder: results.json, and the exchanges of each case."""

import hashlib
import re
from pathlib import Path
from typing import TypeVar

import pydantic

from conformance.errors import InputError
from conformance.files import MIB, read_text, write_atomically
from conformance.judge.trial import Recording
from conformance.results.model import Run

RESULTS_FILE = "results.json"
EXCHANGES_FOLDER = "exchanges"
MAX_FILE = 512 * MIB

Saved = TypeVar("Saved", Run, Recording)


def file_stem(case_id: str) -> str:
    """`family/name[variant]` as `family/name.variant`, safe on any file system."""
    plain = case_id.replace("[", ".").removesuffix("]")
    safe = re.sub(r"[^A-Za-z0-9_.+/-]|\.\.|^/", "_", plain)[:180]
    return safe if safe == plain else f"{safe}.{hashlib.sha256(case_id.encode()).hexdigest()[:8]}"


def save_recording(folder: Path, recording: Recording) -> str:
    relative = f"{EXCHANGES_FOLDER}/{file_stem(recording.id)}.json"
    write_atomically(folder / relative, recording.model_dump_json())
    return relative


def save_run(folder: Path, run: Run) -> None:
    write_atomically(folder / RESULTS_FILE, run.model_dump_json(indent=1) + "\n")


def load_run(path: Path) -> Run:
    """From a results file, or from the folder that holds it."""
    path = path / RESULTS_FILE if path.is_dir() else path
    return parse_saved(Run, read_text(path, MAX_FILE), path)


def load_recording(path: Path) -> Recording:
    return parse_saved(Recording, read_text(path, MAX_FILE), path)


def parse_saved(kind: type[Saved], text: str, path: Path) -> Saved:
    try:
        return kind.model_validate_json(text)
    except pydantic.ValidationError as invalid:
        first = invalid.errors()[0]
        if first["loc"] == ("format",):
            raise InputError(
                f"{path}: written in another format; upgrade llm-conformance to read it"
            ) from None
        where = "".join(f"{step}: " for step in first["loc"])
        what = "a results file" if kind is Run else "saved exchanges"
        raise InputError(f"{path}: not {what}: {where}{first['msg']}") from None
