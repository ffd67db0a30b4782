"""Runs shipped cases through the proxy, with the product's own executor."""

from dataclasses import dataclass, replace

from conformance.catalog.case import Case
from conformance.catalog.controls import control_case
from conformance.core.options import RunOptions
from conformance.core.records.results import Result
from conformance.core.records.terms import Mode
from conformance.engine.access import Access
from conformance.engine.events import CaseFinished
from conformance.engine.executor import CaseExecutor
from conformance.engine.target import RunContext
from tests.faults.fault import Behaviour, Visit
from tests.faults.proxy import Proxy

# It reasons, and writes values as raw text, so it can say the most cases.
DIALECT = "qwen-xml"


@dataclass(frozen=True)
class Bench:
    cases: dict[str, Case]
    proxy: Proxy
    contexts: dict[Mode, RunContext]

    def execute(
        self,
        case_id: str,
        behaviour: Behaviour,
        mode: Mode = Mode.SCRIPTED,
        stall_timeout: float | None = None,
    ) -> CaseFinished:
        context = self.contexts[mode]
        if stall_timeout:
            access = Access(RunOptions.parse(endpoint=self.proxy.url, stall_timeout=stall_timeout))
            context = replace(context, plan=replace(context.plan, access=access))
        # A fault is written for its own case's requests, so the server answers a control as it should.
        self.proxy.plant(lambda visit: visit.forward() if is_control(visit) else behaviour(visit))
        return CaseExecutor(context).execute(self.cases[case_id])

    def run(self, case_id: str, behaviour: Behaviour = Visit.forward, mode: Mode = Mode.SCRIPTED) -> Result:
        return self.execute(case_id, behaviour, mode).result


def is_control(visit: Visit) -> bool:
    questions = (control_case("chat", False, with_call).spec.turns[0].user for with_call in (False, True))
    return any(question in str(visit.request) for question in questions)


def told(result: Result) -> str:
    findings = "; ".join(f"{finding.rule}: {finding.message}" for finding in result.findings)
    return f"{result.id} is {result.outcome}: {findings} {result.reason}"
