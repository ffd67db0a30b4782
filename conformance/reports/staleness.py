"""Whether a run is older than today's cases."""

import functools

from conformance.catalog.load import catalog_digest, load_catalog
from conformance.core.records.results import Run


def is_stale(run: Run) -> bool:
    """Says whether it ran the shipped cases, and those have changed since."""
    is_own = "--cases" in run.rerun or "--client-file" in run.rerun
    return bool(run.rerun) and not is_own and run.catalog_digest != _shipped_digest()


@functools.cache
def _shipped_digest() -> str:
    return catalog_digest(load_catalog())
