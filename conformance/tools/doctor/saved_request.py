"""Turns a request as a file holds it into the one that is sent, with a note for each difference."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance.apis import APIS, api_at
from conformance.apis.common.api import Api
from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text
from conformance.core.jsonvalues import Json, NotJson, as_dict, compact, parse_json, parse_object
from conformance.core.text import one_line
from conformance.wire.captures import SavedRequest, replayable
from conformance.wire.credentials import clean_body
from conformance.wire.pasted.literals import why_not_json

MAX_REQUEST = 16 * MIB
_MAX_NAMED = 6
# These are base URLs, as LiteLLM logs them, and paths that end in a variable.
_OPEN_PATH = re.compile(r"(.*/(v\d\w*|openai|api|deployments/[^/]+))?/*|.*[$%{][^/]*")
# These say how the body travels, and the doctor sends its own.
_TRANSPORT_HEADER = re.compile(r"content-(type|length)|host|connection|accept(-encoding)?|:.*", re.I)
_SHORTENED = re.compile(r"<Truncated in logs>|litellm_truncated|\.\.\. ?[\[(]truncated", re.I)
_PLACEHOLDER = re.compile(r'(?<!\\)"(\$\{?[A-Z][A-Z_0-9]+\}?|\{\{[\w.-]+\}\}|%[A-Z_]{3,}%)"')


@dataclass(frozen=True)
class GivenRequest:
    api: Api
    body: Json
    headers: dict[str, str] = field(default_factory=dict)
    saved_faults: Sequence[str] = ()
    """The keys of the faults in the answer that the file holds."""
    notes: Sequence[str] = ()
    """The notes say which request of the file this is, and how it differs from the file."""
    agent: str | None = None
    """The client whose configuration the file is."""


def api_of_body(body: Json) -> Api | None:
    return next((api for api in reversed(APIS.values()) if api.recognises_request(body)), None)


def is_for_another_api(request: SavedRequest) -> bool:
    return not (api_at(request.path) or _OPEN_PATH.fullmatch(request.path[-300:]))


def to_send(request: SavedRequest, asked: Api | None, saved_as: Api | None, folder: Path) -> GivenRequest:
    """`asked` is the user's choice, and `saved_as` the file's. A command's body may lie in `folder`."""
    notes, path = list(request.notes), one_line(request.path[:100])
    if request.problem:
        raise InputError(request.problem)
    if is_for_another_api(request) and not asked:
        raise InputError(
            f"the request is for {path}, which is none of the APIs that the suite knows ({', '.join(APIS)}); "
            "--api sends its body to one of them"
        )
    text = request.body or ""
    if request.body_file is not None:
        file, text = _body_file(request.body_file, folder)
        notes.append(f"The body was read from {file}.")
    body = _parse(text, notes)
    if request.is_python:
        notes.append("The file holds the body as a Python dict, which was sent as JSON.")
    if request.is_python and isinstance(body.get("extra_body"), dict):
        text = compact({name: body[name] for name in body if name != "extra_body"} | body["extra_body"])
        notes.append("The fields of extra_body were moved up into the body, as the Python SDKs do.")
    named = saved_as or api_at(request.path)
    if not body or not (api := asked or named or api_of_body(body)):
        raise InputError(f"the body is not a request of any API that the suite knows ({', '.join(APIS)})")
    if asked and asked is not named and (named or is_for_another_api(request)):
        notes.append(
            f"The file's request is for {path or (named and named.path)}; --api sent it to {api.path}."
        )
    elif request.url and not (asked or named):
        notes.append(
            f"The file's URL names no API, so the body's fields chose {api.path}; --api chooses another."
        )
    clean = clean_body(text, request.secrets, api.history_field, drop=True)
    if clean.fields:
        notes.append(f"These fields hold a secret, and were left out or starred: {some(clean.fields)}.")
    if clean.quoted_a_secret:
        notes.append("The request's text repeats one of its keys, which was starred there.")
    headers = replayable(request.headers)
    notes += _differences(request, headers, clean.text)
    return GivenRequest(api, parse_json(clean.text), headers, notes=notes)


def _body_file(name: str, folder: Path) -> tuple[Path, str]:
    """Only a request is taken, because somebody else's command could name any file of the user's."""
    named = Path(name)
    for path in (folder / named, named, folder / named.name):
        try:
            if not (path := path.expanduser()).is_file():
                continue
        except (OSError, RuntimeError):
            continue
        text = read_text(path, MAX_REQUEST)
        if not api_of_body(parse_object(text) or {}):
            raise InputError(
                f"the command takes its body from {one_line(name)}, which is not a request in JSON"
            )
        return path, text
    raise InputError(
        f"the command takes its body from a file, {one_line(name[:200])}, "
        "which is neither beside it nor in this folder"
    )


def _parse(text: str, notes: list[str]) -> Json:
    if len(text) > MAX_REQUEST:
        raise InputError(f"the request is larger than the limit of {MAX_REQUEST // MIB} MiB")
    if re.search("[\udc80-\udcff]", text):
        raise InputError("the request is not UTF-8; save the file as UTF-8")
    try:
        body = as_dict(parse_json(text))
    except NotJson as error:
        raise InputError(f"the request's body is {why_not_json(text, error)}") from None
    twice: list[str] = []

    def find_twice(pairs: list[tuple[str, Any]]) -> None:
        if len(dict(pairs)) < len(pairs):
            twice.extend(name for name, count in Counter(name for name, _ in pairs).items() if count > 1)

    json.loads(text, object_pairs_hook=find_twice)
    if twice:
        notes.append(f"An object names these fields twice, and only the last value was sent: {some(twice)}.")
    return body


def _differences(request: SavedRequest, headers: dict[str, str], text: str) -> Iterator[str]:
    if request.method.upper() != "POST":
        yield f"The file's method is {one_line(request.method[:20])}, and the request was sent with POST."
    names = [name.lower() for name, _ in request.headers if re.fullmatch(r"[\w-]{1,60}", name)]
    if dropped := [name for name in names if name not in headers and not _TRANSPORT_HEADER.fullmatch(name)]:
        yield f"These headers of the file were not sent: {some(dropped)}. --api-key-env and --header give yours."
    if request.query:
        yield "The query of the file's URL was not sent."
    if shortened := _SHORTENED.search(text):
        yield f'The log shortened some of the text ("{shortened[0]}"), so less was sent than the agent sent.'
    if placeholders := _PLACEHOLDER.findall(text):
        yield f"These look like variables that were never filled in, and were sent as they are: {some(placeholders)}."


def some(names: Iterable[str]) -> str:
    distinct = [one_line(name[:80]) for name in dict.fromkeys(names)]
    more = f" and {len(distinct) - _MAX_NAMED:,} more" if len(distinct) > _MAX_NAMED else ""
    return ", ".join(distinct[:_MAX_NAMED]) + more
