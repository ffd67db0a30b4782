"""The README's table of results, from reports/."""

import re
from collections.abc import Sequence
from pathlib import Path

from conformance.core.records.terms import Level
from conformance.reports.card import Card
from conformance.reports.compact import SUFFIX, load_report
from conformance.reports.markdown import table
from conformance.reports.markdown_summary import headings
from conformance.reports.verdicts import ClientStatus
from conformance.reports.words import AGENTS, LIBRARIES
from scripts.publish_reports import REPORTS

README = Path(__file__).parents[1] / "README.md"
_TABLES = re.compile(r"(?m)^\| server \|.*(\n\|.*|\n\n\| server \|.*)*")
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
    """Agents have one table and libraries another. A client that no run has a verdict on is left out."""
    cards = [Card(load_report(REPORTS / f"{name}{SUFFIX}")) for name in ROWS]
    titles = [
        title.format(version=card.target.version) for title, card in zip(ROWS.values(), cards, strict=True)
    ]
    judged = {
        each.client for card in cards for each in card.verdicts if each.status is not ClientStatus.NOT_RUN
    }
    agents, libraries = ([name for name in group if name in judged] for group in (AGENTS, LIBRARIES))
    first = table(
        ["server", "released", *headings(agents, cards), "distinct faults"],
        (
            [title, card.target.released or "", *_labels(card, agents), str(len(card.faults[Level.MUST]))]
            for title, card in zip(titles, cards, strict=True)
        ),
    )
    rows = ([title, *_labels(card, libraries)] for title, card in zip(titles, cards, strict=True))
    tables = f"{first}\n\n{table(['server', *headings(libraries, cards)], rows)}"
    return _TABLES.sub(lambda _: tables, README.read_text(encoding="utf-8"))


def _labels(card: Card, clients: Sequence[str]) -> list[str]:
    return [verdict.label for verdict in card.verdicts_on(clients)]
