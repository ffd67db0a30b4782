"""A progress bar on a terminal, and an occasional line in a log."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from conformance.core.text import say

SECONDS_BETWEEN_LINES = 15

Advance = Callable[[str], None]
"""Counts one more step, and takes a note on the steps so far."""


@contextlib.contextmanager
def progress_bar(total: int) -> Iterator[Advance]:
    if not sys.stderr.isatty():
        yield _lines(total)
        return
    from rich import console, progress  # It is slow to import, and a log does not need it.

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(
        *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda note: bar.update(task, advance=1, description=note)


def _lines(total: int) -> Advance:
    done, last = 0, time.monotonic()

    def advance(note: str) -> None:
        nonlocal done, last
        done += 1
        if time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{done:,} of {total:,}: {note}")

    return advance
