"""The README's table of results, from reports/."""

import re
from pathlib import Path

from conformance.core.clients.profiles import with_verdicts
from conformance.core.records.terms import Level
from conformance.reports.card import Card
from conformance.reports.compact import SUFFIX, load_report
from conformance.reports.markdown import table
from scripts.publish_reports import REPORTS

README = Path(__file__).parents[1] / "README.md"
ROWS = {
    "llama-server-qwen-xml": "llama-server {version}",
    "llama-server-9222-qwen-xml": "llama-server {version}",
    "ollama-qwen-xml": "Ollama {version}",
    "vllm-qwen-xml": "vLLM {version}",
    "mlx-lm-qwen-xml": "mlx-lm {version}",
    "lemonade-qwen-xml": "Lemonade {version}, over llama-server 9222",
    "llama-cpp-python-hermes": "`llama_cpp.server` {version}, in `hermes`",
    "litellm-qwen-xml": "LiteLLM {version}, as a gateway to the reference",
    "litellm-to-chat-qwen-xml": "the same, translating to chat",
    "reference-cpu-qwen-xml": "the suite's own reference",
}


def readme() -> str:
    head = ["server", "released", *(each.title for each in with_verdicts().values()), "distinct faults"]
    results = table(head, (_row(name, title) for name, title in ROWS.items()))
    return re.sub(r"(?m)^\| server \|.*(\n\|.*)*", lambda _: results, README.read_text(encoding="utf-8"))


def _row(name: str, title: str) -> list[str]:
    card = Card(load_report(REPORTS / f"{name}{SUFFIX}"))
    return [
        title.format(version=card.target.version),
        card.target.released or "",
        *(verdict.label for verdict in card.verdicts),
        str(len(card.faults[Level.MUST])),
    ]
