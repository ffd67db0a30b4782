"""Judges what was saved: a report folder, a case's exchanges, or a bare stream or body."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path

from conformance import __version__
from conformance.apis import APIS
from conformance.core.errors import ExitCode, InputError
from conformance.core.files import read_bytes
from conformance.core.jsonvalues import compact, parse_object
from conformance.engine.collector import sdk_versions
from conformance.judge.verdict import judge, judge_exchange
from conformance.protocol.response import read_frames
from conformance.protocol.turn import read_error
from conformance.records.exchange import Exchange, Request
from conformance.records.recording import CaseRecording
from conformance.records.results import Result, Run, Target
from conformance.records.terms import Mode, Outcome
from conformance.results.store import MAX_FILE, RESULTS_FILE, load_recording, load_run, parse_saved

_EVENTS = re.compile(rb"(^|[\r\n])(data|event):")


def judge_saved(*paths: str | os.PathLike[str]) -> Run:
    """Judge what `conformance check` takes, with today's rules. One report keeps its target and its other facts."""
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError(
            "give at least one saved stream, response, exchanges file or report folder, as a path"
        )
    results = [result for path in paths for result in check_path(Path(path).expanduser())]
    outcomes = {result.outcome for result in results}
    exit_code = ExitCode.OK
    if Outcome.FAIL in outcomes:
        exit_code = ExitCode.SERVER_FAILED
    elif Outcome.ERROR in outcomes or not results:
        exit_code = ExitCode.COULD_NOT_JUDGE
    first = Path(paths[0]).expanduser()
    is_one_report = len(paths) == 1 and (first.name == RESULTS_FILE or (first / RESULTS_FILE).is_file())
    run = load_run(first) if is_one_report else Run(target=Target(mode=Mode.ANY_MODEL), results=[])
    today = {"suite_version": __version__, "sdk_versions": sdk_versions()}
    return run.model_copy(update={"results": results, "exit_code": exit_code, **today})


def check_path(path: Path) -> Iterator[Result]:
    if path.is_dir() and not (path / RESULTS_FILE).exists():
        files = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".sse", ".json"))
        if not files:
            raise InputError(f"{path}: no *.sse or *.json files")
        for file in files:
            yield from check_path(file)
        return
    path = path / RESULTS_FILE if path.is_dir() else path
    data = read_bytes(path, MAX_FILE).removeprefix(codecs.BOM_UTF8)
    text = data.decode(errors="replace") if data.lstrip().startswith(b"{") else ""
    keys = (parse_object(text) or {}).keys()
    if "trials" in keys:
        yield judge(parse_saved(CaseRecording, text, path))
    elif "results" in keys:
        yield from _check_run(path)
    elif keys or _EVENTS.search(data):
        yield _check_body(path, data, streamed=not keys)
    else:
        raise InputError(f"{path}: not a stream, a response or saved exchanges in UTF-8")


def _check_run(path: Path) -> Iterator[Result]:
    for result in load_run(path).results:
        record = (path.parent / (result.record or "")).resolve()
        if not result.record or not record.is_relative_to(path.parent.resolve()):
            raise InputError(f"{path}: the exchanges of {result.id} were not saved with it")
        yield judge(load_recording(record)).model_copy(update={"record": result.record})


def _check_body(path: Path, body: bytes, streamed: bool) -> Result:
    request = Request(api=_api_of(path, body, streamed), url="", body=compact({"stream": streamed}))
    headers = {"content-type": "text/event-stream" if streamed else "application/json"}
    return judge_exchange(str(path), Exchange(request=request, status=200, headers=headers, body=body))


def _api_of(path: Path, body: bytes, streamed: bool) -> str:
    payloads = read_frames(body, streamed, None).payloads
    if recognised := next((name for name, api in APIS.items() if api.recognises(payloads)), None):
        return recognised
    # An error, or a stream with no JSON in it, looks the same in every API.
    if all(map(read_error, payloads)):
        return next(iter(APIS))
    raise InputError(
        f"{path}: not a stream or a response of any API that the suite knows ({', '.join(APIS)})"
    )
