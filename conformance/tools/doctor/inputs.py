"""Tells what kind of file a user has, and reads the request or the tools in it."""

import contextlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import json5

from conformance.apis import APIS, api_at
from conformance.apis.common.api import Api
from conformance.apis.common.response import read_frames
from conformance.catalog.tool_lists import read_tool_list
from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text, read_toml
from conformance.core.jsonvalues import Json, NotJson, as_dict, as_text, compact, parse_json, parse_object
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import CaseRecording
from conformance.core.records.tools import Tool
from conformance.core.text import counted
from conformance.reports.store import RESULTS_FILE, load_recording, load_run, parse_saved
from conformance.rules.judge.verdict import as_captured, judge
from conformance.tools.doctor.mcp_config import McpConfig, read_mcp_config
from conformance.wire.captures import read_har, replayable
from conformance.wire.credentials import secrets_among
from conformance.wire.curl import is_curl_command, read_curl_command

MAX_INPUT = 256 * MIB
MAX_REQUEST = 16 * MIB
# The reader of JSON with comments is slow.
MAX_COMMENTED = 128 * 1024
MAX_TOOLS = 5000
_A_RESPONSE = "a response, not a request; `conformance check` judges those"
_KEY_FIELD = re.compile(r"(\w+[_-])?(api[_-]?key|authorization|authorization_token|access_token)", re.I)


@dataclass(frozen=True)
class GivenRequest:
    api: Api
    body: Json
    headers: dict[str, str] = field(default_factory=dict)
    saved_faults: Sequence[str] = ()
    """What was wrong with the answer that the file holds."""
    note: str = ""


Given = GivenRequest | McpConfig | list[Tool]


@dataclass(frozen=True)
class _Saved:
    """One request among those of a file."""

    api: Api | None
    text: str
    headers: dict[str, str] = field(default_factory=dict)
    faults: Sequence[str] = ()


def read_input(path: Path, api: Api | None = None, number: int | None = None) -> Given:
    """`number` chooses, from 1, among several requests."""
    path = path / RESULTS_FILE if path.is_dir() else path
    text = read_text(path, MAX_INPUT)
    try:
        found = _read(path, text)
        return _choose(found, api, number) if isinstance(found, tuple) else found
    except InputError as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None


def _read(path: Path, text: str) -> tuple[_Saved, ...] | McpConfig | list[Tool]:
    if not text.strip():
        raise InputError("the file is empty")
    if is_curl_command(text):
        return (_from_curl(text),)
    data = _parse(path, text)
    document = as_dict(data)
    if "trials" in document:
        return _from_recording(parse_saved(CaseRecording, text, path))
    if "results" in document and "target" in document:
        return _from_report(path)
    if "entries" in as_dict(document.get("log")):
        return _from_har(document)
    if any(api.recognises_request(document) for api in APIS.values()):
        return (_Saved(None, compact(document)),)
    if config := read_mcp_config(document):
        return config
    if tools := read_tool_list(data):
        if len(tools) > MAX_TOOLS:
            raise InputError(f"more than the limit of {MAX_TOOLS:,} tools")
        return tools
    if any(api.recognises(read_frames(text.encode(), False, None).payloads) for api in APIS.values()):
        raise InputError(_A_RESPONSE)
    raise InputError("it holds no request, no tools and no MCP servers")


def _parse(path: Path, text: str) -> Any:
    if re.match(r"\s*(data:|event:|HTTP/)", text):
        raise InputError(_A_RESPONSE)
    if path.suffix.lower() == ".toml" or re.search(r"^\[mcp_servers[.\]]", text, re.M):
        return read_toml(path, MIB)
    try:
        return parse_json(text)
    except NotJson as error:
        if len(text) <= MAX_COMMENTED and "mcp" in text:
            with contextlib.suppress(ValueError, RecursionError):
                return parse_json(json.dumps(json5.loads(text)))
        if text.lstrip().startswith(("{", "[", "/")):
            raise InputError(f"not valid JSON: {error}") from None
        raise InputError("not JSON, TOML or a curl command") from None


