"""The folders of the shipped data and of the cache."""

import functools
import hashlib
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the data inside the package; a checkout keeps it beside the package.
_DATA = _PACKAGE if (_PACKAGE / "cases").is_dir() else _PACKAGE.parent

CASES = _DATA / "cases"
RUNNERS = _DATA / "runners"
SCHEMAS = _PACKAGE / "schemas"


def cache_dir() -> Path:
    """The cache holds builds and compiled models. `CONFORMANCE_CACHE` moves it."""
    return Path(
        os.environ.get("CONFORMANCE_CACHE") or platformdirs.user_cache_dir("llm-conformance")
    ).absolute()


@functools.cache
def source_digest() -> str:
    """A hash of the whole package, for caches of what its code makes. No move of a file can leave one stale."""
    digest = hashlib.sha256()
    for path in sorted(_PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes() + b"\0")
    return digest.hexdigest()


def pytest_cache() -> Path:
    """`conformance run` keeps the current folder's last failures here, for `--lf`."""
    return cache_dir() / "pytest" / hashlib.sha256(os.fsencode(Path.cwd())).hexdigest()[:12]
