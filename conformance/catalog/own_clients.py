"""A user's own client files. A name that would silently decide nothing is an error."""

import difflib
from collections.abc import Collection, Iterator

from conformance.apis import APIS
from conformance.core.clients.files import name_of, read_client
from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import case_name, matches
from conformance.core.jsonvalues import Location, as_dict
from conformance.core.paths import CASES
from conformance.core.records.client import ClientFile
from conformance.core.yamlfile import Document
from conformance.rules import RULES

_added: set[str] = set()


def is_client_file(document: Document) -> bool:
    """A file of clients/ may also be one request shape, which names its client."""
    return "client" not in as_dict(document.data)


def add_client(document: Document, own_cases: Collection[str]) -> None:
    client = read_client(document)
    shipped = {path.relative_to(CASES).with_suffix("").as_posix() for path in CASES.glob("*/*.yaml")}
    known: dict[str, Collection[str]] = {"API": APIS, "rule": RULES, "case": {*shipped, *own_cases}}
    for at, kind, name in _names_in(client):
        if not any(matches(name, each) for each in known[kind]):
            close = difflib.get_close_matches(name, known[kind], n=1)
            raise document.error(
                at, f"no {kind} is named {name}" + "".join(f"; did you mean {c}?" for c in close)
            )
    for other, profile in PROFILES.items():
        for shape in (
            client.requests.keys() & profile.requests.keys() if other != name_of(document.path) else ()
        ):
            raise document.error(("requests", shape), f"{profile.label} already has a request of this name")
    PROFILES[name_of(document.path)] = client
    _added.add(name_of(document.path))


def forget_own_clients() -> None:
    while _added:
        PROFILES.forget(_added.pop())


def _names_in(client: ClientFile) -> Iterator[tuple[Location, str, str]]:
    yield from ((("apis", index), "API", api) for index, api in enumerate(client.apis))
    for index, need in enumerate(client.needs):
        yield from (
            (("needs", index, "cases", n), "case", case_name(each)) for n, each in enumerate(need.cases)
        )
        if need.rule:
            yield ("needs", index, "rule"), "rule", need.rule
    yield from ((("gets_by_without", n), "case", each) for n, each in enumerate(client.gets_by_without))
    for key in ("breaks", "copes"):
        yield from (((key, fault), "rule", fault.partition("/")[0]) for fault in getattr(client, key))
        for version, sections in client.measured.items():
            for api, section in sections.items():
                for index, fault in enumerate(getattr(section, key)):
                    yield ("measured", version, api, key, index), "rule", fault.partition("/")[0]
