"""Compiles cases and a dialect into a model that says exactly what each case needs."""

from conformance.scripted.cache import cached_model
from conformance.scripted.dialect import DEFAULT_DIALECT, DIALECTS, load_dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import (
    HANDSHAKE,
    NAMESPACE_DROPPED,
    NO_CUE,
    TRIPPED,
    Handshake,
    read_handshake,
)
from conformance.scripted.scripts import scripts_digest, spoken

__all__ = [
    "DEFAULT_DIALECT",
    "DIALECTS",
    "HANDSHAKE",
    "NAMESPACE_DROPPED",
    "NO_CUE",
    "TRIPPED",
    "Handshake",
    "cached_model",
    "left_out",
    "load_dialect",
    "read_handshake",
    "scripts_digest",
    "spoken",
]
