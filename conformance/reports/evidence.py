"""One result in full: its requests, the lines that reproduce it, and its text as a bug report."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from conformance.core.clients.profiles import labels
from conformance.core.records.results import Report, Result, Sent
from conformance.core.text import digest, one_line
from conformance.reports import markdown
from conformance.reports.card import Card
from conformance.reports.faults import Fault
from conformance.reports.headlines import headline
from conformance.reports.links import source_url
from conformance.reports.models import takes_a_folder
from conformance.reports.text import curl_line, fits_a_command_line, names_a_reply
from conformance.reports.trackers import reports_of
from conformance.rules import RULES
from conformance.servers.script import MODEL_FILE, MODEL_FOLDER, PROJECTOR_FILE, without_projector

MAX_QUOTED = 12_000
"""The limit is in characters. An issue on GitHub holds 65,536."""
_IMAGE_PART = re.compile(r'"type": ?"(image|image_url|input_image)"')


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
        self._card, self.result = card, result
        report = card.report
        self.findings = [fault.seen[result.id][1]] if fault else result.musts or result.findings
        self.tracker_reports = reports_of(fault, card.target) if fault else []
        steps = {finding.step for finding in result.findings}
        # The request behind the first finding leads, since the bug report quotes it.
        first = self.findings[0].step if self.findings else 0
        self.replays = [
            _replay(step, sent, report)
            for step, sent in sorted(report.requests.get(result.id, {}).items(), key=lambda p: p[0] != first)
            if step in steps
        ]
        rerun = f"{report.rerun or 'conformance run URL'} --case {shlex.quote(result.id)}"
        self.rerun = "conformance doctor URL FOLDER" if report.is_captured else one_line(rerun)
        self.serve = one_line(report.serve)

    @property
    def needs_projector(self) -> bool:
        has_image = any(_IMAGE_PART.search(each.sent.request.body) for each in self.replays)
        return has_image and PROJECTOR_FILE in self._card.report.server_script

    @property
    def bug_report(self) -> str:
        return "\n\n".join(self._paragraphs())

    def _paragraphs(self) -> Iterator[str]:
        result, inline = self.result, markdown.inline
        yield f"### {inline(self._card.title)}: {inline(headline(self.findings[0]) if self.findings else result.id)}"
        if self._card.report.is_captured:
            yield "A real client's exchange, seen by llm-conformance's proxy. Its text, names and numbers are masked."
        else:
            yield f"Case {markdown.code(result.id)} of llm-conformance. {inline(result.purpose)}".strip()
        if result.script:
            yield from ("The model was scripted to write:", markdown.block(result.script))
        for finding in self.findings:
            rule = RULES.get(finding.rule)
            yield f"**Rule** {markdown.code(finding.rule)} ({finding.level}). {rule.summary if rule else ''}".strip()
            yield markdown.block(finding.message)
            if finding.breaks:
                yield f"**Breaks:** {labels(finding.broken)}."
            if finding.excerpt:
                yield f"Answer {finding.step + 1}, from byte {finding.excerpt.offset}:"
                yield markdown.block(finding.excerpt.marked or finding.excerpt.before)
        if self.replays and (answer := self.replays[0].sent.answer) and len(answer) <= MAX_QUOTED:
            yield f"All that came back, under HTTP {self.replays[0].sent.status}:"
            yield markdown.block(answer.rstrip())
        yield from self._reproduction()
        if self.tracker_reports:
            yield "Reported with the same symptom: " + ", ".join(map(markdown.code, self.tracker_reports))
        if result.sources:
            # They go in code spans, so that filing this leaves no notice on those threads.
            yield "Reports behind the case: " + ", ".join(
                markdown.code(source_url(s) or s) for s in result.sources
            )
        yield "Run: " + "; ".join(f"{name} {inline(value)}" for name, value in self._card.facts.items()) + "."

    def _reproduction(self) -> Iterator[str]:
        report = self._card.report
        if self.replays:
            replay, body = self.replays[0], self.replays[0].sent.request.body
            script = report.server_script if self.needs_projector else without_projector(report.server_script)
            lines = [script or self.serve]
            # JSON has no line break of its own, so the body cannot end the here-document.
            if replay.body_file and len(body) <= MAX_QUOTED and one_line(body) == body:
                lines.append(f"cat > {replay.body_file} <<'END'\n{body}\nEND")
            name = f"folder {MODEL_FOLDER}" if takes_a_folder(report) else MODEL_FILE
            model = f", on the attached {name}, a tiny model that writes just that"
            model += f", and its projector {PROJECTOR_FILE}" if self.needs_projector else ""
            attached = (
                f", with the attached {replay.body_file}" if replay.body_file and len(lines) == 1 else ""
            )
            yield f"**To reproduce**{model if report.server_script else ''}{attached}:"
            yield markdown.block("\n".join([*lines, replay.curl]).strip(), "sh")
            if replay.step and names_a_reply(replay.sent.request):
                yield "That request names what the server stored earlier in the case. The case's own run sends it all."
        if report.is_captured:
            yield f"The masked request has not been sent. {markdown.code(self.rerun)} finds a small one that fails."
            return
        lead, lines = "Or in a clone of llm-conformance", ["pip install .", self.rerun]
        if report.model_command:
            lead += ", which also writes that model"
            lines.append(one_line(f"{report.model_command} --case {shlex.quote(self.result.id)}"))
        yield f"{lead}:"
        yield markdown.block("\n".join(lines), "sh")


def _replay(step: int, sent: Sent, report: Report) -> Replay:
    body = sent.request.body
    body_file = None if fits_a_command_line(body) else f"{digest(body, 12)}.json"
    request = sent.request
    if port := re.search(r"--port=(\d+)$", report.serve):
        # A server that was started again during the run had another port than the lines that start it name.
        url = re.sub(r"(?<=^http://127\.0\.0\.1:)\d+", port[1], request.url)
        request = request.model_copy(update={"url": url})
    return Replay(step, sent, curl_line(request, body_file, report.api_key_env), body_file)
