"""Judges what was saved: a report folder, a case's exchanges, or a stream, a body or a capture."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.apis import APIS, api_at
from conformance.apis.common.response import read_frames
from conformance.apis.common.turn import Payload, read_error
from conformance.core.errors import InputError
from conformance.core.files import read_bytes
from conformance.core.jsonvalues import Json, NotJson, as_dicts, compact, parse_json, parse_object
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result, Run, Target
from conformance.core.records.terms import Mode, Outcome
from conformance.engine.collector import exit_code_of, versions
from conformance.reports.consequences import deduplicate
from conformance.reports.store import (
    MAX_FILE,
    RESULTS_FILE,
    captured_files,
    load_recording,
    load_run,
    parse_saved,
    record_path,
    reports_under,
    results_file,
)
from conformance.rules.judge.verdict import judge, judge_exchange
from conformance.wire.captures import Capture, SavedRequest, read_har, refuse_other_files
from conformance.wire.credentials import clean_body
from conformance.wire.pasted.literals import why_not_json
from conformance.wire.pasted.outputs import find_outputs

_EVENTS = re.compile(rb"(^|[\r\n])(data|event):")
_SUFFIXES = (".sse", ".json", ".har")


def judge_saved(*paths: str | os.PathLike[str]) -> Run:
    """Judge what `conformance check` takes, with today's rules. One report keeps its target and its other facts."""
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError(
            "give at least one saved stream, response, exchanges file or report folder, as a path"
        )
    results = [result for path in paths for result in check_path(Path(path).expanduser())]
    exit_code = exit_code_of(results, failed=any(result.outcome is Outcome.FAIL for result in results))
    first = Path(paths[0]).expanduser()
    is_one_report = len(paths) == 1 and (
        is_a_proxys_report(first) or first.name == RESULTS_FILE or (first / RESULTS_FILE).is_file()
    )
    run = load_run(first) if is_one_report else Run(target=Target(mode=Mode.ANY_MODEL), results=[])
    return run.model_copy(update={"results": results, "exit_code": exit_code, "gate": None, **versions()})


def is_a_proxys_report(path: Path) -> bool:
    """A proxy's results can be rebuilt from its exchanges, so they may be truncated or absent."""
    folder = path.parent if path.name == RESULTS_FILE else path
    return folder.is_dir() and bool(captured_files(folder))


def check_path(path: Path) -> Iterator[Result]:
    if is_a_proxys_report(path):
        yield from _check_run(results_file(path))
        return
    if path.is_dir() and not (path / RESULTS_FILE).exists():
        files = reports_under(path) or sorted(
            file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES
        )
        if not files:
            raise InputError(f"{path}: no {', '.join(f'*{suffix}' for suffix in _SUFFIXES)} files")
        for file in files:
            yield from check_path(file)
        return
    path = results_file(path)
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
    judged = []
    for result in results:
        if not (record := record_path(path.parent, result)):
            raise InputError(f"{path}: the exchanges of {result.id} were not saved with it")
        again = judge(load_recording(record))
        # Earlier releases' exchanges do not say what provoked a failure, but their upgraded results do.
        keys = {each.symptom: each.fault for each in result.findings if each.fault}
        findings = [
            each.model_copy(update={"fault": keys.get(each.symptom, each.fault)}) for each in again.findings
        ]
        judged.append(
            again.model_copy(update={"record": result.record, "agreed": result.agreed, "findings": findings})
        )
    yield from deduplicate(judged)


def har_captures(document: Json) -> list[Capture]:
    if not (captures := list(read_har(document, api_at))):
        raise InputError(f"a HAR file with no POST to {' or '.join(api.path for api in APIS.values())}")
    return captures


def api_of_answer(payloads: Sequence[Payload]) -> str | None:
    """Names the API of an answer whose URL is not known."""
    # Every unnamed event is called `message`, so that name is no sign of the Messages API.
    ours = [
        each
        for each in payloads
        if each.event_name != "message" or "type" in each.data or "choices" in each.data
    ]
    return next((name for name, api in APIS.items() if api.recognises(ours)), None)


