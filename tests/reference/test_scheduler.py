import json
import queue
import socket
import threading

import pytest
import uvicorn

from conformance.reference.app import create_app
from conformance.reference.conversation import Conversation, Message
from conformance.reference.engine.scheduler import Job, Scheduler
from conformance.reference.events import Finish, Text
from tests.reference.parrot import Parrot, model, say

PATIENCE = 60


def run_together(parrot, scheduler, prompts):
    parrot.gate.clear()
    inboxes = [queue.SimpleQueue() for _ in prompts]
    for prompt, inbox in zip(prompts, inboxes, strict=True):
        scheduler.submit(Job(model(parrot.size).prepare(Conversation([Message("user", prompt)])), inbox.put))
    parrot.gate.set()
    results = []
    for inbox in inboxes:
        events = inbox.get(timeout=PATIENCE)
        while isinstance(events[-1], Text):
            events += inbox.get(timeout=PATIENCE)
        assert isinstance(events[-1], Finish)
        results.append(("".join(event.text for event in events[:-1]), events[-1]))
    return results


@pytest.fixture
def parrot():
    return Parrot(size=600)


@pytest.fixture
def scheduler(parrot):
    scheduler = Scheduler(parrot)
    yield scheduler
    parrot.gate.set()
    scheduler.close()


def test_requests_that_outgrow_the_cache_together_all_finish(parrot, scheduler):
    outputs = [letter * 100 for letter in "abcde"]
    results = run_together(parrot, scheduler, [say(output) for output in outputs])
    assert [text for text, _ in results] == outputs
    assert parrot.widest > 1
    assert parrot.refusals > 0


def test_a_shared_prefix_is_computed_once(parrot, scheduler):
    first, second = run_together(parrot, scheduler, ["p" * 200 + say(output) for output in ("one", "two")])
    assert (first[0], second[0]) == ("one", "two")
    assert second[1].usage.cached > 200
    assert parrot.computed < first[1].usage.prompt + 50


def test_the_end_of_the_context_is_a_cut(parrot, scheduler):
    [(_, finish)] = run_together(parrot, scheduler, [say("a" * 250)])
    assert (finish.reason, finish.usage.prompt + finish.usage.output) == ("length", parrot.size)


@pytest.mark.parametrize("stream", [True, False])
def test_a_disconnect_frees_its_work(parrot, scheduler, stream):
    submitted, returned = threading.Event(), threading.Event()
    submit = scheduler.submit
    scheduler.submit = lambda job: (submit(job), submitted.set())
    app = create_app(model(parrot.size), scheduler, {})

    async def watched(scope, receive, send):
        await app(scope, receive, send)
        returned.set()

    server = uvicorn.Server(uvicorn.Config(watched, lifespan="off", log_config=None))
    listener = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    parrot.gate.clear()
    try:
        body = json.dumps({"model": "parrot", "input": say("a" * 150), "stream": stream})
        with socket.create_connection(listener.getsockname()) as client:
            head = f"POST /v1/responses HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
            client.sendall((head + body).encode())
            assert submitted.wait(PATIENCE)
        assert returned.wait(PATIENCE)
    finally:
        parrot.gate.set()
        server.should_exit = True
        thread.join()
    assert run_together(parrot, scheduler, [say("next")])[0][0] == "next"
    assert parrot.computed < parrot.batch_size + 60
