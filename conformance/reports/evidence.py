"""One result in full: its findings, its requests, and the lines that send them again."""

import re
from dataclasses import dataclass

from conformance.core.records.results import Report, Result, Sent
from conformance.core.text import digest, one_line
from conformance.reports.advice import Known, known_about_fault
from conformance.reports.card import Card
from conformance.reports.faults import Fault
from conformance.reports.text import curl_line, fits_a_command_line, rerun_line


@dataclass(frozen=True)
class Replay:
    step: int
    sent: Sent
    curl: str
    body_file: str | None
    """It is set if the body cannot go on a command line. Runs that send the same body share the file."""

    @property
    def answer_file(self) -> str | None:
        return f"{digest(self.sent.answer, 12)}.txt" if self.sent.answer else None


class Evidence:
    def __init__(self, card: Card, result: Result, fault: Fault | None = None) -> None:
        """If `fault` is given, the evidence is about that fault alone."""
        self.result = result
        report = card.report
        self.findings = [fault.seen[result.id][1]] if fault else result.musts or result.findings
        self.known = known_about_fault(fault, card.target) if fault else Known()
        steps = {finding.step for finding in result.findings}
        # The request behind the first finding leads.
        first = self.findings[0].step if self.findings else 0
        self.replays = [
            _replay(step, sent, report)
            for step, sent in sorted(report.requests.get(result.id, {}).items(), key=lambda p: p[0] != first)
            if step in steps
        ]
        self.rerun = rerun_line(report, result)
        self.serve = one_line(report.serve)


def _replay(step: int, sent: Sent, report: Report) -> Replay:
    body = sent.request.body
    body_file = None if fits_a_command_line(body) else f"{digest(body, 12)}.json"
    request = sent.request
    if port := re.search(r"--port=(\d+)$", report.serve):
        # A server that was started again during the run had another port than the lines that start it name.
        url = re.sub(r"(?<=^http://127\.0\.0\.1:)\d+", port[1], request.url)
        request = request.model_copy(update={"url": url})
    return Replay(step, sent, curl_line(request, body_file, report.api_key_env), body_file)
