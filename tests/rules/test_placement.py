import pytest

from conformance.rules.judge.verdict import judge
from tests.rules.examples.placement import MISPLACED


@pytest.mark.parametrize(
    ("rule", "cause"), [(rule, cause) for rule in MISPLACED for cause in MISPLACED[rule]]
)
def test_each_misplaced_field_is_one_fault(rule, cause):
    assert [each.cause for each in judge(MISPLACED[rule][cause]).findings if each.rule == rule] == [cause]
