"""Labels that the pages, summaries and badges share. Each state has a mark, so that none needs colour."""

from conformance.core.records.terms import Mode, Outcome
from conformance.reports.run_clients import shipped_clients
from conformance.reports.scores import LEFT_OUT, NOT_RUN
from conformance.reports.support import Support
from conformance.reports.verdicts import ClientStatus

CLIENTS = {name: client.title for name, client in shipped_clients().items()}
AGENTS = [name for name, client in shipped_clients().items() if client.kind == "agent"]
"""A table of servers has a column for each of these."""
LIBRARIES = [name for name in CLIENTS if name not in AGENTS]
MODES = {Mode.SCRIPTED: "On the scripted model", Mode.ANY_MODEL: "On the server's own model"}
MARKS: dict[str, str] = {
    ClientStatus.WORKS: "✓",
    ClientStatus.PARTIAL: "△",
    ClientStatus.BROKEN: "✗",
    ClientStatus.NO_API: "∅",
    ClientStatus.UNKNOWN: "?",
    ClientStatus.NOT_RUN: "○",
    Outcome.PASS: "✓",
    Outcome.WARN: "△",
    Outcome.FAIL: "✗",
    Outcome.INCONCLUSIVE: "?",
    Outcome.UNSUPPORTED: "∅",
    Outcome.ERROR: "!",
    NOT_RUN: "○",
    LEFT_OUT: "–",
}
SUPPORT_STATES = {
    Support.YES: Outcome.PASS,
    Support.NO: Outcome.UNSUPPORTED,
    Support.FAULTY: Outcome.FAIL,
    Support.INCONCLUSIVE: Outcome.INCONCLUSIVE,
    Support.NOT_TRIED: NOT_RUN,
}
"""The state whose mark and colour each word has."""
