"""Shows that work of unknown length goes on: a spinner on a terminal, and an occasional line in a log."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

from conformance.cli.terminal.progress import SECONDS_BETWEEN_LINES
from conformance.core.text import printable, say


@contextlib.contextmanager
def activity(stage: str, count: Callable[[], str]) -> Iterator[Callable[[str], None]]:
    """Yields a function that names the next stage. `count` says how much has been done."""
    stages, done = [stage], threading.Event()

    def state() -> str:
        return printable(f"{stages[-1]} ({count()} so far)")

    with _display(state) as (show, seconds):

        def repeat() -> None:
            while not done.wait(seconds):
                show()

        def tell(stage: str) -> None:
            if stage not in stages and not sys.stderr.isatty():
                say(stage)
            stages.append(stage)

        (thread := threading.Thread(target=repeat, daemon=True)).start()
        try:
            yield tell
        finally:
            done.set()
            thread.join()


@contextlib.contextmanager
def _display(state: Callable[[], str]) -> Iterator[tuple[Callable[[], None], float]]:
    if not sys.stderr.isatty():
        yield lambda: say(state()), SECONDS_BETWEEN_LINES
        return
    from rich import console, progress  # It is slow to import, and a log does not need it.

    text = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(
        progress.SpinnerColumn(),
        progress.TimeElapsedColumn(),
        text,
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as spinner:
        task = spinner.add_task(state(), total=None)
        yield lambda: spinner.update(task, description=state()), 0.2