def _check_captures(path: Path, data: bytes, document: Json) -> Iterator[Result]:
    refuse_other_files(data)
    if "log" in document:
        for number, capture in enumerate(har_captures(document), 1):
            yield _check_capture(f"{path}#{number}", capture, knows_request=True)
        return
    captures = find_outputs(data)
    # A session may also list the models, or ask whether the server is up.
    captures = [each for each in captures if each.request and api_at(each.request.path)] or captures
    for number, capture in enumerate(captures, 1):
        if capture.status is None and (why := _why_not_a_response(capture.body)):
            raise InputError(why)
        yield _check_capture(f"{path}#{number}" if len(captures) > 1 else str(path), capture)


def _why_not_a_response(data: bytes) -> str | None:
    text = data.decode(errors="replace")
    if document := parse_object(text):
        payloads = read_frames(data, False, None).payloads
        is_request = "model" in document and not (api_of_answer(payloads) or _other_protocol(payloads))
        return "a request, not a response; save what the server sent back" if is_request else None
    if _EVENTS.search(data):
        return None
    try:
        parse_json(text)
    except NotJson as error:
        if parse_object(text.lstrip().partition("\n")[0]):
            return "JSON with more after it; give one body, or a stream with its `data:` lines"
        if text.lstrip().startswith(("{", "[")):
            return why_not_json(text, error)
        return "neither JSON nor server-sent events: no line starts with `data:`"
    return "JSON, but not a response, saved exchanges or a HAR file"


def _other_protocol(payloads: Sequence[Payload]) -> str | None:
    """Names a protocol whose answers share fields with those of an API."""
    objects = [each.data for each in payloads]
    choices = [choice for each in objects for choice in as_dicts(each.get("choices"))]
    has_text = any("text" in each for each in choices)
    if has_text and not any("delta" in each or "message" in each for each in choices):
        return "the older /v1/completions"
    signs = {
        "jsonrpc": "JSON-RPC, as an MCP server speaks it",
        "done": "Ollama's own API",
        "candidates": "Gemini's own API",
        "completion": "an API for plain completions",
    }
    first = objects[0] if objects and not choices else {}
    return next((name for key, name in signs.items() if key in first), None)


def _check_capture(name: str, capture: Capture, knows_request: bool = False) -> Result:
    """A command above an output names the API. Its body is not used, since the output may have been edited."""
    status = 200 if capture.status is None else capture.status
    streamed = not capture.body.lstrip().startswith((b"{", b"<")) and bool(_EVENTS.search(capture.body))
    sent = capture.request or SavedRequest(None)
    api = api_at(sent.path) or APIS[_api_of(read_frames(capture.body, streamed, None).payloads, status)]
    clean = clean_body(sent.body or "", sent.secrets, api.history_field)
    body = clean.text if knows_request and clean.text else compact({"stream": streamed})
    usual = "text/event-stream" if streamed else "application/json"
    headers = {"content-type": usual if capture.content_type is None else capture.content_type}
    request = Request(api=api.name, url="", body=body)
    exchange = Exchange(
        request=request, status=status, headers=headers, body=clean.secrets.blank(capture.body)
    )
    result = judge_exchange(name, exchange)
    if not capture.missing:
        return result
    # Without the body, only a status that is a fault in itself can be judged.
    findings = [each for each in result.musts if status >= 500 and each.rule != "error.body"]
    outcome = Outcome.FAIL if findings else Outcome.ERROR
    return Result(id=name, api=api.name, outcome=outcome, reason=capture.missing, findings=findings)


def _api_of(payloads: Sequence[Payload], status: int) -> str:
    other = _other_protocol(payloads)
    if not other and (api := api_of_answer(payloads)):
        return api
    # An error, or a stream with no JSON in it, looks the same in every API.
    if other or (status == 200 and not all(map(read_error, payloads))):
        unknown = f"not a stream or a response of any API that the suite knows ({', '.join(APIS)})"
        raise InputError(f"{unknown}; it is an answer of {other}" if other else unknown)
    return next(iter(APIS))
