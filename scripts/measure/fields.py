"""Gives a client a good exchange with one field changed, for each field and each class of value."""

from collections.abc import Collection

from conformance.core.clients.fields import effects_on
from conformance.core.errors import LaunchError
from conformance.core.records.client import FieldEffects
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.strictness import Effect
from scripts.measure.mock import exchange_of
from scripts.measure.session import Session
from scripts.strictness.chat import CHAT
from scripts.strictness.exchange import ANSWER, REASONING, Change
from scripts.strictness.messages import MESSAGES
from scripts.strictness.responses import RESPONSES
from tests.faults.reply import EVENTS, JSON, Reply
from tests.faults.writer import refusal

GOOD = {good.api: good for good in (CHAT, RESPONSES, MESSAGES)}
CHANGES_BETWEEN_CONTROLS = 100


def measure_fields(session: Session, classes: Collection[str] = ()) -> FieldEffects:
    """`session` has a task of one call and an answer. Without `classes`, all are tried."""
    task, api, stream = session.task, session.launch.api, session.launch.stream
    good, call, title = GOOD[api], task.calls[0], session.launch.installed.release.title
    task.expectations[-1] = task.expectations[-1].model_copy(update={"text": ANSWER})

    def run(change: Change | None) -> tuple[str | None, bool]:
        """Says why the task was not done, if so, and whether the reasoning was sent back."""
        first, second = good.bodies(call.name, call.arguments, stream, change)
        # Some clients take a response with a known id for a new version of the old one.
        bodies = {0: first, 1: second.replace(b'"resp_1"', b'"resp_2"')}

        def send(request: Request) -> Exchange:
            # Each answer is given once. A 400 ends a retry or a loop.
            body = bodies.pop(task.turn_of(request.body), None)
            reply = Reply(api, body, EVENTS if stream else JSON) if body else refusal(api, "no more")
            return exchange_of(request, reply)

        trial = session.run(send)
        failure = trial.fault or (None if len(trial.steps) == 2 else "it asked again")
        return failure, REASONING in trial.steps[-1].exchange.request.body

    fields = good.fields(stream)
    changes = [(field, name) for field in fields for name in field.changes if not classes or name in classes]
    for number, (field, name) in enumerate(changes):
        # A client that has stopped working here must not look strict.
        if number % CHANGES_BETWEEN_CONTROLS == 0 and (control := run(None))[0]:
            raise LaunchError(f"{title} fails on the unchanged exchange: {control[0]}")
        failure, keeps_reasoning = run(Change(field.site, field.path, name))
        if failure:
            field.changes[name][title] = Effect.BREAKS
        elif control[1] and not keeps_reasoning:
            field.changes[name][title] = Effect.LOSES_REASONING
    return effects_on(title, fields).model_copy(update={"classes": list(classes) or None})
