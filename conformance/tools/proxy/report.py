"""Saves and judges each exchange apart from the traffic, and tells of each fault once."""

import contextlib
import functools
import queue
import shlex
import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import filelock
import httpx

from conformance.apis import decode_exchange
from conformance.core.errors import InputError
from conformance.core.files import check_writable
from conformance.core.outputs import check_replaceable
from conformance.core.records.results import CAPTURED_FAMILY, Finding, Result, Run, Target
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.core.text import one_line
from conformance.engine.collector import now, versions
from conformance.reports.headlines import headline
from conformance.reports.store import (
    EXCHANGES_FOLDER,
    RESULTS_FILE,
    RunningResults,
    captured_files,
    earlier_results,
    load_recording,
    load_run,
)
from conformance.reports.text import describe_finding
from conformance.rules.judge.verdict import judge
from conformance.tools.proxy.cache_watch import CacheWatch, TurnSummary, summarise
from conformance.tools.proxy.exchanges import save_copy
from conformance.tools.proxy.traffic import Copy
from conformance.tools.proxy.worker import Worker
from conformance.wire.client import Limits
from conformance.wire.credentials import masked_command, secrets_in_request

MAX_TOLD = 1000
MAX_MISSES_TOLD = 20
LOCK_FILE = ".proxy-lock"
# Searching a larger exchange for secrets would hold up every stream in this process.
SMALL_EXCHANGE = 128 * 1024


class ProxyReport:
    """One thread writes exchanges to disk, so that memory holds none; another has them judged in turn."""

    def __init__(self, folder: Path, base_url: str, limits: Limits, tell: Callable[[str], None]) -> None:
        url = httpx.URL(base_url)
        self._folder, self._limits, self._tell, self._base_url = folder, limits, tell, base_url
        self._origin = f"{url.scheme}://{url.netloc.decode()}"
        self.outcomes: Counter[Outcome] = Counter()
        self.faults: Counter[str] = Counter()
        self.passed_on: Counter[str] = Counter()
        """The requests that are for no API of the suite, by their method, path and status."""
        self.not_saved = 0
        self.cache = CacheWatch()
        self._lock = _lock(folder)
        self._headlines: dict[str, str] = {}
        self._told: set[str] = set()
        self._results, self._count = _open_results(
            folder, Target(mode=Mode.ANY_MODEL, name=url.host, url=base_url)
        )
        self._copies: queue.SimpleQueue[Copy | None] = queue.SimpleQueue()
        self._saved: queue.SimpleQueue[tuple[str, str] | None] = queue.SimpleQueue()
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._save_all, self._judge_all)
        ]
        for thread in self._threads:
            thread.start()

    def add(self, copy: Copy) -> None:
        self._copies.put(copy)

    def finish(self) -> None:
        self._copies.put(None)
        for thread in self._threads:
            thread.join()
        self._lock.release()

    def _save_all(self) -> None:
        with contextlib.closing(Worker()) as worker:
            for copy in iter(self._copies.get, None):
                if copy.api:
                    self._save(copy, worker)
                else:
                    self._note_passed_on(copy)
        self._saved.put(None)

    def _save(self, copy: Copy, worker: Worker) -> None:
        self._count += 1
        name = f"{CAPTURED_FAMILY}/{self._count:05}"
        save = functools.partial(save_copy, copy, self._origin, self._limits, self._folder, name)
        is_compressed = "content-encoding" in copy.incoming.header_texts() | copy.headers
        is_small = not is_compressed and len(copy.incoming.body) + len(copy.body) <= SMALL_EXCHANGE
        try:
            self._saved.put((name, save() if is_small else worker.run(save)))
        except Exception as error:  # Whatever it is, later exchanges are still to be saved.
            self.not_saved += 1
            self._tell_once(f"an exchange was passed on, but not saved or judged: {_without_content(error)}")

    def _note_passed_on(self, copy: Copy) -> None:
        incoming = copy.incoming
        secrets = secrets_in_request(incoming.header_texts().items(), incoming.query)
        (path,) = masked_command([incoming.path[:200]], secrets)
        request = f"{incoming.method} {path}, {f'HTTP {copy.status}' if copy.status else 'no answer'}"
        self.passed_on[
            request if request in self.passed_on or len(self.passed_on) < MAX_TOLD else "others"
        ] += 1
        self._tell_once(f"passed on and not judged: {request}")

    def _judge_all(self) -> None:
        with contextlib.closing(Worker()) as worker:
            for name, record in iter(self._saved.get, None):
                self._judge(name, record, worker)

    def _judge(self, name: str, record: str, worker: Worker) -> None:
        try:
            result, turn, traffic = worker.run(functools.partial(_judge_file, self._folder / record))
        except Exception as error:
            turn, traffic = None, "an exchange"
            result = Result(
                id=name, outcome=Outcome.ERROR, reason=f"judging failed: {_without_content(error)}"
            )
        self.outcomes[result.outcome] += 1
        try:
            self._results.add(result.model_copy(update={"record": record}))
        except InputError as error:
            self._tell_once(str(error))
        self._tell(one_line(f"{name} {traffic}: {result.outcome}"))
        self._tell_of(result, self._folder / record)
        if turn and (miss := self.cache.add(turn)) and self.cache.misses <= MAX_MISSES_TOLD:
            self._tell(one_line(miss))

    def _tell_of(self, result: Result, saved: Path) -> None:
        for finding in result.musts:
            self.faults[
                self._headlines.setdefault(finding.symptom, f"{finding.rule}: {headline(finding)}")
            ] += 1
        for finding in result.findings:
            # A request cannot be sent again here, so only the server's words tell some faults apart.
            if finding.symptom not in self._told and finding.level in (Level.MUST, Level.SHOULD):
                self._told.add(finding.symptom)
                self._tell(_describe(finding, self._base_url, saved))
        if result.outcome is Outcome.ERROR:
            self._tell_once(f"not judged: {result.reason}")

    def _tell_once(self, line: str) -> None:
        if line not in self._told and len(self._told) < MAX_TOLD:
            self._told.add(line)
            self._tell(one_line(line))


