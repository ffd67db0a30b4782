import asyncio
import gzip
import ssl
import subprocess

import pytest

from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.wire.client import Connection, Endpoint, Limits
from tests.support import mock
from tests.support.apis import Api
from tests.support.command import need, run, write_case


def send(origin, **limits):
    async def go():
        async with Connection(Endpoint(origin, limits=Limits(**limits))) as connection:
            return await connection.send(Request(api=Api.CHAT, url=origin, body="{}"))

    return asyncio.run(go())


def test_raw_bytes_and_arrivals_survive_saving():
    body = b"data: \xff\xe2\x80\xa8\x00\r\n\r\n"
    with mock.serve(lambda _: [mock.SSE_HEAD, body]) as origin:
        exchange = send(origin)
    assert (exchange.status, exchange.body, exchange.ending) == (200, body, Ending.COMPLETE)
    assert exchange.arrivals[-1][0] == len(body)
    assert Exchange.model_validate_json(exchange.model_dump_json()) == exchange


def test_a_compressed_body_is_inflated():
    with mock.serve(lambda _: mock.reply(200, gzip.compress(b"{}"), content_encoding="gzip")) as origin:
        assert send(origin).body == b"{}"


@pytest.mark.parametrize("retry_after", ["0.1", "Thu, 01 Jan 1970 00:00:00 GMT"])
def test_a_rate_limit_is_waited_out(retry_after):
    answers = iter([mock.error(429, "slow down", retry_after=retry_after)] * 2 + [mock.reply(200, {})])
    with mock.serve(lambda _: next(answers)) as origin:
        assert send(origin).status == 200


def test_a_wait_past_the_bound_is_not_begun():
    asked = []
    with mock.serve(lambda seen: asked.append(seen) or mock.error(429, "later", retry_after=3600)) as origin:
        assert send(origin).status == 429
    assert len(asked) == 1


def test_the_environments_proxy_is_used(monkeypatch):
    with (
        mock.serve(lambda seen: mock.reply(200, seen.path.encode())) as proxy,
        mock.serve(mock.says) as origin,
    ):
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        assert send(origin).body.decode() == f"{origin}/"


def test_a_private_ca_is_trusted_only_when_named(tmp_path):
    need("openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split()  # noqa: SIM905
    subprocess.run(
        ["openssl", *request, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with mock.serve(mock.chat_server(), tls) as origin:
        assert "CERTIFICATE_VERIFY_FAILED" in send(origin).detail
        trusted = run("run", origin, "--cases", write_case(tmp_path), env={"SSL_CERT_FILE": str(certificate)})
    assert trusted.returncode == 0, trusted.stdout


@pytest.mark.parametrize(("connection", "reconnected"), [("keep-alive", True), ("close", False)])
def test_a_connection_dropped_unannounced_is_noted_and_costs_no_request(connection, reconnected):
    async def twice(origin):
        async with Connection(Endpoint(origin)) as kept:
            return [await kept.send(Request(api=Api.CHAT, url=origin, body="{}")) for _ in range(2)]

    with mock.serve(lambda _: mock.reply(200, {}, connection=connection)) as origin:
        exchanges = asyncio.run(twice(origin))
    assert [(each.status, each.reconnected) for each in exchanges] == [(200, False), (200, reconnected)]
