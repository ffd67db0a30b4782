"""Keeps the shipped catalogue expanded, because reading and checking every file takes longer than running a case."""

import contextlib
import hashlib
import os
import pickle
import sys
from collections.abc import Callable

import pydantic

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import ConformanceError
from conformance.core.files import write_atomically
from conformance.core.paths import CASES, cache_dir, source_digest

KEPT_CATALOGUES = 4


def cached_catalog(load: Callable[[], list[Case]]) -> list[Case]:
    path = cache_dir() / "catalogues" / f"{_key()}.pickle"
    try:
        cases: list[Case] = pickle.loads(path.read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        cases = load()
        with contextlib.suppress(ConformanceError, OSError):  # The cache may be read-only.
            write_atomically(path, pickle.dumps(cases))
            for old in sorted(path.parent.glob("*.pickle"), key=os.path.getmtime)[:-KEPT_CATALOGUES]:
                old.unlink()
    return cases


def _key() -> str:
    digest = hashlib.sha256(repr([sys.version, pydantic.VERSION, source_digest(), *APIS, *PROFILES]).encode())
    for path in sorted([*CASES.rglob("*.y*ml"), CASES / "prose.txt"]):
        digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]
