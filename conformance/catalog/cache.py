"""Keeps the shipped catalogue expanded, because reading and checking every file takes longer than playing a case."""

import contextlib
import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path

import pydantic

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.core.errors import ConformanceError
from conformance.core.files import write_atomically
from conformance.core.paths import CASES, cache_dir
from conformance.profiles import PROFILES

KEPT_CATALOGUES = 4
_PACKAGE = Path(__file__).parents[1]
# What the expansion of a case depends on, besides the cases.
_CODE = ("catalog/*.py", "records/*.py", "core/*.py", "apis/*/__init__.py", "profiles.py")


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
    code = [path for pattern in _CODE for path in _PACKAGE.glob(pattern)]
    digest = hashlib.sha256(repr([sys.version, pydantic.VERSION, *APIS, *PROFILES]).encode())
    for path in sorted([*code, *CASES.glob("*/*.y*ml"), CASES / "prose.txt"]):
        digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]
