"""Compares what the rules say of each change with what the real clients did."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conformance import apis
from conformance.core.clients.claims import names_in
from conformance.core.clients.fields import load_fields, measured_releases
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.expectation import Expectation, ExpectedCall
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.core.records.strictness import Effect
from conformance.core.records.terms import Mode
from conformance.rules.judge.verdict import judge
from scripts.strictness.exchange import ANSWER, REASONING, Change, GoodExchange
from scripts.strictness.sdk import ARGUMENTS, TOOL

_EXPECTED = (
    Expectation(reasoning=REASONING, calls=[ExpectedCall(name=TOOL, arguments=ARGUMENTS)]),
    Expectation(reasoning=REASONING, text=ANSWER),
)


@dataclass(frozen=True)
class Trial:
    good: GoodExchange
    stream: bool
    change: Change | None
    broke: frozenset[str]
    untried: frozenset[str] = frozenset()
    """The clients that are left out of the comparison."""

    def named(self) -> frozenset[str]:
        """The clients that a `must` names, when the scripted model's two turns come back with this change."""
        api = self.good.api
        request = Request(api=api, url="", body=json.dumps({"model": "local-model", "stream": self.stream}))
        headers = {"content-type": "text/event-stream" if self.stream else "application/json"}
        bodies = self.good.bodies(TOOL, ARGUMENTS, self.stream, self.change)
        steps = [
            RecordedStep(
                exchange=Exchange(request=request, status=200, headers=headers, body=body), expected=expected
            )
            for body, expected in zip(bodies, _EXPECTED, strict=True)
        ]
        result = judge(
            CaseRecording(id="trial", api=api, mode=Mode.SCRIPTED, attempts=[Attempt(steps=steps)])
        )
        return frozenset(client for finding in result.musts for client in finding.breaks) - self.untried


def data_file(good: GoodExchange) -> Path:
    return Path(apis.__file__).with_name(good.api) / "strictness.json"


def trials(good: GoodExchange, with_partly_measured: bool = False) -> Iterator[Trial]:
    """A client counts as broken if any of its measured versions was.

    The rules are exact for the clients that were given every class of value. The others are left out by default.
    """
    streamed = {field.kind for field in good.fields(stream=True)}
    releases = {stream: dict(measured_releases(good.api, stream)) for stream in (True, False)}
    for field in load_fields(data_file(good), good.api):
        stream = field.kind in streamed
        for value_class, effects in field.changes.items():
            broke = frozenset(
                name.partition("@")[0] for name, effect in effects.items() if effect is Effect.BREAKS
            )
            untried = names_in(
                name
                for name, each in releases[stream].items()
                if each.classes and not (with_partly_measured and value_class in each.classes)
            )
            yield Trial(good, stream, Change(field.site, field.path, value_class), broke - untried, untried)


def disagreement(trial: Trial) -> str | None:
    named = trial.named()
    if named == trial.broke:
        return None
    return f"{trial.change}: breaks {sorted(trial.broke)}, but the rules name {sorted(named)}"
