from conformance.reports.trackers import SYMPTOMS
from scripts.write_coverage import PAGE, conditions, left_out, page, symptoms
from tests.faults.planted import FAULTS


def test_the_page_is_current(cases):
    assert PAGE.read_text(encoding="utf-8") == page(list(cases.values())), (
        "run python -m scripts.write_coverage"
    )
    assert SYMPTOMS.read_text(encoding="utf-8") == symptoms(list(cases.values()))


def test_a_fault_is_planted_on_a_case_that_cites_its_report(cases):
    assert not [
        (fault.name, report)
        for fault in FAULTS.values()
        for report in fault.reports
        if not any(report in cases[case].spec.sources for case in fault.cases)
    ]


def test_no_cited_report_is_said_to_be_left_out(cases):
    assert not left_out().keys() & {report for case in cases.values() for report in case.spec.sources}


def test_each_report_that_the_page_lists_as_covered_is_planted(cases):
    cited = {report for case in cases.values() for report in case.spec.sources}
    assert cited | conditions().keys() == {report for fault in FAULTS.values() for report in fault.reports}
