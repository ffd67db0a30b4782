"""The page of vendors' templates tells a parser's fault from a grammar's."""

from types import SimpleNamespace

import pytest

from scripts.judge_templates import cause_of

SCRIPT = "<|call|>{}\n<|calls|>"
LOG = "0.02.756.836 W common_chat_peg_parse: unparsed peg-native output: {}\n0.02.757.096 W srv stop: cancel task\n"


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (LOG.format("<|calls|>"), 'its parser refuses "<|calls|>"'),
        (LOG.format("\n"), 'its parser refuses "\\n"'),
        (LOG.format("<|end|>"), "its grammar leads the model off the script"),
        ("", "the finding's own message"),
    ],
)
def test_the_cause_of_a_failed_call(log, cause):
    finding = SimpleNamespace(message="the finding's own message")
    assert cause_of(SimpleNamespace(script=SCRIPT), finding, log).startswith(cause)
