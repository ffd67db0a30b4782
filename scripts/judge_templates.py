"""Judges the current llama-server on every chat template that llama.cpp ships, for docs/templates.md and reports/."""

import functools
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from conformance import run_suite
from conformance.catalog.load import load_catalog
from conformance.core.errors import InputError
from conformance.core.jsonvalues import show
from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE
from conformance.core.text import counted, say
from conformance.reports.compact import SUFFIX
from conformance.reports.faults import Fault
from conformance.reports.markdown import code, inline, table
from conformance.reports.store import load_run
from conformance.reports.verdicts import Verdict, verdict_on
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DIALECTS, derived_dialect
from conformance.scripted.dialects.probes import NAMES, sample_prompt
from conformance.scripted.dialects.renderer import open_renderer
from conformance.servers.machine import cores
from scripts.publish_reports import REPORTS, save
from scripts.vendored_llama_cpp import build_vendored, vendored_source

ROOT = Path(__file__).parents[1]
PLAIN_CALL, EXPONENT = "basics/tool-call", "values/exponent"
AGENTS = ("codex", "claude-code", "opencode")
ARRIVES, NO_TOOLS, SERVERS_FAULT, OUR_LIMIT = "arrives", "no tools", "the server's fault", "our limit"
MOST_NAMED = 12
# Off its script, the model may write up to an agent's limit of many thousand tokens. That case is then not judged.
LONGEST_REQUEST = 45
_UNPARSED = re.compile(r"unparsed [\w-]+ output: (.*?)\n(?=\d+\.\d\d\.\d{3}\.\d{3} |\Z)", re.S)


@dataclass(frozen=True)
class Row:
    template: str
    status: str
    note: str = ""
    family: str = ""
    exponent: Result | None = None
    run: Run | None = None


@click.command()
@click.argument("names", nargs=-1)
@click.option("--keep", type=Path, default=ROOT / "build" / "templates", help="Where the reports go.")
@click.option("--reuse", is_flag=True, help="Keep the reports that are there, and judge only the rest.")
def main(names: tuple[str, ...], keep: Path, reuse: bool) -> None:
    """With NAMES, only the templates whose name holds one; then the page is printed, and nothing is published."""
    paths = sorted(
        (vendored_source() / "models" / "templates").glob("*.jinja"), key=lambda path: path.name.lower()
    )
    chosen = [path for path in paths if not names or any(name in path.name for name in names)]
    build_vendored()
    with tempfile.TemporaryDirectory(prefix="conformance-publish-") as scratch:
        # A process loads the suite and its cases once for all of its templates.
        with ProcessPoolExecutor(cores(), initializer=_work_in, initargs=(scratch,)) as pool:
            rows = list(pool.map(functools.partial(_judge, keep, reuse), chosen))
        if names:
            click.echo(_page(rows))
            return
        for stale in REPORTS.glob(f"llama-server-template-*{SUFFIX}"):
            stale.unlink()
        for name in (row.template for row in rows if row.run):
            save(keep / name, REPORTS / f"llama-server-template-{name}{SUFFIX}", Path(scratch))
    (ROOT / "docs" / "templates.md").write_text(_page(rows), encoding="utf-8")


def _work_in(scratch: str) -> None:
    tempfile.tempdir = scratch


def _judge(keep: Path, reuse: bool, path: Path) -> Row:
    shows_tools = _shows_tools(path)
    try:
        dialect = derived_dialect(path)
    except InputError as error:
        if not shows_tools:
            return Row(path.stem, NO_TOOLS)
        return Row(path.stem, OUR_LIMIT, str(error).removeprefix(f"{path}: "))
    say(f"judging {path.stem}")
    # A server that takes no plain call may keep the model writing to its limit in every other case.
    folder = keep / "plain-call" / path.stem
    first = {result.case: result for result in _first_run(dialect, folder, reuse).results}
    row = Row(path.stem, ARRIVES, family=dialect.name if dialect.name in DIALECTS else "")
    call = first[PLAIN_CALL]
    harmful = [finding for finding in call.musts if finding.breaks]
    if not shows_tools:
        if harmful or call.outcome not in CONCLUSIVE:
            return Row(path.stem, NO_TOOLS)
        # Each case that looks for a tool in the prompt would blame the server for that.
        return replace(row, note="The template shows calls, but never the tools, so it gets no verdicts.")
    if harmful:
        log = (folder / "server.log").read_text(encoding="utf-8", errors="replace")
        return replace(row, status=SERVERS_FAULT, note=cause_of(call, harmful[0], log))
    if call.outcome not in CONCLUSIVE:
        return replace(row, status=OUR_LIMIT, note=call.reason)
    run = _run(keep / path.stem, reuse, template=path, for_=AGENTS, request_timeout=LONGEST_REQUEST)
    return replace(row, exponent=first.get(EXPONENT), run=run)


