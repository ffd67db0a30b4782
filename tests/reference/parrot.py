"""A model with one token for each byte, which says whatever follows `SAY:` in its prompt, in hex."""

import re
import threading
from contextlib import contextmanager

import numpy as np
from starlette.testclient import TestClient

from conformance.reference.app import create_app
from conformance.reference.dialects import DIALECTS
from conformance.reference.engine.scheduler import Scheduler
from conformance.reference.model import Model
from conformance.reference.vocabulary import Vocabulary

END, TURN = 256, 257
TEMPLATE = "{{ tools | tojson if tools }}{% for m in messages %}{{ m | tojson }}{% endfor %}<|turn|>"


def _split(text):
    return [token for part in text.split(b"<|turn|>") for token in (*part, TURN)][:-1]


VOCABULARY = Vocabulary(
    pieces=[bytes([byte]) for byte in range(256)] + [b"<|eos|>", b"<|turn|>"],
    control=frozenset({END, TURN}),
    enders=frozenset({END}),
    bos=None,
    eos=END,
    adds_bos=False,
    split=_split,
)


def say(output):
    return f"SAY:{output.encode().hex()}."


class Parrot:
    """It reads only its own cache, so a mistake in the bookkeeping changes what it says. NUL gives NaN."""

    batch_size = 256
    sequences = 3

    def __init__(self, size=4096):
        self.size = size
        self.cells = {number: [] for number in range(self.sequences)}
        self.computed = self.widest = self.refusals = 0
        self.gate = threading.Event()
        self.gate.set()

    def decode(self, chunks):
        self.gate.wait()
        count = sum(len(chunk.tokens) for chunk in chunks)
        assert count <= self.batch_size
        if sum(map(len, self.cells.values())) + count > self.size:
            self.refusals += 1
            return None
        self.computed += count
        self.widest = max(self.widest, len(chunks))
        for chunk in chunks:
            assert chunk.position == len(self.cells[chunk.sequence])
            self.cells[chunk.sequence] += chunk.tokens
        return [self._logits(self.cells[c.sequence]) if c.wants_logits else None for c in chunks]

    def truncate(self, sequence, length):
        del self.cells[sequence][length:]
        return True

    def share(self, source, target, length):
        self.cells[target] = self.cells[source][:length]
        return True

    def _logits(self, tokens):
        turn = tokens.index(TURN)
        script = re.search(rb"SAY:([0-9a-f]*)\.", bytes(tokens[:turn]))
        rest = bytes.fromhex(script[1].decode())[len(tokens) - turn - 1 :] if script else b""
        logits = np.zeros(len(VOCABULARY.pieces), np.float32)
        logits[rest[0] if rest else END] = np.nan if rest[:1] == b"\0" else 100
        return logits


def model(context=4096, dialect="hermes", template=TEMPLATE):
    return Model("parrot", template, DIALECTS[dialect](template), VOCABULARY, context)


@contextmanager
def application(parrot, dialect="hermes"):
    scheduler = Scheduler(parrot)
    try:
        yield create_app(model(parrot.size, dialect), scheduler, {})
    finally:
        scheduler.close()


@contextmanager
def serving(dialect="hermes"):
    with application(Parrot(), dialect) as app, TestClient(app) as client:
        yield client
