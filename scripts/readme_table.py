"""The README's table of results, from reports/."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conformance.core.clients.profiles import PROFILES
from conformance.core.records.results import Run
from conformance.core.records.terms import CONCLUSIVE, Level
from conformance.reports.by_server import Runs, Server, engine_of, servers_of
from conformance.reports.card import Card
from conformance.reports.compact import gather
from conformance.reports.consequences import TASK_RULE
from conformance.reports.markdown import table
from conformance.reports.markdown_summary import headings
from conformance.reports.overall import OnModel, Overall, listed, never_run, not_tested
from conformance.reports.series import arrange
from conformance.reports.verdicts import ClientStatus
from conformance.reports.words import AGENTS, LIBRARIES
from scripts.compare_verdicts import disagreement
from scripts.publish_reports import REPORTS

README = Path(__file__).parents[1] / "README.md"
NOT_CONFIRMED = "†"
_OLDER = "These runs are older than some of today's cases."
_TABLES = re.compile(rf"(?m)^\| server \|.*(\n\|.*|\n\n\| server \|.*|\n\n({_OLDER}|Not run at all:).*)*")
TITLES = {
    "ollama": "Ollama {version}",
    "ollama-default": "Ollama {version}, as installed",
    "ollama-jinja": "Ollama {version}, on the GGUF's template",
    "docker-model-runner": "Docker Model Runner {version}",
    "vllm": "vLLM {version}",
    "lemonade": "Lemonade {version}",
    "llama-cpp-python": "`llama_cpp.server` {version}",
    "litellm": "LiteLLM {version}, as a gateway to the reference",
    "litellm-to-chat": "LiteLLM {version}, translating to chat",
    "reference-cpu": "the suite's own reference",
}


def readme() -> str:
    text = results_table(REPORTS)
    return _TABLES.sub(lambda _: text, README.read_text(encoding="utf-8"))


def results_table(*results: Path) -> str:
    """Has the rows of the site's first screen. With many clients, agents get one table and libraries another."""
    series = arrange(gather(results, [])[0])
    servers, known = servers_of(series), [entry.card for each in series for entry in each.entries]
    verdicts = [each for server in servers for each in server.current.verdicts]
    judged = {each.usual.client for each in verdicts if each.was_run}
    agents, libraries = ([name for name in group if name in judged] for group in (AGENTS, LIBRARIES))
    first, second = (agents, libraries) if len(judged) > 5 else (agents + libraries, [])
    cards = [card for server in servers for card in server.current.cards]
    rows = [(_title(server, known), server.current) for server in servers]
    parts = [
        table(
            ["server", "run with", *headings(first, cards), "distinct faults"],
            ([title, runs.scope, *_labels(runs, first), _faults(runs)] for title, runs in rows),
        )
    ]
    if second:
        parts.append(
            table(
                ["server", *headings(second, cards)],
                ([title, *_labels(runs, second)] for title, runs in rows),
            )
        )
    notes = [_OLDER, *untested] if (untested := not_tested(verdicts)) else []
    if absent := never_run(verdicts):
        notes.append(f"Not run at all: {listed(absent)}.")
    return "\n\n".join(filter(None, [*parts, " ".join(notes).replace("$ref", "`$ref`")]))


def _title(server: Server, known: Sequence[Card]) -> str:
    card = server.current.lead
    name = TITLES.get(card.target.name, card.title).format(version=card.target.version)
    return ", ".join(
        filter(None, [name, engine_of(card, known), card.target.setting and f"with `{card.target.setting}`"])
    )


def _labels(runs: Runs, clients: Sequence[str]) -> list[str]:
    labels = {each.usual.client: marked(each).label for each in runs.verdicts}
    return [labels[name] for name in clients]


def marked(verdict: Overall) -> Overall:
    """Marks each part of an agent's verdict that the real agent has not confirmed with any of its models."""
    if verdict.usual.client not in AGENTS:
        return verdict
    return Overall(
        [
            each if any(map(_is_confirmed, each.models)) else replace(each, words=each.words + NOT_CONFIRMED)
            for each in verdict.clauses
        ]
    )


def task_faults(run: Run, api: str) -> dict[str, str | None]:
    """Gives each task that was judged, with why it was not done. It can be done although an answer has a fault."""
    faults = {}
    for each in (each for each in run.results if each.is_task and each.api == api):
        fault = next((found.message for found in each.musts if found.rule == TASK_RULE), None)
        if fault or (each.outcome in CONCLUSIVE and not each.reason):
            faults[each.id] = fault
    return faults


def _is_confirmed(given: OnModel) -> bool:
    verdict = given.verdict
    faults = {api: task_faults(given.run, api) for api in PROFILES[verdict.client].apis}
    on_each = {api: verdict.by_api.get(api, verdict) for api in faults}
    # There is nothing to run an agent on where its API is absent.
    return all(
        each.status is ClientStatus.NO_API or not disagreement(verdict.client, each, faults[api])
        for api, each in on_each.items()
    )


def _faults(runs: Runs) -> str:
    """Gives the range over the whole runs, since a partial one finds fewer."""
    counts = sorted({len(card.faults[Level.MUST]) for card in runs.cards if not card.partial})
    return f"{counts[0]} to {counts[-1]}" if counts[1:] else "".join(map(str, counts)) or "not counted"
