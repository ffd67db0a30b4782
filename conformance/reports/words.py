"""Labels that the pages, summaries and badges share. Each state has a mark, so that none needs colour."""

from conformance.core.clients.profiles import with_verdicts
from conformance.core.records.terms import Mode, Outcome
from conformance.reports.scores import LEFT_OUT, NOT_RUN
from conformance.reports.support import Support
from conformance.reports.verdicts import ClientStatus

CLIENTS = {name: profile.title for name, profile in with_verdicts().items()}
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
VERDICT_MARKS = {status: MARKS[status] for status in ClientStatus}
FORMATS = {
    "deepseek": "DeepSeek V3.1",
    "glm": "GLM-4.7",
    "harmony": "gpt-oss",
    "hermes": "Qwen2.5, Hermes, Granite",
    "kimi": "Kimi K2",
    "llama3": "Llama 3.1 to 3.3",
    "mistral": "Ministral 3",
    "qwen-xml": "Qwen3-Coder, Qwen3.5",
}
"""The models that write each built-in format."""
