"""Load, validate and expand cases."""

from conformance.catalog.case import Case
from conformance.catalog.load import catalog_digest, load_catalog

__all__ = ["Case", "catalog_digest", "load_catalog"]
