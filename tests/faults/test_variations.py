from dataclasses import replace

import pytest

from conformance.scripted import left_out
from conformance.terms import Outcome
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
]
VARIATIONS = LEGAL | TOLERATED


def vary(bench, name, cases):
    """Fails unless every case holds, and the variation changed some reply."""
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
    assert any(changed)


@pytest.mark.parametrize("name", VARIATIONS)
def test_a_variation_fails_nothing(bench, name):
    vary(bench, name, SAMPLE)


@pytest.mark.parametrize("case", both("unicode/byte-tokens"))
def test_raw_utf8_and_crlf_may_come_a_byte_at_a_time(bench, case):
    result = bench.run(
        case, on_answer(lambda reply: replace(LEGAL["CRLF"](LEGAL["raw UTF-8"](reply)), piece=1))
    )
    assert result.outcome is Outcome.PASS, told(result)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIATIONS)
def test_a_variation_fails_nothing_in_the_whole_catalogue(bench, name):
    """One expansion of each case for each API. The proxy reads JSON, and a real client makes its own requests."""
    cases = {
        (case.name, case.api): case.id
        for case in reversed(bench.cases.values())
        if not (case.spec.driver or case.settings(0).body or left_out(case, DIALECT, reasoning=True))
    }
    vary(bench, name, cases.values())
