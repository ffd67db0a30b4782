"""Finds, validates and expands the cases of a folder."""

import contextlib
import functools
import hashlib
import itertools
import json
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import pydantic

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.catalog.checks import check_case, check_names
from conformance.catalog.each_client import documents_of
from conformance.catalog.forms import forms_sent_by
from conformance.catalog.library import YAML_SUFFIXES, Library, own_client_files
from conformance.catalog.offering import as_own
from conformance.catalog.own_clients import add_client, forget_own_clients, is_client_file
from conformance.catalog.parameters import combinations
from conformance.catalog.schema_forms import packed
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import ConformanceError, InputError
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import Json
from conformance.core.paths import CASES, cache_dir, source_digest
from conformance.core.records.case import DEFAULT_APIS, CaseSpec
from conformance.core.records.script import Call
from conformance.core.records.tools import ClientShape, Tool
from conformance.core.yamlfile import Document, load_yaml

KEPT_CATALOGUES = 4
_NOT_CASES = {"toolsets", "clients", "snapshots", "schema-forms"}
# These change nothing that is sent or expected. The ids already say which APIs a case runs on.
_NOT_IN_THE_DIGEST = {"purpose", "sources", "apis", "not_on"}


def load_catalog(folders: Sequence[Path] = (), client_files: Sequence[Path] | None = None) -> list[Case]:
    """Every case of `folders`, or of the shipped catalogue if none is given.

    It also registers the clients of `folders` and of `client_files`. Giving the latter forgets any earlier ones.
    """
    if client_files is not None:
        forget_own_clients()
    in_folders = (load_yaml(path) for folder in folders for path in own_client_files(_home_of(folder)))
    for document in (*filter(is_client_file, in_folders), *map(load_yaml, client_files or ())):
        add_client(document, [name for folder in folders for name, _ in _case_files(folder)])
    return _load(folders) if folders else _shipped_catalog()


def _home_of(folder: Path) -> Path:
    return folder if folder.is_dir() else folder.parent


def _load(folders: Sequence[Path]) -> list[Case]:
    cases: dict[str, Case] = {}
    for folder in folders:
        library = Library(_home_of(folder))
        for name, path in _case_files(folder):
            for case in _expand(name, load_yaml(path), library):
                if cases.setdefault(case.id, case) is not case:
                    raise InputError(f"{path}: {case.id} is defined twice, first in {cases[case.id].path}")
    return list(cases.values())


def build_cases(name: str, data: Json) -> list[Case]:
    """Expands `data` as if it had been read from the file NAME.yaml."""
    return list(_expand(name, Document.without_file(Path(f"{name}.yaml"), data), _shipped_library()))


@functools.cache
def _shipped_library() -> Library:
    return Library(CASES)


def catalog_digest(cases: Sequence[Case]) -> str:
    """Changes when anything that is sent or expected does, and not with how a case is described or saved."""
    digest = hashlib.sha256()
    shared: dict[int, str] = {}
    for case in cases:
        digest.update(case.id.encode())
        if case.spec.forms:
            digest.update(repr(forms_sent_by(case)).encode())
        for part in (case.spec, case.shape, *(tool for tools in case.tools for tool in tools)):
            if part is not None:
                if id(part) not in shared:
                    shared[id(part)] = json.dumps(
                        part.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_IN_THE_DIGEST)
                    )
                digest.update(shared[id(part)].encode())
    return digest.hexdigest()[:12]


def _case_files(folder: Path) -> list[tuple[str, Path]]:
    if folder.is_file():
        return [(folder.stem, folder)]
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder of cases")
    found = [
        (relative.with_suffix("").as_posix(), folder / relative)
        for relative in sorted(path.relative_to(folder) for path in folder.rglob("*"))
        if relative.suffix.lower() in YAML_SUFFIXES
        and relative.parts[0] not in _NOT_CASES
        and not any(part.startswith(".") for part in relative.parts)
    ]
    if not found:
        raise InputError(f"{folder}: no case files (*.yaml, *.yml)")
    return found


