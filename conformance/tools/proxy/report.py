"""Saves and judges each exchange apart from the traffic, and tells of each fault once."""

import contextlib
import datetime
import queue
import re
import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import httpx

from conformance import __version__
from conformance.core.errors import InputError
from conformance.core.records.results import Finding, Result, Run, Target
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.core.text import one_line
from conformance.engine.collector import sdk_versions
from conformance.reports.store import (
    EXCHANGES_FOLDER,
    RESULTS_FILE,
    RunningResults,
    check_report_folder,
    load_run,
    save_recording,
)
from conformance.reports.text import describe_finding
from conformance.rules.judge.verdict import as_captured
from conformance.tools.proxy.exchanges import exchange_of
from conformance.tools.proxy.judging import JudgeProcess
from conformance.tools.proxy.traffic import Copy
from conformance.wire.client import Limits

FAMILY = "proxy"
MAX_TOLD = 1000


class ProxyReport:
    """One thread writes exchanges to disk, so that memory holds none; another has them judged in turn."""

    def __init__(self, folder: Path, base_url: str, limits: Limits, tell: Callable[[str], None]) -> None:
        url = httpx.URL(base_url)
        self._folder, self._limits, self._tell = folder, limits, tell
        self._origin = f"{url.scheme}://{url.netloc.decode()}"
        self.outcomes: Counter[Outcome] = Counter()
        self.faults: Counter[str] = Counter()
        self._told: set[str] = set()
        self._results, self._count = _open_results(
            folder, Target(mode=Mode.ANY_MODEL, name=url.host, url=base_url)
        )
        self._copies: queue.SimpleQueue[Copy | None] = queue.SimpleQueue()
        self._saved: queue.SimpleQueue[tuple[str, str] | None] = queue.SimpleQueue()
        self._judge = JudgeProcess()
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
        self._judge.close()

    def _save_all(self) -> None:
        for copy in iter(self._copies.get, None):
            self._count += 1
            name = f"{FAMILY}/{self._count:05}"
            try:
                exchange = exchange_of(copy, self._origin, self._limits)
                self._saved.put((name, save_recording(self._folder, as_captured(name, exchange))))
            except Exception as error:  # Whatever it is, later exchanges are still to be saved.
                self._tell_once(f"an exchange could not be saved: {_without_content(error)}")
        self._saved.put(None)

    def _judge_all(self) -> None:
        for name, record in iter(self._saved.get, None):
            try:
                result = self._judge.judge(self._folder / record)
            except Exception as error:
                result = Result(
                    id=name, outcome=Outcome.ERROR, reason=f"judging failed: {_without_content(error)}"
                )
            self.outcomes[result.outcome] += 1
            try:
                self._results.add(result.model_copy(update={"record": record}))
            except InputError as error:
                self._tell_once(str(error))
            self._tell_of(result, self._folder / record)

    def _tell_of(self, result: Result, saved: Path) -> None:
        for finding in result.musts:
            self.faults[finding.key] += 1
        for finding in result.findings:
            if finding.key not in self._told and finding.level in (Level.MUST, Level.SHOULD):
                self._told.add(finding.key)
                self._tell(_describe(finding, saved))
        if result.outcome is Outcome.ERROR:
            self._tell_once(f"not judged: {result.reason}")

    def _tell_once(self, line: str) -> None:
        if line not in self._told and len(self._told) < MAX_TOLD:
            self._told.add(line)
            self._tell(one_line(line))


def _open_results(folder: Path, target: Target) -> tuple[RunningResults, int]:
    """Goes on with an earlier proxy's report, since real traffic cannot be had again. Also gives the last number."""
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True)
    check_report_folder(folder, writes_log=False)
    earlier = load_run(folder).results if (folder / RESULTS_FILE).exists() else []
    if any(result.family != FAMILY for result in earlier):
        raise InputError(f"{folder} holds the report of a run; choose another folder")
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    empty = Run(
        target=target, started=now, suite_version=__version__, sdk_versions=sdk_versions(), results=[]
    )
    numbers = (re.search(r"\d+", path.stem) for path in (folder / EXCHANGES_FOLDER).rglob("*.json"))
    return RunningResults(folder, empty, earlier), max((int(each[0]) for each in numbers if each), default=0)


def _describe(finding: Finding, saved: Path) -> str:
    if finding.level is not Level.MUST:
        return describe_finding(finding, with_bytes=False)
    return f"{describe_finding(finding)}\n  saved as {one_line(str(saved))}"


def _without_content(error: Exception) -> str:
    """Another library's message can quote the traffic, keys included."""
    return str(error) if isinstance(error, InputError) else type(error).__name__
