"""Judges what was saved: a report folder, a case's exchanges, or a bare stream or body."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from conformance.apis.answer import Answer
from conformance.apis.values import parse_object
from conformance.errors import InputError
from conformance.files import read_bytes
from conformance.judge.doubts import obstacle
from conformance.judge.findings import examine
from conformance.judge.trial import Recording
from conformance.judge.verdict import judge, outcome_of
from conformance.results.model import Result
from conformance.results.store import MAX_FILE, RESULTS_FILE, load_recording, load_run, parse_saved
from conformance.terms import Api, Outcome
from conformance.wire.exchange import Exchange, Request

_RESPONSES = re.compile(rb'"(type|object)"\s*:\s*"response[."]|event: ?response\.')
_EVENTS = re.compile(rb"(^|[\r\n])(data|event):")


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
        yield judge(parse_saved(Recording, text, path))
    elif "results" in keys:
        yield from _check_run(path)
    elif keys & {"choices", "output", "error"} or _EVENTS.search(data):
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
    api = Api.RESPONSES if _RESPONSES.search(body) else Api.CHAT
    request = Request(api=api, url="", body='{"stream":true}' if streamed else "{}")
    headers = {"content-type": "text/event-stream" if streamed else "application/json"}
    answer = Answer(Exchange(request=request, status=200, headers=headers, body=body))
    if why := obstacle(answer):
        return Result(id=str(path), api=api, outcome=Outcome.ERROR, reason=why)
    findings = examine(answer)
    return Result(id=str(path), api=api, outcome=outcome_of(findings), findings=findings)