def _shows_tools(path: Path) -> bool:
    source = path.read_text(encoding="utf-8")
    with open_renderer(path, source, "<s>", "</s>") as renderer:
        try:
            return NAMES[0] in sample_prompt(renderer)
        except InputError:
            # It cannot render our question, so only its text can tell.
            return bool({"tools", "functions"} & renderer.variables().keys())


def _first_run(dialect: Dialect, folder: Path, reuse: bool) -> Run:
    """A model with only these scripts is compiled and run in two seconds."""
    names = (PLAIN_CALL, EXPONENT)
    model = cached_model([case for case in load_catalog() if case.name in names], dialect, small=True)
    return _run(folder, reuse, gguf=model, case=[f"{name}[chat-stream]" for name in names])


def _run(folder: Path, reuse: bool, **options: Any) -> Run:
    if not (reuse and folder.exists()):
        run_suite(runner="llama-server", server_binary=build_vendored(), report=folder, **options)
    return load_run(folder)


def cause_of(result: Result, finding: Finding, log: str) -> str:
    """The server's error only says that it could not parse the output. Its log says which part."""
    if not (unparsed := _UNPARSED.search(log)):
        return finding.message
    if unparsed[1] in result.script:
        return f"its parser refuses {show(unparsed[1])} in {show(result.script, 200)}"
    return (
        f"its grammar leads the model off the script {show(result.script, 200)}, "
        f"and its parser then refuses {show(unparsed[1])}"
    )


def _page(rows: Sequence[Row]) -> str:
    verdicts = {row.template: [verdict_on(agent, row.run) for agent in AGENTS] for row in rows if row.run}
    counts = Counter(row.status for row in rows)
    version = next((row.run.title for row in rows if row.run), "llama-server")
    titles = [verdict.title for verdict in next(iter(verdicts.values()), ())] or AGENTS

    def cells(row: Row) -> list[str]:
        labels = [inline(verdict.label) for verdict in verdicts.get(row.template, ())] or [""] * len(AGENTS)
        return [inline(row.template), code(row.family) if row.family else "", row.status, *labels]

    parts = [
        "<!-- Written by `nox -s templates`. -->\n# Vendors' templates",
        f"Each of the {len(rows)} chat templates that llama.cpp ships, as a [derived dialect](dialects.md),\n"
        f"on {inline(version)}.\n"
        f"A plain call (`{PLAIN_CALL}`) arrives with {counts[ARRIVES]}, and fails by the server's fault with "
        f"{counts[SERVERS_FAULT]}.\n"
        f"{counts[NO_TOOLS]} never show a request's tools to the model, and {counts[OUR_LIMIT]} meet a limit of ours.",
        "Where the call arrives, the verdicts come from this short run. Leave out `--for` for every case.",
        f"```sh\nconformance run --runner llama-server --template FILE {' '.join(f'--for {a}' for a in AGENTS)}\n```",
        "A derived format is an inference.\n"
        "Before you report a fault, run its case with `--template`, and read the script.",
        "## Each template",
        table(["template", "writes calls as", "a plain call", *titles], map(cells, rows)),
        "## Faults that decide a verdict",
        table(["fault", "example", "templates"], _fault_rows(verdicts)),
        *_on_exponents(rows),
        "## Causes and limits",
        table(
            ["template", "a plain call", "why"],
            ([inline(row.template), row.status, inline(row.note)] for row in rows if row.note),
        ),
    ]
    return "\n\n".join(parts) + "\n"


def _fault_rows(verdicts: dict[str, list[Verdict]]) -> Iterator[list[str]]:
    by_key: dict[str, dict[str, Fault]] = {}
    for template, own in verdicts.items():
        for fault in (fault for verdict in own for fault in verdict.faults):
            by_key.setdefault(fault.key, {}).setdefault(template, fault)
    for faults in sorted(by_key.values(), key=len, reverse=True):
        first, others = next(iter(faults.values())), [name for name in verdicts if name not in faults]
        names = ", ".join(map(inline, faults))
        if len(faults) > MOST_NAMED and len(others) < len(faults):
            names = f"all but {', '.join(map(inline, others))}" if others else "all"
        yield [inline(first.headline), code(first.example[0].case), names]


def _on_exponents(rows: Sequence[Row]) -> Iterator[str]:
    """One rule of the server's grammar shows in another way in each format, so it is told once."""
    results = {row.template: row.exponent for row in rows if row.exponent}
    forbidden = [
        (template, finding)
        for template, result in results.items()
        for finding in [each for each in result.musts if each.cause == "grammar"][:1]
    ]
    if forbidden:
        template, finding = forbidden[0]
        yield (
            f"One more fault decides no verdict. With {len(forbidden)} of {counted(len(results), 'template')}, "
            f"the server's grammar forbids a number of `{EXPONENT}`.\n"
            f"With {inline(template)}: {inline(finding.message)}"
        )


if __name__ == "__main__":
    main()
