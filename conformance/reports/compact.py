"""A run with the requests that its pages show, and the same in one small file."""

import functools
import lzma
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_bytes, write_atomically
from conformance.core.records.exchange import Exchange
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Finding, Report, Result, Run, Sent
from conformance.core.records.terms import Level, Outcome
from conformance.reports.faults import group_by_fault
from conformance.reports.masking.report import masked_report
from conformance.reports.store import (
    MAX_FILE,
    RESULTS_FILE,
    load_run,
    parse_saved,
    recording_of,
)
from conformance.reports.upgrade import upgrade

SUFFIX = ".json.xz"
MAX_ANSWER = 32 * 1024


def shown_in_full(run: Run) -> set[str]:
    """Every failure, and one example of each lesser fault."""
    failures = {result.id for result in run.results if result.outcome is Outcome.FAIL}
    return failures | {fault.example[0].id for fault in group_by_fault(run.results)}


def load_report(path: Path, with_requests: bool = True) -> Report:
    """From a compact file, a results file, or the folder that holds one. Captured traffic comes masked."""
    if path.suffix.lower() == ".xz":
        report = parse_saved(Report, _unpack(path), path)
        kept = {
            (i, step): sent.request for i, steps in report.requests.items() for step, sent in steps.items()
        }
        report = upgrade(report, lambda result, step: kept.get((result.id, step)))
        report = masked_report(report, lambda _: None) if report.is_captured else report
    elif (run := load_run(path)).is_captured:
        report = masked_report(run, functools.partial(recording_of, path if path.is_dir() else path.parent))
    else:
        folder = path if path.is_dir() else path.parent
        wanted = shown_in_full(run) if with_requests else set()
        requests = {r.id: dict(_sent(folder, r)) for r in run.results if r.id in wanted}
        report = Report(**{name: getattr(run, name) for name in run.model_fields_set}, requests=requests)
    for case_id, count in Counter(result.id for result in report.results).items():
        if count > 1:
            raise InputError(f"{path}: {case_id} has {count} results")
    if report.target.name:
        return report
    return report.model_copy(update={"target": report.target.model_copy(update={"name": name_of(path)})})


def name_of(path: Path) -> str:
    """What its owner called a run: the folder of a results.json, or else the file."""
    path = path.resolve()
    name = path.parent.name if path.name == RESULTS_FILE else path.name
    return name.removesuffix(".xz").removesuffix(".json") or "server"


def compact_json(report: Report) -> str:
    """With the whole answer only for each fault's example, and no pointers to exchanges that stay behind."""
    shown = shown_in_full(report)
    results = []
    for result in report.results:
        bare = [finding.model_copy(update={"excerpt": None}) for finding in result.findings]
        findings = result.findings if result.id in shown else bare
        set_aside = [finding.model_copy(update={"excerpt": None}) for finding in result.set_aside]
        results.append(
            result.model_copy(update={"findings": findings, "set_aside": set_aside, "record": None})
        )
    examples = {fault.example[0].id for fault in group_by_fault(report.results)}
    requests = {
        case_id: {
            step: sent if case_id in examples else sent.model_copy(update={"answer": None})
            for step, sent in steps.items()
        }
        for case_id, steps in report.requests.items()
    }
    return report.model_copy(update={"results": results, "requests": requests}).model_dump_json(
        exclude_unset=True
    )


def save_compact(path: Path, text: str) -> None:
    write_atomically(path, lzma.compress(text.encode(), preset=7 | lzma.PRESET_EXTREME))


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


def _sent(folder: Path, result: Result) -> Iterator[tuple[int, Sent]]:
    if recording := recording_of(folder, result):
        yield from requests_behind(result, recording)


def requests_behind(result: Result, recording: CaseRecording) -> Iterator[tuple[int, Sent]]:
    """Those that a finding is about, by step."""
    wanted = {finding.step for finding in result.findings}
    if recording.id == result.id and 0 <= result.attempt < len(recording.attempts):
        for step, played in enumerate(recording.attempts[result.attempt].steps):
            if step in wanted:
                yield step, _describe(played.exchange, [f for f in result.findings if f.step == step])


def _describe(exchange: Exchange, findings: list[Finding]) -> Sent:
    text = exchange.body.decode(errors="backslashreplace") if len(exchange.body) <= MAX_ANSWER else None
    is_wrong = any(finding.level is Level.MUST for finding in findings)
    return Sent(request=exchange.request, status=exchange.status, answer=text if is_wrong else None)
