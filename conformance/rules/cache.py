"""Whether a server reuses its work on one turn's prompt for the next, by its own count of cached tokens."""

import itertools
from collections.abc import Iterator

from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import Step
from conformance.core.records.terms import Level

# A template may change the end of a prompt, and a server may keep only whole blocks. Neither costs half.
KEPT_SHARE = 0.5


def cached_tokens(response: DecodedResponse) -> int:
    usage = response.turn.usage
    return (usage and usage.cached) or 0


@rule("cache.reused", Level.SHOULD, source=CASE)
def later_turns_reuse_the_cache(step: Step) -> Iterator[Problem]:
    """If a repeated request reports cached tokens, so do the later turns of a tool loop.

    Otherwise the server reads the whole history again on each of an agent's turns.
    """
    response = step.response
    if not (step.expected.cached and response.served):
        return
    pairs = itertools.pairwise(each for each, _ in step.history)
    repeats = [later for first, later in pairs if first.exchange.request.body == later.exchange.request.body]
    control = max(map(cached_tokens, repeats), default=0)
    # A few tokens may be cached from another conversation's opening.
    if not any(each.turn.usage and control >= KEPT_SHARE * (each.turn.usage.input or 1) for each in repeats):
        yield Problem(
            "the server reports little or nothing as cached, even for a repeated request", inconclusive=True
        )
    elif (cached := cached_tokens(response)) < KEPT_SHARE * control:
        message = (
            f"a repeated request reused {control:,} tokens of its prompt, "
            f"and a later turn of the same conversation reused {cached:,}"
        )
        yield Problem(message, at=response.turn.usage.span if response.turn.usage else None)
