"""Compiles each model once."""

import contextlib
import os
import time
from collections.abc import Sequence
from pathlib import Path

from conformance.catalog.case import Case
from conformance.catalog.load import catalog_digest
from conformance.catalog.padding import sentences
from conformance.core.cache import discard, make_once
from conformance.core.paths import cache_dir, source_digest
from conformance.core.text import digest
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.scripts import scripts_digest

KEPT_MODELS = 24
# A run may restart its server, so a model that was asked for lately stays however many there are.
KEPT_SECONDS = 3600


def cached_model(cases: Sequence[Case], dialect: Dialect, small: bool = False, hf: bool = False) -> Path:
    """Gives the GGUF file, or with `hf` the Hugging Face folder, that says the scripts of `cases`.

    A GGUF file has its projector beside it.
    """
    folder = cache_dir() / "models" / f"{dialect.name}-{_key(cases, dialect)}{'-small' * small}{'-hf' * hf}"
    path = folder / ("scripted" if hf else "scripted.gguf")

    def compile_it() -> None:
        # The compiler is slow to import, and a cached model does not need it.
        from conformance.scripted.gguf_file import write_gguf
        from conformance.scripted.hf_folder import write_hf
        from conformance.scripted.program import compile_program
        from conformance.scripted.projector import write_projector

        program = compile_program(cases, dialect, small)
        folder.mkdir()
        (write_hf if hf else write_gguf)(program, path)
        if not hf:
            write_projector(program, projector_beside(path))
        _prune(folder.parent)

    make_once(folder, compile_it, progress=lambda _: None)
    with contextlib.suppress(OSError):  # The cache may be read-only.
        os.utime(folder)
    return path


def projector_beside(gguf: Path) -> Path:
    return gguf.with_name(f"mmproj-{gguf.name}")


def _key(cases: Sequence[Case], dialect: Dialect) -> str:
    texts = [catalog_digest(cases), scripts_digest(cases, dialect), dialect.template_source]
    # These are in the handshake or the vocabulary.
    texts += [dialect.origin, dialect.template.name, repr(dialect.other_tokens)]
    return digest("\0".join([*texts, *sentences(), source_digest()]), 16)


def _prune(models: Path) -> None:
    # Another process may be pruning too.
    with contextlib.suppress(FileNotFoundError):
        newest_first = sorted(((path.stat().st_mtime, path) for path in models.glob("*/")), reverse=True)
        for used, folder in newest_first[KEPT_MODELS:]:
            if used < time.time() - KEPT_SECONDS:
                discard(folder)
