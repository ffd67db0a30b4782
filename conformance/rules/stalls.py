"""Waits that are longer than a client's patience."""

from collections.abc import Iterator

from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step
from conformance.core.clients.claims import Claim
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.exchange import Ending
from conformance.core.records.terms import Level
from conformance.rules.judge.policy import may_be_busy
from conformance.wire.stalls import Awaited, Stall, stalls_in, timeouts_on


@rule("http.stall", Level.MUST)
def answer_keeps_coming(step: Step) -> Iterator[Problem]:
    """The server does not go silent for longer than a client waits, by that client's own clock.

    A keep-alive comment is no event, so it does not keep Codex waiting. The scripted model needs milliseconds, so a
    stall is the server's.
    """
    response, exchange = step.response, step.response.exchange
    stalls = stalls_in(exchange, response.request.stream)
    silences = [each for each in stalls if each.awaited is not Awaited.EVENT]
    kept_alive = [each for each in stalls if each.awaited is Awaited.EVENT]
    was_given_up = exchange.ending is Ending.STALLED
    seen: Claim | None
    if kept_alive and not (was_given_up and silences):
        longest = max(kept_alive, key=lambda each: each.seconds)
        limits = " and ".join(
            f"{PROFILES[each.client].label} waits {each.own_limit:g} s" for each in kept_alive
        )
        message = (
            f"the server stalled after the headers: for {_seconds(longest)} it sent only keep-alives, such as "
            f"comments; by default, {limits} for an event"
        )
        at = (longest.offset, len(exchange.body)) if was_given_up else (longest.offset, longest.offset + 200)
        # A client that has the end of the answer may not wait for more.
        seen = Claim() if was_given_up and response.turn.finish else _claim(step, kept_alive, stalls)
        yield Problem(message, at=at, cause="keep-alives", seen=seen)
    elif was_given_up:
        when = "after" if response.status else "before"
        # Where we gave up before any client would, the server is taken to have hung, which ends every client.
        seen = _claim(step, silences, stalls) if silences and not exchange.stall_timeout else None
        yield Problem(
            f"the server stalled {when} the headers: {exchange.detail}", response.end, when, seen=seen
        )
    if (
        silences
        and not was_given_up
        and not may_be_busy(response, step.mode, step.expected, had_output=False)
    ):
        first = silences[0]
        when = "before" if first.awaited is Awaited.HEADERS else "after"
        message = f"the server stalled {when} the headers: nothing came for {_seconds(first)}"
        at = (first.offset, first.offset + 200)
        yield Problem(message, at=at, cause=when, seen=_claim(step, silences, stalls))


def _seconds(stall: Stall) -> str:
    return f"{round(stall.seconds, 1):g} s"


def _claim(step: Step, these: list[Stall], all_stalls: list[Stall]) -> Claim:
    """A client is known to sit out a wait only if the answer then came to its end."""
    response = step.response
    timed = (
        timeouts_on(response.api, response.request.stream)
        if response.exchange.ending is Ending.COMPLETE
        else {}
    )
    releases = (f"{each.client}@{version}" for each in these for version in PROFILES[each.client].versions)
    return Claim(frozenset(releases), frozenset(timed.keys() - {each.client for each in all_stalls}))