def _judge_file(path: Path) -> tuple[Result, TurnSummary | None, str]:
    """Also names the request and its answer's status."""
    recording = load_recording(path)
    exchange = recording.attempts[0].steps[0].exchange
    status = f"HTTP {exchange.status}" if exchange.status else "no answer"
    traffic = f"POST {urlsplit(exchange.request.url).path[:200]}, {status}"
    return judge(recording), summarise(recording.id, decode_exchange(exchange)), traffic


def _lock(folder: Path) -> filelock.BaseFileLock:
    """Two proxies on one folder would give their exchanges the same numbers."""
    check_writable(folder)
    lock = filelock.FileLock(folder / LOCK_FILE, mode=0o600)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"another proxy is writing to {folder}; choose another folder") from None
    return lock


def _open_results(folder: Path, target: Target) -> tuple[RunningResults, int]:
    """Goes on with an earlier proxy's report, since real traffic cannot be had again. Also gives the last number."""
    earlier, files = earlier_results(folder), captured_files(folder)
    if earlier and not earlier.is_captured:
        raise InputError(f"{folder} holds the report of a run; choose another folder")
    for name in (RESULTS_FILE, EXCHANGES_FOLDER):
        check_replaceable(folder / name, "proxy", lambda _: bool(earlier or files))
    if files:
        (folder / EXCHANGES_FOLDER).chmod(0o700)
    results = load_run(folder).results if earlier or files else []
    empty = Run(target=target, started=now(), results=[], **versions())
    numbers = (result.id.rpartition("/")[2] for result in results)
    return RunningResults(folder, empty, results), max(map(int, filter(str.isdecimal, numbers)), default=0)


def _describe(finding: Finding, base_url: str, saved: Path) -> str:
    if finding.level is not Level.MUST:
        return describe_finding(finding, with_bytes=False)
    doctor = shlex.join(["conformance", "doctor", base_url, str(saved)])
    return f"{describe_finding(finding)}\n  to find the cause, and what works: {one_line(doctor)}"


def _without_content(error: Exception) -> str:
    """Another library's message can quote the traffic, keys included."""
    return str(error) if isinstance(error, InputError) else type(error).__name__