def _from_curl(text: str) -> _Saved:
    if len(text) > MAX_REQUEST:
        raise InputError(f"a curl command larger than the limit of {MAX_REQUEST // MIB} MiB")
    command = read_curl_command(text)
    url, _, query = command.url.partition("?")
    keys = secrets_among([*command.headers, *parse_qsl(query)])
    # A short key, such as `ollama`, is a placeholder, and may be part of the model's name.
    model = as_text((parse_object(command.body) or {}).get("model"))
    return _Saved(api_at(url), keys.except_in(model).blank_text(command.body), replayable(command.headers))


def _from_har(document: Json) -> tuple[_Saved, ...]:
    saved = []
    for capture in read_har(document, [api.path for api in APIS.values()]):
        if (api := api_at(capture.url)) and capture.request_body:
            request = Request(api=api.name, url="", body=capture.request_body)
            headers = {"content-type": capture.content_type or ""}
            exchange = Exchange(request=request, status=capture.status, headers=headers, body=capture.body)
            was_answered = capture.status and (capture.body or capture.status >= 400)
            musts = judge(as_captured("", exchange)).musts if was_answered else []
            saved.append(
                _Saved(api, capture.request_body, capture.request_headers, [each.key for each in musts])
            )
    if not saved:
        raise InputError(f"a HAR file with no request to {' or '.join(api.path for api in APIS.values())}")
    return tuple(saved)


def _from_recording(recording: CaseRecording) -> tuple[_Saved, ...]:
    result = judge(recording)
    steps = recording.attempts[result.attempt].steps if recording.attempts else []
    return tuple(
        _Saved(
            APIS.get(request.api),
            request.body,
            replayable(request.headers.items()),
            [finding.key for finding in result.musts if finding.step == index],
        )
        for index, request in enumerate(step.exchange.request for step in steps)
        if not request.side
    )


def _from_report(path: Path) -> tuple[_Saved, ...]:
    """The last exchanges that failed, or else the last of all."""
    results = [result for result in load_run(path).results if result.record]
    for result in ([each for each in results if each.musts] or results)[-1:]:
        record = (path.parent / str(result.record)).resolve()
        if record.is_relative_to(path.parent.resolve()):
            return _from_recording(load_recording(record))
    return ()


def _choose(saved: Sequence[_Saved], api: Api | None, number: int | None) -> GivenRequest:
    if not saved or (number or 0) > len(saved):
        raise InputError(f"it holds {counted(len(saved), 'request')}")
    failed = [index for index, each in enumerate(saved, 1) if each.faults]
    chosen = saved[(number := number or max(failed, default=len(saved))) - 1]
    if len(chosen.text) > MAX_REQUEST:
        raise InputError(f"the request is larger than the limit of {MAX_REQUEST // MIB} MiB")
    try:
        body = _without_keys(as_dict(parse_json(chosen.text)))
    except NotJson as error:
        raise InputError(f"the request's body is not valid JSON: {error}") from None
    recognised = [each for each in APIS.values() if each.recognises_request(body)]
    if not recognised and not (chosen.api and body):
        raise InputError(f"the body is not a request of any API that the suite knows ({', '.join(APIS)})")
    note = f"Took request {number} of {len(saved)}; --request chooses another." if len(saved) > 1 else ""
    return GivenRequest(api or chosen.api or recognised[-1], body, chosen.headers, chosen.faults, note)


def _without_keys(value: Any) -> Any:
    """Gateways take keys in the body too. A schema's property of such a name is an object, and stays."""
    if isinstance(value, list):
        return [_without_keys(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: _without_keys(inner)
        for name, inner in value.items()
        if not (isinstance(inner, str) and _KEY_FIELD.fullmatch(name))
    }
