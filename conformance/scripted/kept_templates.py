"""Keeps the template of each model that was compiled here, so that a run on an endpoint finds it again.

A template is a program, so it is never taken from a server. The handshake has only its digest.
"""

import contextlib
import hashlib
from pathlib import Path

from conformance.core.errors import InputError
from conformance.core.files import write_atomically
from conformance.core.paths import cache_dir


def template_digest(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def keep_template(source: str) -> None:
    with contextlib.suppress(OSError, InputError):  # The cache may be read-only.
        write_atomically(_folder() / template_digest(source), source.encode())


def kept_template(digest: str) -> str:
    """Gives an empty text if there is none."""
    return next((path.read_bytes().decode() for path in _folder().glob("*") if path.name == digest), "")


def _folder() -> Path:
    return cache_dir() / "templates"
