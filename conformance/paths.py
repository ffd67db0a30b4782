"""Where the shipped data and the cache live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it beside the package.
_DATA = _PACKAGE if (_PACKAGE / "cases").is_dir() else _PACKAGE.parent

CASES = _DATA / "cases"
RUNNERS = _DATA / "runners"
SCHEMAS = _PACKAGE / "schemas"


def cache_dir() -> Path:
    """Builds and compiled models; `CONFORMANCE_CACHE` moves it."""
    return Path(
        os.environ.get("CONFORMANCE_CACHE") or platformdirs.user_cache_dir("llm-conformance")
    ).absolute()
