"""Plays the next case while this one is judged. The server still gets one case at a time, in the same order."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from conformance.catalog import Case
from conformance.judge.trial import Recording

# At Python's default of 5 ms, the next request would hardly leave before the judging had ended.
SWITCH_SECONDS = 0.0002


class Ahead:
    def __init__(self, record: Callable[[Case], Recording]) -> None:
        self._record = record
        self._begun: dict[str, Future[Recording]] = {}

    def record(self, case: Case, following: Case | None) -> Recording:
        begun = self._begun.pop(case.id, None)
        recording = begun.result() if begun else self._record(case)
        # A real client is a process, which an abandoned thread would not end.
        if following and not following.spec.driver:
            future = self._begun[following.id] = Future()
            # Not an executor: at exit it would wait for a server that stalls.
            threading.Thread(target=self._fill, args=(future, following), daemon=True).start()
        return recording

    def _fill(self, future: Future[Recording], case: Case) -> None:
        try:
            future.set_result(self._record(case))
        except BaseException as error:  # Raised where the case's own turn comes.
            future.set_exception(error)
