"""Whether a request's sampling settings reach the sampler, seen from 256 draws among four nearly tied tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import Step, Subject
from conformance.core.draws import DRAWS, LOGITS, chance_of_same_draws, plausible_counts, read_draws
from conformance.core.records.terms import Level, Mode

# Two seeds are expected to differ only where equal draws would be rarer than this.
_NEGLIGIBLE_CHANCE = 1e-9


@dataclass(frozen=True)
class Draws(Subject):
    """The scripted model's draws, with the settings under which they were made."""

    step: Step
    ranks: list[int]

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        ranks = _ranks_in(response) if step and step.expected.draws and step.mode is Mode.SCRIPTED else None
        return cls(response, step, ranks) if step and ranks else None

    def setting(self, name: str) -> Any:
        return self.response.request.settings.get(name)

    @property
    def counts(self) -> list[int]:
        return [self.ranks.count(rank) for rank in range(len(LOGITS))]

    def allowed(self, temperature: float, without: str = "") -> list[range]:
        cuts = {name: self.setting(name) for name in ("top_p", "top_k") if name != without}
        return plausible_counts(temperature, **cuts)

    def fit(self, allowed: Sequence[range]) -> bool:
        return all(count in each for count, each in zip(self.counts, allowed, strict=True))

    def problem(self, lead: str, allowed: Sequence[range], explains: Sequence[str] = ()) -> Problem:
        bounds = ", ".join(f"{each[0]} to {each[-1]}" if len(each) > 1 else str(each[0]) for each in allowed)
        message = (
            f"{lead}: of {DRAWS} draws, the tokens from likeliest to least likely got "
            f"{', '.join(map(str, self.counts))}; a correct sampler gives {bounds}"
        )
        return Problem(message, at=self.response.turn.text_span, explains=explains)


def _ranks_in(response: DecodedResponse) -> list[int] | None:
    return read_draws(response.turn.text or response.turn.reasoning) if response.served else None


@rule("sampling.temperature", Level.MUST, source=CASE)
def temperature_is_applied(step: Step) -> Iterator[Problem]:
    """The request's `temperature` reaches the sampler. At 0 the likeliest token is always drawn."""
    if not step.expected.draws:
        return
    if not (draws := Draws.of(step.response, step)):
        why = (
            "the model's draws did not come back whole"
            if step.response.ok
            else "the server refused the settings"
        )
        why = why if step.mode is Mode.SCRIPTED else "only the scripted model has known logits"
        yield Problem(why, inconclusive=True)
        return
    temperature = draws.setting("temperature")
    if temperature is not None and not draws.fit(allowed := draws.allowed(temperature)):
        yield draws.problem(f"temperature was {temperature:g}, and the draws do not fit it", allowed)


def _ignored_cut(draws: Draws, name: str) -> Iterator[Problem]:
    """The cut is to blame only if a token that it rules out was drawn."""
    temperature, value = draws.setting("temperature"), draws.setting(name)
    if temperature and value is not None:
        allowed, uncut = draws.allowed(temperature), draws.allowed(temperature, without=name)
        if any(
            n and each[-1] == 0 < other[-1]
            for n, each, other in zip(draws.counts, allowed, uncut, strict=True)
        ):
            lead = f"{name} was {value:g}, and tokens that it rules out were drawn"
            yield draws.problem(lead, allowed, explains=["sampling.temperature"])


@rule("sampling.top-p", Level.MUST, source=CASE)
def top_p_is_applied(draws: Draws) -> Iterator[Problem]:
    """No token outside the request's `top_p` is drawn."""
    return _ignored_cut(draws, "top_p")


@rule("sampling.top-k", Level.SHOULD, source=CASE)
def top_k_is_applied(draws: Draws) -> Iterator[Problem]:
    """A server that accepts `top_k` applies it. OpenAI's APIs have no such field, so it may be refused."""
    return _ignored_cut(draws, "top_k")


@rule("sampling.default", Level.SHOULD, source=CASE)
def configured_temperature_is_the_default(draws: Draws) -> Iterator[Problem]:
    """A request that names no temperature, as the agents' do not, gets the one that the server is set up with."""
    default = draws.step.expected.default_temperature
    if draws.setting("temperature") is None and default is not None and not draws.fit(draws.allowed(default)):
        lead = f"the server is set up with temperature {default:g}, and a request without one did not get it"
        yield draws.problem(lead, draws.allowed(default))


@rule("sampling.seed", Level.SHOULD, source=CASE)
def seed_decides_the_draws(draws: Draws) -> Iterator[Problem]:
    """The same `seed` gives the same draws, and another seed gives others."""
    seed, before = draws.setting("seed"), draws.step.previous
    earlier = before.request.settings.get("seed") if before else None
    if seed is None or earlier is None or not (before and (ranks := _ranks_in(before))):
        return
    at = draws.response.turn.text_span
    if seed == earlier and ranks != draws.ranks:
        yield Problem(f"the same request with seed {seed} gave other draws the second time", at, "ignored")
    # A server that samples greedily has a fault of its temperature, and not of its seed.
    may_be_chance = chance_of_same_draws(draws.setting("temperature") or 0) > _NEGLIGIBLE_CHANCE
    if seed != earlier and ranks == draws.ranks and any(ranks) and not may_be_chance:
        yield Problem(f"the seeds {earlier} and {seed} gave the same {DRAWS} draws", at, "fixed")
