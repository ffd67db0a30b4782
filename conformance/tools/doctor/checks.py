"""Says how a request fails: in its own answer, or in a way that only a probe shows."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from conformance.apis.common.api import Api
from conformance.core.jsonvalues import Json
from conformance.tools.doctor.grammar import Constraint, GrammarProbe, constraints_of
from conformance.tools.doctor.lost_input import Pair, pairs_of, verdict_on
from conformance.tools.doctor.replay import Replayer, ReplayFailure

_CONSTRAINED: dict[Constraint, str] = {
    "tools.choice": "the server constrains calls to your tools",
    "output.json": "the server constrains the answer to your format",
}


@dataclass(frozen=True)
class Probed:
    """What came of one probe."""

    claim: str
    """What holds if there is neither a failure nor a reason."""
    failure: ReplayFailure | None
    unknown: str
    is_a_count: bool


class Checks:
    def __init__(self, replayer: Replayer) -> None:
        self._replayer, self._grammar = replayer, GrammarProbe(replayer)

    def probes(self, body: Json, api: Api) -> Iterator[Probed]:
        """The request has to be one that the server answers."""
        for pair in pairs_of(api, body):
            counted = verdict_on(pair, api, self._replayer)
            yield Probed(pair.kind, counted.lost, counted.unknown, is_a_count=True)
        for constraint in constraints_of(api, body):
            verdict = self._grammar.examine(constraint, api, body)
            yield Probed(_CONSTRAINED[constraint], verdict.dropped, verdict.unknown, is_a_count=False)

    def failures(self, body: Json, api: Api, known: Collection[str]) -> Iterator[ReplayFailure]:
        """Yields those whose keys are not `known`, and sends no probe before it has to."""
        answer = self._replayer.seen(body, api)
        own = [each for each in answer.failures if each.key not in known]
        # A real model breaks a constraint only now and then, and a probe shows it every time.
        by_chance = [each for each in own if each.finding.rule in _CONSTRAINED]
        yield from (each for each in own if each not in by_chance)
        probed = (each.failure for each in self.probes(body, api) if each.failure) if answer.served else ()
        for failure in probed:
            by_chance = [each for each in by_chance if each.finding.rule != failure.finding.rule]
            if failure.key not in known:
                yield failure
        yield from by_chance

    def shows(self, failure: ReplayFailure, body: Json, again: bool = False) -> bool:
        api = self._replayer.api
        if failure.probe == "grammar":
            return bool(self._grammar.verdict(_constraint(failure), api, body, again).dropped)
        if failure.probe == "count":
            pair = pair_for(failure, api, body)
            return bool(pair and verdict_on(pair, api, self._replayer).lost)
        return failure in self._replayer.seen(body, api, again).failures

    def is_rid_of(self, failure: ReplayFailure, body: Json, api: Api) -> bool:
        """A probe that shows nothing does not show that the failure has gone."""
        if failure.probe == "grammar":
            constraint = _constraint(failure)
            is_moot = constraint not in constraints_of(api, body)
            return is_moot or self._grammar.verdict(constraint, api, body).holds
        if failure.probe == "count":
            pair = pair_for(failure, api, body)
            counted = pair and verdict_on(pair, api, self._replayer)
            return not (counted and (counted.lost or counted.unknown))
        answer = self._replayer.seen(body, api)
        return answer.served and failure not in answer.failures

    def loses_more(self, before: Json, after: Json) -> bool:
        """A server may take another form only because it ignores it."""
        api = self._replayer.api
        old = {pair.kind for pair in pairs_of(api, before)}
        new = (pair for pair in pairs_of(api, after) if pair.kind not in old)
        return any(verdict_on(pair, api, self._replayer).lost for pair in new)

    def evidence(self, failure: ReplayFailure, body: Json) -> Json:
        """Gives the request whose answer shows a failure of `body`."""
        if failure.probe != "grammar":
            return body
        return self._grammar.verdict(_constraint(failure), self._replayer.api, body).probe


def pair_for(failure: ReplayFailure, api: Api, body: Json) -> Pair | None:
    return next((pair for pair in pairs_of(api, body) if pair.kind == failure.finding.cause), None)


def _constraint(failure: ReplayFailure) -> Constraint:
    return "output.json" if failure.finding.rule == "output.json" else "tools.choice"
