"""Compiles each model once."""

import contextlib
import hashlib
import time
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from conformance.catalog import Case, catalog_digest
from conformance.catalog.padding import sentences
from conformance.errors import InputError
from conformance.paths import cache_dir
from conformance.scripted.dialect import Dialect, load_dialect
from conformance.scripted.program import compile_program
from conformance.scripted.scripts import scripts_digest
from conformance.scripted.template import read_source

KEPT_MODELS = 24
# A run may restart its server, so a model that was asked for lately stays however many there are.
KEPT_SECONDS = 3600


def cached_model(cases: Sequence[Case], dialect: str, template: Path | None = None) -> Path:
    """The GGUF file that says the scripts of `cases`."""
    form = load_dialect(dialect)
    path = cache_dir() / "models" / f"{form.name}-{_key(cases, form, template)}.gguf"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / f"{form.name}.lock"):
            if path.exists():
                path.touch()
            else:
                _compile(cases, form, template, path)
                _prune(path.parent)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}; CONFORMANCE_CACHE moves the cache"
        ) from None
    return path


def _key(cases: Sequence[Case], dialect: Dialect, template: Path | None) -> str:
    texts = [catalog_digest(cases), scripts_digest(cases, dialect.name), read_source(dialect, template)]
    digest = hashlib.sha256("\0".join([*texts, *sentences()]).encode())
    for module in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(module.read_bytes())
    return digest.hexdigest()[:16]


def _compile(cases: Sequence[Case], dialect: Dialect, template: Path | None, path: Path) -> None:
    # numpy and gguf are slow to import, and a cached model needs neither.
    from conformance.scripted.gguf_file import write_gguf

    draft = path.with_name(f"{dialect.name}.draft")
    try:
        write_gguf(compile_program(cases, dialect, template), draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    # Another dialect's compiler may be pruning too.
    with contextlib.suppress(FileNotFoundError):
        models = sorted(((path.stat().st_mtime, path) for path in folder.glob("*.gguf")), reverse=True)
        for used, path in models[KEPT_MODELS:]:
            if used < time.time() - KEPT_SECONDS:
                path.unlink()
