"""Judges what was saved: a report folder, a case's exchanges, or a stream, a body or a capture."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance import __version__
from conformance.apis import APIS
from conformance.apis.common.response import read_frames
from conformance.apis.common.turn import Payload, read_error
from conformance.core.errors import ExitCode, InputError
from conformance.core.files import read_bytes
from conformance.core.jsonvalues import Json, NotJson, compact, parse_json, parse_object
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result, Run, Target
from conformance.core.records.terms import CONCLUSIVE, Mode, Outcome
from conformance.engine.collector import sdk_versions
from conformance.reports.store import (
    MAX_FILE,
    RESULTS_FILE,
    load_recording,
    load_run,
    parse_saved,
    reports_under,
)
from conformance.rules.judge.verdict import judge, judge_exchange
from conformance.wire.captures import Capture, read_curl, read_har

_EVENTS = re.compile(rb"(^|[\r\n])(data|event):")
_SUFFIXES = (".sse", ".json", ".har")
_OTHER_FILES = {
    "in UTF-16, as PowerShell's `>` writes it; save it as UTF-8, or use `curl -o FILE`": (
        codecs.BOM_UTF16_LE,
        codecs.BOM_UTF16_BE,
    ),
    "compressed with gzip; unpack it, or use `curl --compressed`": (b"\x1f\x8b",),
    "a compact results file, which holds no exchanges; `conformance summary` reads it": (b"\xfd7zXZ",),
    "an HTML page, not a response of an API": (b"<!DOCTYPE", b"<!doctype", b"<html"),
    "a curl command, not its output": (b"curl ",),
}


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
    elif Outcome.ERROR in outcomes or outcomes.isdisjoint(CONCLUSIVE):
        exit_code = ExitCode.COULD_NOT_JUDGE
    first = Path(paths[0]).expanduser()
    is_one_report = len(paths) == 1 and (first.name == RESULTS_FILE or (first / RESULTS_FILE).is_file())
    run = load_run(first) if is_one_report else Run(target=Target(mode=Mode.ANY_MODEL), results=[])
    today = {"suite_version": __version__, "sdk_versions": sdk_versions()}
    return run.model_copy(update={"results": results, "exit_code": exit_code, "gate": None, **today})


def check_path(path: Path) -> Iterator[Result]:
    if path.is_dir() and not (path / RESULTS_FILE).exists():
        files = reports_under(path) or sorted(
            file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES
        )
        if not files:
            raise InputError(f"{path}: no {', '.join(f'*{suffix}' for suffix in _SUFFIXES)} files")
        for file in files:
            yield from check_path(file)
        return
    path = path / RESULTS_FILE if path.is_dir() else path
    data = read_bytes(path, MAX_FILE).removeprefix(codecs.BOM_UTF8)
    text = data.decode(errors="replace") if data.lstrip().startswith(b"{") else ""
    document = parse_object(text) or {}
    if "trials" in document:
        yield judge(parse_saved(CaseRecording, text, path))
    elif "results" in document:
        yield from _check_run(path)
    else:
        try:
            yield from _check_captures(path, data, document)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _check_run(path: Path) -> Iterator[Result]:
    if not (results := load_run(path).results):
        raise InputError(f"{path}: the run ended before any case had a result")
    for result in results:
        record = (path.parent / (result.record or "")).resolve()
        if not result.record or not record.is_relative_to(path.parent.resolve()):
            raise InputError(f"{path}: the exchanges of {result.id} were not saved with it")
        again = judge(load_recording(record))
        agreed = again.agreed if result.agreed is None else result.agreed
        yield again.model_copy(update={"record": result.record, "agreed": agreed})


def _check_captures(path: Path, data: bytes, document: Json) -> Iterator[Result]:
    if "log" in document:
        if not (captures := read_har(document, [api.path for api in APIS.values()])):
            raise InputError(f"a HAR file with no POST to {' or '.join(api.path for api in APIS.values())}")
        yield from (_check_capture(f"{path}#{number}", each) for number, each in enumerate(captures, 1))
    elif capture := read_curl(data):
        yield _check_capture(str(path), capture)
    elif why := _why_not_a_response(data, document):
        raise InputError(why)
    else:
        yield _check_capture(str(path), Capture(None, None, data))


def _why_not_a_response(data: bytes, document: Json) -> str | None:
    start = data.lstrip()[:200]
    if not start:
        return "the file is empty"
    for what, prefixes in _OTHER_FILES.items():
        if start.startswith(prefixes):
            return what
    if document:
        is_request = "model" in document and not _recognise(read_frames(data, False, None).payloads)
        return "a request, not a response; save what the server sent back" if is_request else None
    if _EVENTS.search(data):
        return None
    try:
        parse_json(data.decode(errors="replace"))
    except NotJson as error:
        if start.startswith((b"{", b"[")):
            return f"not valid JSON: {error}"
        return "neither JSON nor server-sent events: no line starts with `data:`"
    return "JSON, but not a response, saved exchanges or a HAR file"


def _check_capture(name: str, capture: Capture) -> Result:
    status = 200 if capture.status is None else capture.status
    streamed = not capture.body.lstrip().startswith((b"{", b"<")) and bool(_EVENTS.search(capture.body))
    payloads = read_frames(capture.body, streamed, None).payloads
    by_url = (api.name for api in APIS.values() if capture.url.endswith(api.path))
    if not (api := next(by_url, None) or _recognise(payloads)):
        # An error, or a stream with no JSON in it, looks the same in every API.
        if status == 200 and not all(map(read_error, payloads)):
            raise InputError(
                f"not a stream or a response of any API that the suite knows ({', '.join(APIS)})"
            )
        api = next(iter(APIS))
    if capture.url and not capture.body and status < 300:
        return Result(
            id=name, api=api, outcome=Outcome.ERROR, reason="the HAR file was saved without this body"
        )
    request = Request(api=api, url="", body=capture.request_body or compact({"stream": streamed}))
    usual = "text/event-stream" if streamed else "application/json"
    headers = {"content-type": usual if capture.content_type is None else capture.content_type}
    exchange = Exchange(request=request, status=status, headers=headers, body=capture.body)
    return judge_exchange(name, exchange)


def _recognise(payloads: Sequence[Payload]) -> str | None:
    return next((name for name, api in APIS.items() if api.recognises(payloads)), None)
