"""Labels that the pages, summaries and badges share. Each state has a mark, so that none needs colour."""

from conformance.scorecard.scores import LEFT_OUT, NOT_RUN
from conformance.scorecard.verdicts import Standing
from conformance.terms import Client, Mode, Outcome

CLIENTS = {Client.CODEX: "Codex", Client.OPENCODE: "opencode", Client.SDK: "OpenAI SDK"}
MODES = {Mode.SCRIPTED: "On the scripted model", Mode.ANY_MODEL: "On the server's own model"}
MARKS: dict[str, str] = {
    Standing.WORKS: "✓",
    Standing.BREAKS: "✗",
    Standing.UNKNOWN: "?",
    Outcome.PASS: "✓",
    Outcome.WARN: "△",
    Outcome.FAIL: "✗",
    Outcome.INCONCLUSIVE: "?",
    Outcome.UNSUPPORTED: "∅",
    Outcome.ERROR: "!",
    NOT_RUN: "○",
    LEFT_OUT: "–",
}
