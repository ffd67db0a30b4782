"""Signals that should end a run as Ctrl-C does: with its results written and its server stopped."""

import contextlib
import signal
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def stopping_on_signals() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP")):
                # Under nohup, a hang-up is to be ignored.
                if number and signal.getsignal(number) is not signal.SIG_IGN:
                    stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield


class OutOfTime(BaseException):
    """Like an interrupt, it passes through whatever handles errors."""


@contextlib.contextmanager
def ending_after(seconds: float | None) -> Iterator[None]:
    """Leaves the block then, even in the middle of a request."""

    def end(*_: object) -> None:
        raise OutOfTime

    with contextlib.ExitStack() as stack, contextlib.suppress(OutOfTime):
        if seconds and hasattr(signal, "SIGALRM") and threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, end))
            stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e9))
        yield
