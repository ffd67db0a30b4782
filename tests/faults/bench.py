"""Plays shipped cases through the proxy, and judges them as a run does."""

from dataclasses import dataclass

from conformance.catalog import Case
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result
from conformance.core.records.terms import Mode
from conformance.engine.executor import with_script_facts
from conformance.engine.play import play
from conformance.rules.judge.verdict import judge
from conformance.scripted.counts import TokenCounts
from conformance.wire.client import Endpoint, Limits
from tests.faults.fault import Behaviour, Visit
from tests.faults.proxy import Proxy

# It reasons, and writes values as raw text, so it can say the most cases.
DIALECT = "qwen-xml"
PATIENT = Limits()


@dataclass(frozen=True)
class Bench:
    cases: dict[str, Case]
    proxy: Proxy
    model: str
    counts: TokenCounts

    def record(
        self,
        case_id: str,
        behaviour: Behaviour = Visit.forward,
        mode: Mode = Mode.SCRIPTED,
        limits: Limits = PATIENT,
    ) -> CaseRecording:
        case = self.cases[case_id]
        self.proxy.plant(behaviour)
        trial = play(case, Endpoint(self.proxy.url, limits=limits, use_proxies=False), self.model, mode)
        recording = CaseRecording(id=case.id, api=case.api, mode=mode, attempts=[trial])
        return with_script_facts(self.counts, case, recording) if mode is Mode.SCRIPTED else recording

    def run(self, case_id: str, behaviour: Behaviour = Visit.forward, mode: Mode = Mode.SCRIPTED) -> Result:
        return judge(self.record(case_id, behaviour, mode))


def told(result: Result) -> str:
    findings = "; ".join(f"{finding.rule}: {finding.message}" for finding in result.findings)
    return f"{result.id} is {result.outcome}: {findings} {result.reason}"