def _expand(name: str, document: Document, library: Library) -> Iterator[Case]:
    for labels, data in itertools.chain(*map(combinations, documents_of(name, document, library))):
        spec = document.parse(CaseSpec, data, context=APIS)
        check_names(document, spec)
        try:
            read_shape = library.unpadded_shape if spec.abridged else library.shape
            shape = read_shape(spec.client) if spec.client else None
        except LookupError as unknown:
            raise document.error(("client",), str(unknown)) from None
        tools = _tools_by_turn(document, spec, shape, library)
        if spec.abridged:
            tools = tuple(_only_the_called(spec, offered) for offered in tools)
        for api in [shape.api] if shape else _apis_of(document, spec):
            cases = [
                Case(name, labels, api, stream, document.path, spec, shape, tools)
                for stream in _streams(spec)
            ]
            try:
                cases = [*map(packed, cases)]
            except LookupError as unknown:
                raise document.error(("schema_forms", "group"), str(unknown)) from None
            check_case(document, cases[0])
            yield from cases


def _only_the_called(spec: CaseSpec, tools: Sequence[Tool]) -> tuple[Tool, ...]:
    said = [each for turn in spec.turns for each in (turn.model, *(m.assistant or [] for m in turn.history))]
    calls = [part for parts in said for part in parts if isinstance(part, Call)]
    return tuple(tool for tool in tools if any(tool.name == (call.namespace or call.call) for call in calls))


def _streams(spec: CaseSpec) -> list[bool]:
    if "stream" in spec.model_fields_set:
        return spec.stream
    # The mirror is never streamed.
    return (
        [True] if spec.client else [False] if all(turn.only_mirrors for turn in spec.turns) else spec.stream
    )


def _apis_of(document: Document, spec: CaseSpec) -> list[str]:
    if "apis" in spec.model_fields_set:
        return spec.apis
    default = APIS if document.path.resolve().is_relative_to(CASES.resolve()) else DEFAULT_APIS
    if not (apis := [api for api in default if api not in spec.not_on]):
        raise document.error(("not_on",), "leaves no API to run on; name one in `apis`")
    return apis


def _tools_by_turn(
    document: Document, spec: CaseSpec, shape: ClientShape | None, library: Library
) -> tuple[tuple[Tool, ...], ...]:
    def resolve(entries: Sequence[str | Tool], *at: str | int) -> list[Tool]:
        tools: list[Tool] = []
        for index, entry in enumerate(entries):
            try:
                tools += library.mcp_server(str(entry), shape) if at == ("mcp",) else library.tools(entry)
            except LookupError as unknown:
                raise document.error((*at, index), str(unknown)) from None
        return tools

    built_in = [*shape.tools, *(shape.mcp_tools if spec.mcp else ())] if shape else []
    common, servers = resolve(spec.tools, "tools"), resolve(spec.mcp, "mcp")
    return tuple(
        (
            *built_in,
            *as_own(common if turn.tools is None else resolve(turn.tools, "turns", index, "tools"), shape),
            *servers,
        )
        for index, turn in enumerate(spec.turns)
    )


def _shipped_catalog() -> list[Case]:
    """It is kept expanded, because reading and checking every file takes longer than running a case."""
    path = cache_dir() / "catalogues" / f"{_cache_key()}.pickle"
    try:
        cases: list[Case] = pickle.loads(path.read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        cases = _load([CASES])
        with contextlib.suppress(ConformanceError, OSError):  # The cache may be read-only.
            write_atomically(path, pickle.dumps(cases))
            for old in sorted(path.parent.glob("*.pickle"), key=os.path.getmtime)[:-KEPT_CATALOGUES]:
                old.unlink()
    return cases


def _cache_key() -> str:
    digest = hashlib.sha256(repr([sys.version, pydantic.VERSION, source_digest(), *APIS]).encode())
    for path in sorted([*CASES.rglob("*.y*ml"), CASES / "prose.txt"]):
        digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    for client in PROFILES.own():
        digest.update(f"{client.name}{client.model_dump_json()}".encode())
    return digest.hexdigest()[:16]
