from dataclasses import replace

import pytest

from conformance.core.records.terms import Outcome
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.expressible import left_out
from tests.faults.bench import DIALECT, told
from tests.faults.fault import both, on_answer
from tests.faults.variations import LEGAL, TOLERATED

SAMPLE = [
    *both("parallel/after-reasoning-and-text"),
    *both("parallel/after-reasoning-and-text", "plain"),
    *both("zero-arguments/replay"),
    *both("unicode/line-separators-in-text"),
    *both("limits/cut-in-arguments", "stream-auto"),
    "codex/namespace-call[responses-stream]",
    "stop/ends-the-answer[messages-stream-list]",
]
VARIATIONS = LEGAL | TOLERATED


def vary(bench, name, cases):
    """Fails unless every case holds. Tells whether the variation changed any reply."""
    changed = []

    def varied(reply):
        other = VARIATIONS[name](reply) if reply.status == 200 else reply
        changed.append(other != reply)
        return other

    for case in cases:
        result = bench.run(case, on_answer(varied))
        if name in LEGAL:
            assert result.outcome is Outcome.PASS, told(result)
        else:
            assert result.outcome not in (Outcome.FAIL, Outcome.ERROR), told(result)
    return any(changed)


@pytest.mark.parametrize("name", VARIATIONS)
def test_a_variation_fails_nothing(bench, name):
    assert vary(bench, name, SAMPLE)


@pytest.mark.parametrize("case", both("unicode/byte-tokens"))
def test_raw_utf8_and_crlf_may_come_a_byte_at_a_time(bench, case):
    result = bench.run(
        case, on_answer(lambda reply: replace(LEGAL["CRLF"](LEGAL["raw UTF-8"](reply)), piece=1))
    )
    assert result.outcome is Outcome.PASS, told(result)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIATIONS)
def test_a_variation_fails_nothing_across_the_catalogue(bench, name):
    """The variations share out every case that streams, on each API, so that each meets two of them."""
    cases = {
        (case.name, case.api): case.id
        for case in bench.cases.values()
        if case.stream
        and not (case.spec.driver or left_out(case, load_dialect(DIALECT), reasoning=True))
        # Larger deltas are legal only in a short answer.
        and not any(turn.expect.gradual for turn in case.spec.turns)
    }
    shares = len(VARIATIONS) // 2
    assert vary(
        bench, name, [*SAMPLE, *list(cases.values())[list(VARIATIONS).index(name) % shares :: shares]]
    )
