"""Tells what kind of file a user has, and reads the request or the tools in it."""

import codecs
import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import json5

from conformance.apis import APIS, api_at
from conformance.apis.common.api import Api
from conformance.apis.common.response import read_frames
from conformance.catalog.tool_lists import read_tool_list
from conformance.core.errors import InputError
from conformance.core.files import MIB, parse_toml, read_bytes
from conformance.core.jsonvalues import Json, NotJson, as_dict, parse_json, parse_object
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import CaseRecording
from conformance.core.records.tools import Tool
from conformance.core.text import counted
from conformance.engine.saved import api_of_answer, har_captures, is_a_proxys_report
from conformance.reports.store import (
    judged_steps,
    load_recording,
    load_run,
    parse_saved,
    record_path,
    results_file,
)
from conformance.rules.judge.verdict import as_captured, judge
from conformance.tools.doctor.mcp_config import McpConfig, read_mcp_config
from conformance.tools.doctor.saved_request import GivenRequest, api_of_body, is_for_another_api, to_send
from conformance.wire.captures import SavedRequest, refuse_other_files
from conformance.wire.pasted.literals import why_not_json
from conformance.wire.pasted.requests import find_requests, requests_in
from conformance.wire.pasted.tidy import fenced_blocks, tidy

MAX_INPUT = 256 * MIB
# The reader of JSON with comments is slow.
MAX_COMMENTED = 128 * 1024
MAX_TOOLS = 5000
_A_RESPONSE = "a response, not a request; `conformance check` judges those"
_NO_REQUEST = "it holds no request, no tools and no MCP servers"
_INSTEAD = "`conformance proxy` saves requests whole"
# If a text holds no request, these signs tell what it is instead.
_WITHOUT_A_REQUEST = {
    r"^\s*(data:|event:|HTTP/\d)": _A_RESPONSE,
    r"SamplingParams\(": f"a log of vLLM or SGLang, which shows the rendered prompt and not the request; {_INSTEAD}",
    r"\bmessages: \[": f"an object as JavaScript writes it; print it with JSON.stringify. {_INSTEAD}",
    r"\bmessages=\[": f"Python code, which is not run; {_INSTEAD}",
    r"(?m)^mcpServers:": "an MCP configuration in YAML; only JSON and TOML are read",
    r"\bPOST\b": f"a log that names requests, but holds no body; {_INSTEAD}",
}

Given = GivenRequest | McpConfig | list[Tool]


@dataclass(frozen=True)
class _Saved:
    """One request among those of a file."""

    request: SavedRequest
    api: Api | None = None
    faults: Sequence[str] = ()


def read_input(path: Path, api: Api | None = None, number: int | None = None) -> Given:
    """`number` chooses, from 1, among several requests."""
    path = results_file(path)
    try:
        if is_a_proxys_report(path):
            return _from_report(path, api, number)
        data = read_bytes(path, MAX_INPUT).removeprefix(codecs.BOM_UTF8)
        refuse_other_files(data)
        # A log may hold half a character, far from the request.
        text = data.decode(errors="surrogateescape")
        try:
            value = parse_json(text)
        except NotJson:
            found = _in_text(path, tidy(text))
        else:
            if "results" in as_dict(value) and "target" in value:
                return _from_report(path, api, number)
            found = _in_json(path, text, value)
        return _choose(found, path, api, number) if isinstance(found, tuple) else found
    except InputError as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None


def _in_json(path: Path, text: str, value: Any) -> tuple[_Saved, ...] | McpConfig | list[Tool]:
    document = as_dict(value)
    if "trials" in document:
        return _from_recording(parse_saved(CaseRecording, text, path))
    if "entries" in as_dict(document.get("log")):
        return _from_har(document)
    if api_of_body(document):
        return (_Saved(SavedRequest(text)),)
    if config := read_mcp_config(document, path):
        return config
    tools = _limited(read_tool_list(value) or _tools_one_by_one([document]))
    if found := tools or tuple(map(_Saved, requests_in(value))):
        return found
    is_a_response = api_of_answer(read_frames(text.encode(errors="replace"), False, None).payloads)
    raise InputError(_A_RESPONSE if is_a_response else _NO_REQUEST)


def _in_text(path: Path, text: str) -> tuple[_Saved, ...] | McpConfig | list[Tool]:
    blocks = [text] if path.suffix.lower() == ".toml" else fenced_blocks(text) or [text]
    # A configuration comes first, because the command of one of its servers may be curl.
    for value in _configurations(path, blocks):
        if config := read_mcp_config(as_dict(value), path):
            return config
    found = find_requests(text)
    # The command above a list of tools is the one that asked an MCP server for them.
    if requests := [
        each for each in found.requests if "jsonrpc" not in (parse_object(each.body or "") or {})
    ]:
        return tuple(map(_Saved, requests))
    # Several objects are the pages of one list, or its tools one by one.
    pages = [tools for each in found.objects if (tools := read_tool_list(each))]
    tools = list({tool.name: tool for page in pages for tool in page}.values())
    if listed := _limited(tools or _tools_one_by_one(found.objects)):
        return listed
    if config := next(filter(None, (read_mcp_config(each, path) for each in found.objects)), None):
        return config
    if found.has_commands and not found.requests:
        raise InputError("a command that sends no body")
    raise InputError(_why_nothing(text, blocks[0]))


