"""The cases that are written once, and run in the request shape of each client that needs them."""

from collections.abc import Iterator
from dataclasses import replace

from conformance.catalog.library import Library
from conformance.catalog.offering import handling_of, offered_name
from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import is_for_each_client, matches
from conformance.core.jsonvalues import Json, as_list, compact
from conformance.core.paths import CASES
from conformance.core.yamlfile import Document

BYTES_PER_TOKEN = 4.3
"""What a real vocabulary makes of an agent's first request; docs/adding-a-client.md has the measurement."""


def documents_of(name: str, document: Document, library: Library) -> Iterator[Document]:
    """Gives such a case once for each client and API, with the parameter `client`. Any other is given as it is."""
    if not (is_for_each_client(name) and document.path.resolve().is_relative_to(CASES.resolve())):
        yield document
        return
    for client, profile in PROFILES.items():
        for api in (
            profile.apis if any(matches(each, name) for need in profile.needs for each in need.cases) else ()
        ):
            parameters = {"client": {client: _parameter(profile.usual_request(api), document.data, library)}}
            yield replace(document, data=document.data | {"parameters": parameters})


def _parameter(shape_name: str, case: Json, library: Library) -> Json:
    shape = library.shape(shape_name)
    sent = shape.model_dump(include={"instructions", "opening", "tools"}, exclude_defaults=True)
    fields: Json = {
        "shape": shape_name,
        "streams": [True] if PROFILES[shape.client].always_streams else [True, False],
        "tokens": round((shape.size or len(compact(sent))) / BYTES_PER_TOKEN),
    }
    handling = handling_of(shape)
    for server in as_list(case.get("mcp")):
        fields["namespace"] = handling.namespace and offered_name(handling.namespace, handling, server)
        # Calls with and without a namespace are different scripts, so their cues have to differ.
        fields["server"] = fields["namespace"] or server
        for tool in library.tools(f"{server}/*"):
            fields[tool.name] = offered_name(handling.name, handling, server, tool.name)
    return fields
