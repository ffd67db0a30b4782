"""Cached folders that are made once, under a lock, and count only when finished."""

import shutil
from collections.abc import Callable
from pathlib import Path

from conformance.core.errors import CacheError
from conformance.core.files import write_atomically

Progress = Callable[[str], None]

_MARKER = ".finished"


def is_finished(folder: Path) -> bool:
    return (folder / _MARKER).is_file()


def make_once(folder: Path, make: Callable[[], None], progress: Progress) -> None:
    """Call `make` with `folder` absent, unless an earlier call ran to its end."""
    if is_finished(folder):
        return
    from filelock import FileLock, Timeout  # It is slow to import, and a finished folder needs no lock.

    lock = FileLock(f"{folder}.lock")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress(f"waiting for another process to finish {folder}")
            lock.acquire(poll_interval=0.5)
        if not is_finished(folder):
            if folder.exists():
                shutil.rmtree(folder)
            make()
            write_atomically(folder / _MARKER, "")
    except OSError as error:
        raise CacheError(
            f"cannot make {folder}: {error.strerror}; CONFORMANCE_CACHE moves the cache"
        ) from None
    finally:
        lock.release()


def discard(folder: Path) -> None:
    (folder / _MARKER).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    Path(f"{folder}.lock").unlink(missing_ok=True)
