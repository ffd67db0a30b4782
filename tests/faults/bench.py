"""Plays shipped cases through the proxy, and judges them as a run does."""

from dataclasses import dataclass

from conformance.catalog import Case
from conformance.engine.play import play
from conformance.judge.verdict import judge
from conformance.records.recording import CaseRecording
from conformance.records.results import Result
from conformance.records.terms import Mode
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
        return CaseRecording(id=case.id, api=case.api, mode=mode, attempts=[trial])

    def run(self, case_id: str, behaviour: Behaviour = Visit.forward, mode: Mode = Mode.SCRIPTED) -> Result:
        return judge(self.record(case_id, behaviour, mode))


def told(result: Result) -> str:
    findings = "; ".join(f"{finding.rule}: {finding.message}" for finding in result.findings)
    return f"{result.id} is {result.outcome}: {findings} {result.reason}"
