"""How the reference carries images, with a stand-in for libmtmd. tests/faults runs the real one."""

import base64
from dataclasses import replace

import pytest
from starlette.testclient import TestClient

from conformance.reference.app import create_app
from conformance.reference.dialects import DIALECTS
from conformance.reference.engine.scheduler import Scheduler
from conformance.reference.images import ImageToken
from conformance.reference.model import Model
from tests.reference.parrot import TEMPLATE, VOCABULARY, Parrot, serving


class Seeing(Parrot):
    def decode(self, chunks):
        kinds = {type(token) for chunk in chunks for token in chunk.tokens}
        assert kinds == {int} or (kinds == {ImageToken} and len(chunks) == 1)
        return super().decode(chunks)


def see(file):
    """It gives more tokens than a batch holds."""
    return [ImageToken(file[0])] * 300


@pytest.fixture(scope="module")
def client():
    scheduler = Scheduler(Seeing())
    model = Model("parrot", TEMPLATE, DIALECTS["hermes"](TEMPLATE), replace(VOCABULARY, see=see), 4096)
    with TestClient(create_app(model, scheduler, {})) as client:
        yield client
    scheduler.close()


def url(file):
    return f"data:image/png;base64,{base64.b64encode(file).decode()}"


def ask(client, *urls):
    content = [{"type": "image_url", "image_url": {"url": each}} for each in urls]
    body = {"model": "parrot", "messages": [{"role": "user", "content": content}]}
    return client.post("/v1/chat/completions", json=body)


def test_the_cache_holds_up_to_the_first_image_that_differs(client):
    usages = [ask(client, url(b"a"), url(second)).json()["usage"] for second in (b"b", b"b", b"c")]
    _, same, other = (each["prompt_tokens_details"]["cached_tokens"] for each in usages)
    assert same == usages[0]["prompt_tokens"] - 1 > 600
    assert 300 < other < 600


def test_a_large_file_is_not_taken_for_a_long_prompt(client):
    assert ask(client, url(b"a" * 100_000)).status_code == 200


@pytest.mark.parametrize(
    ("urls", "message"),
    [
        (["file.png"], "messages[0].content[0].image_url.url: must be an image in base64"),
        (["data:image/png;base64,é"], "is not valid base64"),
        ([url(b"a")] * 101, "may hold 100 images"),
    ],
)
def test_what_is_refused(client, urls, message):
    reply = ask(client, *urls)
    assert reply.status_code == 400
    assert message in reply.json()["error"]["message"]


def test_a_model_without_a_projector_refuses_an_image():
    with serving() as client:
        reply = ask(client, url(b"a"))
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "invalid_image")
