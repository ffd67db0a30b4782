"""Continuous batching: one thread advances every running request with each call to the model."""

import itertools
import logging
import queue
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import GenerationError
from ..events import Event, Failure
from ..generation import Generation
from ..images import ImageToken
from ..sampler import Logits
from .cache import Cache, Chunk, Context, Sequence

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    generation: Generation
    deliver: Callable[[list[Event]], None]
    cancelled: bool = False


class Scheduler:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._cache = Cache(context)
        self._inbox: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._waiting: deque[Job] = deque()
        self._running: dict[Job, Sequence] = {}  # The oldest comes first.
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._inbox.put(job)

    def close(self) -> None:
        self._inbox.put(None)
        self._thread.join()

    def _run(self) -> None:
        while self._collect():
            try:
                self._admit()
                self._advance()
            except Exception as error:  # The thread must outlive any failure, or later requests would hang.
                for job, sequence in list(self._running.items()):
                    self._cache.forget(sequence)
                    self._fail(job, error)

    def _collect(self) -> bool:
        while not (self._inbox.empty() and (self._running or self._waiting)):
            job = self._inbox.get()
            if job is None:
                return False
            self._waiting.append(job)
        self._waiting = deque(job for job in self._waiting if not job.cancelled)
        for job in [job for job in self._running if job.cancelled]:
            self._release(job)
        return True

    def _admit(self) -> None:
        # One prompt is read at a time, so that the next can reuse whatever the two share.
        if not self._waiting or any(self._unread(job) > 1 for job in self._running):
            return
        job = self._waiting[0]
        generation = job.generation
        needed = sum(len(other.generation.tokens) for other in (*self._running, job))
        if needed <= self._context.size and (sequence := self._cache.acquire(generation.tokens)):
            self._running[self._waiting.popleft()] = sequence
            if not generation.started:
                generation.cached = len(sequence.tokens)

    def _advance(self) -> None:
        batch: dict[Job, Chunk] = {}
        room = self._context.batch_size
        for job, sequence in self._running.items():
            start = len(sequence.tokens)
            runs = itertools.groupby(job.generation.tokens[start : start + room], key=type)
            kind, run = next(runs, (int, ()))
            if tokens := list(run):
                batch[job] = Chunk(sequence.id, start, tokens, len(tokens) == self._unread(job))
                room -= len(tokens)
            if kind is ImageToken:
                # One call to the model takes tokens or embeddings, and not both.
                batch = {job: batch[job]}
                break
        if not batch:
            return
        results = self._context.decode(list(batch.values()))
        if results is None:
            self._make_room()
            return
        for (job, chunk), logits in zip(batch.items(), results, strict=True):
            self._running[job].tokens += chunk.tokens
            if logits is not None:
                self._step(job, logits)

    def _step(self, job: Job, logits: Logits) -> None:
        try:
            events = job.generation.step(logits)
        except Exception as error:  # One request's failure is its own.
            self._fail(job, error)
            return
        if job.generation.finished:
            self._release(job)
        if events:
            job.deliver(events)

    def _make_room(self) -> None:
        """Drop an idle prefix, or else send the youngest request back to wait. It resumes where it was."""
        if self._cache.evict():
            return
        if len(self._running) == 1:
            raise GenerationError("The model's cache has no room for the request.")
        youngest = next(reversed(self._running))
        self._cache.forget(self._running[youngest])
        self._release(youngest)
        self._waiting.appendleft(youngest)

    def _unread(self, job: Job) -> int:
        return len(job.generation.tokens) - len(self._running[job].tokens)

    def _release(self, job: Job) -> None:
        self._cache.release(self._running.pop(job))

    def _fail(self, job: Job, error: Exception) -> None:
        _log.error("Generation failed", exc_info=error)
        self._release(job)
        job.deliver([Failure(str(error) if isinstance(error, GenerationError) else "Generation failed.")])
