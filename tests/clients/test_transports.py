"""What the real Codex does on answers that no task provokes: a declined upgrade, and a compaction on the server."""

import json
import tempfile
from pathlib import Path

import pytest

from conformance.core.clients.profiles import PROFILES
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.install import Release, install
from conformance.engine.real_clients.launch import Launch
from conformance.wire.relay.server import serving
from tests.faults.reply import JSON, Reply
from tests.faults.writer import Call, Said, refusal, write
from tests.support.apis import Api

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("namespaces")]

QUESTION, ANSWER = "Count the pelicans.", "There are nine."


def converse(version, answer, *settings):
    """Gives the requests, and the answer that Codex showed. `answer` gets the requests so far."""
    client, seen = PROFILES["codex"], []
    program, *arguments = client.drive.command
    command = [program, *(word for setting in settings for word in ("-c", setting)), *arguments]
    client = client.model_copy(update={"drive": client.drive.model_copy(update={"command": command})})

    async def handle(incoming, outgoing):
        seen.append(incoming)
        reply = answer(seen)
        await outgoing.start(reply.status, [(b"content-type", reply.content_type.encode())])
        await outgoing.write(reply.body)
        await outgoing.end()

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "workspace").mkdir()
        listener, base_url = sandbox.relay_listener(folder)
        launch = Launch(install(Release.of(client, version)), folder, Api.RESPONSES, True, base_url)
        launch.write_settings()
        with serving(handle, listener), launch.start(QUESTION) as process:
            assert process.wait(180) is not None
        return seen, launch.shown().answer


@pytest.mark.parametrize(("status", "at_once"), [(426, True), (404, False)])
def test_codex_goes_to_http_at_once_only_after_a_426(status, at_once):
    def answer(seen):
        is_upgrade = seen[-1].method == "GET"
        return refusal(Api.RESPONSES, "no", status) if is_upgrade else write(Api.RESPONSES, Said(ANSWER))

    seen, shown = converse("0.177.3", answer, "model_providers.relay.supports_websockets=true")
    upgrades = [each for each in seen if "upgrade" in each.header_texts()]
    assert (shown, len(upgrades) == 1) == (ANSWER, at_once)


@pytest.mark.parametrize("keeps", [True, False])
def test_an_empty_compaction_erases_codexs_history(keeps):
    kept = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": QUESTION}]}

    def answer(seen):
        if seen[-1].path.endswith("/compact"):
            return Reply(Api.RESPONSES, json.dumps({"output": [kept] if keeps else []}).encode(), JSON)
        first = sum(each.method == "POST" for each in seen) == 1
        call = Said(calls=[Call("exec_command", '{"cmd": "true"}')], input_tokens=90_000)
        return write(Api.RESPONSES, call if first else Said(ANSWER))

    seen, _ = converse(
        "0.144.1",
        answer,
        'model_providers.relay.name="OpenAI"',
        "model_auto_compact_token_limit=50000",
        "features.remote_compaction_v2=false",
    )
    assert [each.path for each in seen[-2:]] == ["/v1/responses/compact", "/v1/responses"]
    assert (QUESTION.encode() in seen[-1].body) == keeps
