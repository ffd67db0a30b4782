"""A mock with any of the APIs, which answers the handshake well and all else as a test says."""

import json

from conformance.apis import APIS
from conformance.catalog.load import load_catalog
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.phrases import HANDSHAKE, Handshake
from conformance.scripted.scripts import scripts_digest
from tests.faults.writer import Said, write
from tests.support import mock
from tests.support.apis import Api


def saying(text, size=3):
    return lambda api, seen: write(api, Said(text), seen.body.get("stream") is True, size)


def server(answer=None, apis=tuple(Api), scripted=False):
    """`answer` gives a Reply for an API and a request. Messages is off by default: its SDK is slow to import."""
    greeting = "A mock."
    if scripted:
        greeting = Handshake("hermes", scripts_digest(load_catalog(), load_dialect("hermes")), True).answer

    def handle(seen):
        path = seen.path.partition("?")[0]
        if path == "/v1/models":
            return mock.reply(200, {"data": [{"id": "m"}]})
        api = next((api for api in APIS if api in apis and path == f"/v1{APIS[api].path}"), None)
        if api is None:
            return mock.error(404, "no such route")
        behave = saying(greeting) if HANDSHAKE in json.dumps(seen.body) else answer or saying("Hello there.")
        reply = behave(api, seen)
        return mock.reply(reply.status, reply.body, reply.content_type)

    return handle