def _configurations(path: Path, blocks: Sequence[str]) -> Iterator[Any]:
    room = MAX_COMMENTED
    for block in blocks:
        if path.suffix.lower() == ".toml" or re.search(r"^ *\[mcp_servers[.\]]", block, re.M):
            if len(block) > MIB:
                raise InputError("TOML larger than the limit of 1 MiB")
            yield parse_toml(block, path)
        elif re.search(r'(mcp|[sS]ervers)"?\s*:\s*\{', block) and (room := room - len(block)) >= 0:
            # A README often shows the one key, without the braces around it.
            whole = f"{{{block}\n}}" if block.lstrip().startswith('"') else block
            with contextlib.suppress(ValueError, RecursionError):
                yield parse_json(json.dumps(json5.loads(whole)))


def _tools_one_by_one(objects: Sequence[Json]) -> list[Tool]:
    tools = [tool for each in objects for tool in read_tool_list([each]) or ()]
    return tools if any(tool.parameters for tool in tools) else []


def _limited(tools: list[Tool]) -> list[Tool]:
    if len(tools) > MAX_TOOLS:
        raise InputError(f"more than the limit of {MAX_TOOLS:,} tools")
    return tools


def _why_nothing(text: str, block: str) -> str:
    if why := next((why for sign, why in _WITHOUT_A_REQUEST.items() if re.search(sign, text[:MIB])), None):
        return why
    if re.match(r"\s*([{/]|\[\s*[\[{])", block):
        try:
            parse_json(block)
        except NotJson as error:
            return why_not_json(block, error)
    return _NO_REQUEST


def _from_har(document: Json) -> tuple[_Saved, ...]:
    saved = []
    for capture in har_captures(document):
        if not (capture.request and (api := api_at(capture.request.path))):
            continue
        request = Request(api=api.name, url="", body=capture.request.body or "")
        headers = {"content-type": capture.content_type or ""}
        exchange = Exchange(request=request, status=capture.status, headers=headers, body=capture.body)
        musts = judge(as_captured("", exchange)).musts if capture.status and not capture.missing else []
        problem = "" if request.body else "the HAR file was saved without this request's body"
        sent = replace(capture.request, failed=(capture.status or 0) >= 400, problem=problem)
        saved.append(_Saved(sent, api, [each.rule for each in musts]))
    return tuple(saved)


def _from_recording(recording: CaseRecording) -> tuple[_Saved, ...]:
    result = judge(recording)
    return tuple(
        _Saved(
            SavedRequest(
                request.body,
                headers=[*request.headers.items()],
                notes=("The client had compressed the request. It was sent without compression.",)
                * bool(request.compression),
            ),
            APIS.get(request.api),
            [finding.rule for finding in result.musts if finding.step == index],
        )
        for index, request in enumerate(step.exchange.request for step in judged_steps(result, recording))
        if not request.side
    )


def _from_report(path: Path, api: Api | None, number: int | None) -> GivenRequest:
    """`number` counts the folder's exchanges files, or the requests of its only one."""
    results = [result for result in load_run(path).results if result.record]
    is_one = len(results) == 1
    failed = [index for index, each in enumerate(results, 1) if each.musts]
    index = _number(1 if is_one else number, failed, len(results))
    if not (record := record_path(path.parent, results[index - 1])):
        raise InputError(f"the exchanges of {results[index - 1].id} were not saved with it")
    saved = _from_recording(load_recording(record))
    if is_one:
        return _choose(saved, path, api, number)
    step = _number(None, [at for at, each in enumerate(saved, 1) if each.faults], len(saved))
    given = _choose(saved[step - 1 : step], path, api, None)
    took = f"Took request {index} of {len(results)}, from {results[index - 1].id}; --request chooses another."
    return replace(given, notes=[took, *given.notes])


def _number(asked: int | None, preferred: Sequence[int], count: int) -> int:
    if not count or (asked or 0) > count:
        raise InputError(f"it holds {counted(count, 'request')}")
    return asked or max(preferred, default=count)


def _choose(saved: Sequence[_Saved], path: Path, api: Api | None, number: int | None) -> GivenRequest:
    ours = [(index, each) for index, each in enumerate(saved, 1) if not is_for_another_api(each.request)]
    ours = [(index, each) for index, each in ours if not each.request.is_aside] or ours
    failed = [index for index, each in ours if each.faults or each.request.failed]
    number = _number(number, failed or [index for index, _ in ours], len(saved))
    chosen = saved[number - 1]
    which = f"request {number} of {len(saved)}"
    line = f"line {chosen.request.line}" if chosen.request.line else ""
    try:
        given = to_send(chosen.request, api, chosen.api, path.parent)
    except InputError as error:
        others = f". That is {which}; --request chooses another" if len(saved) > 1 else ""
        raise InputError(f"{line}{': ' if line else ''}{error}{others}") from None
    took = [f"Took {which}{', at ' if line else ''}{line}; --request chooses another."] * (len(saved) > 1)
    return replace(given, saved_faults=chosen.faults, notes=[*took, *given.notes])
