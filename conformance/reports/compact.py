"""Loads runs with the requests that their pages show, from a report's folder or a compact file."""

import functools
import lzma
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.apis import APIS
from conformance.core.errors import InputError
from conformance.core.files import MIB, read_bytes
from conformance.core.records.exchange import Exchange
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Report, Result, Run, Sent
from conformance.core.records.terms import Level, Outcome
from conformance.reports.faults import group_by_fault
from conformance.reports.masking.report import MAX_ANSWER, masked_report
from conformance.reports.store import (
    MAX_FILE,
    RESULTS_FILE,
    judged_steps,
    load_run,
    parse_saved,
    recording_of,
    reports_under,
    results_file,
)
from conformance.reports.text import names_a_reply
from conformance.reports.upgrade import upgrade

SUFFIX = ".json.xz"
COMPARING_RULES = frozenset(
    {
        *(f"{api}.count-tokens" for api in APIS),
        "prompt.input-tokens",
        "reply.stream-parity",
        "sampling.seed",
        "usage.twins",
    }
)
"""These hold an answer against the one before it."""


def shown_in_full(run: Run) -> set[str]:
    """Gives the ids of every failure, and of one example of each lesser fault."""
    failures = {result.id for result in run.results if result.outcome is Outcome.FAIL}
    return failures | {fault.example[0].id for fault in group_by_fault(run.results)}


def load_report(path: Path, with_requests: bool = True) -> Report:
    """Loads a compact file, a results file, or the folder that holds one. Captured traffic is masked."""
    folder = results_file(path).parent
    if path.suffix.lower() == ".xz":
        report = parse_saved(Report, _unpack(path), path)
        kept = {
            (i, step): sent.request for i, steps in report.requests.items() for step, sent in steps.items()
        }
        report = upgrade(report, lambda result, step: kept.get((result.id, step)))
        report = masked_report(report, lambda _: None) if report.is_captured else report
    elif (run := load_run(path)).is_captured:
        report = masked_report(run, functools.partial(recording_of, folder))
    else:
        wanted = shown_in_full(run) if with_requests else set()
        requests = {
            r.id: dict(requests_behind(r, recording_of(folder, r))) for r in run.results if r.id in wanted
        }
        report = Report(**{name: getattr(run, name) for name in run.model_fields_set}, requests=requests)
    for case_id, count in Counter(result.id for result in report.results).items():
        if count > 1:
            raise InputError(f"{path}: {case_id} has {count} results")
    if report.target.name:
        return report
    return report.model_copy(update={"target": report.target.model_copy(update={"name": name_of(path)})})


def name_of(path: Path) -> str:
    """Names a run after the folder of its results.json, or else after its file."""
    path = path.resolve()
    name = path.parent.name if path.name == RESULTS_FILE else path.name
    return name.removesuffix(".xz").removesuffix(".json") or "server"


def _unpack(path: Path) -> str:
    unpacker = lzma.LZMADecompressor(memlimit=128 * MIB)
    try:
        data = unpacker.decompress(read_bytes(path, MAX_FILE), MAX_FILE)
    except lzma.LZMAError as error:
        raise InputError(f"{path}: cannot be unpacked as xz: {error}") from None
    if not unpacker.eof:
        why = "cut short" if unpacker.needs_input else f"larger than {MAX_FILE // MIB} MiB when unpacked"
        raise InputError(f"{path}: {why}")
    return data.decode("utf-8-sig", errors="replace")


def requests_behind(result: Result, recording: CaseRecording | None) -> Iterator[tuple[int, Sent]]:
    """Yields each request that a finding is about, with the number of its step."""
    if not recording or recording.id != result.id:
        return
    previous = None
    for number, step in enumerate(judged_steps(result, recording)):
        if findings := [finding for finding in result.findings if finding.step == number]:
            quoted = any(each.level is Level.MUST for each in findings)
            compares = any(each.rule in COMPARING_RULES for each in findings)
            update = {
                "smallest": step.smallest and _sent(step.smallest, quoted),
                "compared_with": previous.request if previous and compares else None,
                "after": _sent(previous, True) if previous and names_a_reply(step.exchange.request) else None,
            }
            yield number, _sent(step.exchange, quoted).model_copy(update=update)
        if not (step.expected.is_parity_request or step.expected.prompt or step.exchange.request.side):
            previous = step.exchange


def _sent(exchange: Exchange, quoted: bool) -> Sent:
    is_kept = quoted and len(exchange.body) <= MAX_ANSWER
    answer = exchange.body.decode(errors="backslashreplace") if is_kept else None
    return Sent(request=exchange.request, status=exchange.status, answer=answer)


def gather(paths: Sequence[Path], expected: Sequence[str]) -> tuple[list[Report], list[str]]:
    """Gives the runs that the command line names, and the names of the expected ones that are absent."""
    files: dict[Path, Path] = {}
    wanted = list(expected)
    for path in paths:
        found = _results_in(path)
        if expected and not found[0].exists():
            # A job that died early leaves an empty folder or none, and a shell passes on a glob that matched nothing.
            if "*" not in str(path):
                wanted.append(name_of(path))
        else:
            files |= {file.resolve(): file for file in found}
    reports = [load_report(file) for file in files.values()]
    # A compact file is an earlier run, and must not stand in for one that is due.
    fresh = [pair for pair in zip(files, reports, strict=True) if pair[0].suffix.lower() != ".xz"]
    present = {name for file, report in fresh for name in (name_of(file), report.target.name)}
    return reports, [name for name in dict.fromkeys(wanted) if name not in present]


def _results_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    own = path / RESULTS_FILE
    return [own] if own.exists() else sorted(path.glob(f"*{SUFFIX}")) or reports_under(path) or [own]
