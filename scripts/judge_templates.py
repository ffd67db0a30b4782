"""Judges the current llama-server on every chat template that llama.cpp ships, for docs/templates.md and reports/."""

import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click

from conformance.catalog.load import load_catalog
from conformance.core.clients.needs import clients_needing
from conformance.core.errors import InputError
from conformance.core.records.results import Run
from conformance.core.records.terms import PASSING, Level
from conformance.core.text import say
from conformance.reports.compact import SUFFIX
from conformance.reports.faults import COMMON, faults_across, group_by_fault
from conformance.reports.headlines import headline
from conformance.reports.markdown import code, inline, table
from conformance.reports.store import load_run
from conformance.scripted.dialects.load import DIALECTS, derived_dialect
from conformance.servers.machine import cores
from scripts.publish_reports import REPORTS, save
from scripts.vendored_llama_cpp import build_vendored, vendored_source

ROOT = Path(__file__).parents[1]
PLAIN_CALL = "basics/tool-call"
FORMAT_FAMILIES = ("parallel", "preamble", "reasoning", "tool-choice", "unicode", "values", "zero-arguments")
PASSES, NO_TOOLS, SERVERS_FAULT, OUR_LIMIT = "passes", "no tools", "the server's fault", "our limit"
# A run on these would blame the server for the script.
MISJUDGED = {
    "tencent-Hy3": "with a reasoning effort the template opens a think block, which the script does not close"
}


@dataclass(frozen=True)
class Row:
    template: str
    status: str
    why: str = ""
    run: Run | None = None


@click.command()
@click.argument("names", nargs=-1)
@click.option("--case", "cases", multiple=True, help="Run only these; then the page is printed, not written.")
@click.option("--keep", type=Path, default=ROOT / "build" / "templates", help="Where the reports go.")
@click.option("--reuse", is_flag=True, help="Keep the reports that are there, and judge only the rest.")
def main(names: tuple[str, ...], cases: tuple[str, ...], keep: Path, reuse: bool) -> None:
    """With NAMES, only the templates whose name holds one; then the page is printed."""
    paths = sorted(
        (vendored_source() / "models" / "templates").glob("*.jinja"), key=lambda path: path.name.lower()
    )
    chosen = [path for path in paths if not names or any(name in path.name for name in names)]
    build_vendored()
    with ThreadPoolExecutor(cores()) as pool:
        page = _page(list(pool.map(functools.partial(_judge, cases, keep, reuse), chosen)))
    if names or cases:
        click.echo(page)
    else:
        (ROOT / "docs" / "templates.md").write_text(page, encoding="utf-8")


def _judge(cases: Sequence[str], keep: Path, reuse: bool, path: Path) -> Row:
    if why := MISJUDGED.get(path.stem):
        return Row(path.stem, OUR_LIMIT, why)
    try:
        derived_dialect(path)
    except InputError as error:
        why = str(error).removeprefix(f"{path}: ")
        names_calls = "tool_calls" in path.read_text(encoding="utf-8")
        return (
            Row(path.stem, OUR_LIMIT, why) if names_calls else Row(path.stem, NO_TOOLS, "it renders no calls")
        )
    say(f"judging {path.stem}")
    published = None if cases else REPORTS / f"llama-server-template-{path.stem}{SUFFIX}"
    # A server that takes no plain call may keep the model writing to its limit in every other case.
    run = _run(path, [PLAIN_CALL], keep / "plain-call" / path.stem, reuse)
    wrong = [result for result in run.results if result.case == PLAIN_CALL and result.outcome not in PASSING]
    if not wrong:
        return Row(path.stem, PASSES, run=_run(path, cases or _cases(), keep / path.stem, reuse, published))
    return Row(
        path.stem, SERVERS_FAULT, headline(wrong[0].musts[0]) if wrong[0].musts else wrong[0].reason, run
    )


@functools.cache
def _cases() -> list[str]:
    """The APIs share the server's parser of a format, so beyond chat only what decides a verdict is run."""
    needed = sorted({case.name for case in load_catalog() if clients_needing(case.id)})
    return [*(f"{family}/*[chat-stream*" for family in FORMAT_FAMILIES), *needed]


def _run(
    template: Path, cases: Sequence[str], folder: Path, reuse: bool, published: Path | None = None
) -> Run:
    if not (reuse and folder.exists()):
        options = [f"--server-binary={build_vendored()}", f"--template={template}", f"--report={folder}"]
        command = [
            "conformance",
            "run",
            "--runner=llama-server",
            *options,
            *(f"--case={case}" for case in cases),
        ]
        with tempfile.TemporaryDirectory(prefix="conformance-publish-") as scratch:
            env = {**os.environ, "TMPDIR": scratch}
            done = subprocess.run(
                [sys.executable, "-m", *command], env=env, capture_output=True, text=True, check=False
            )
            if done.returncode not in (0, 1, 3):
                raise click.ClickException(f"{template.stem} could not be judged:\n{done.stderr}")
            if published:
                save(folder, published, Path(scratch))
    return load_run(folder)


def _page(rows: Sequence[Row]) -> str:
    runs = {row.template: row.run for row in rows if row.run and row.status == PASSES}
    common = {fault.key: fault for _, fault in faults_across(runs, share=0.75).get(COMMON, [])}
    counts = [
        sum(row.status == status for row in rows) for status in (PASSES, NO_TOOLS, SERVERS_FAULT, OUR_LIMIT)
    ]
    version = next((run.title for run in runs.values()), "llama-server")

    def cells(row: Row) -> list[str]:
        faults = group_by_fault(row.run.results) if row.run and row.status == PASSES else []
        own = [fault for fault in faults if fault.level is Level.MUST and fault.key not in common]
        own_faults = [f"{code(fault.example[1].key[:60])} in {code(fault.example[0].case)}" for fault in own]
        dialect = row.run.target.dialect if row.run else None
        family = code(dialect) if dialect and dialect in DIALECTS else ""
        return [inline(row.template), family, row.status, "; ".join(own_faults) or inline(row.why)]

    examples = [fault.example for fault in common.values()]
    parts = [
        "<!-- Written by `nox -s templates`. -->\n# Vendors' templates",
        f"Each of the {len(rows)} chat templates that llama.cpp ships, as a [derived dialect](dialects.md),\n"
        f"on {inline(version)}.\n"
        f"{counts[0]} pass `{PLAIN_CALL}`, {counts[1]} have no tools,\n"
        f"{counts[2]} fail by the server's fault, and {counts[3]} meet a limit of ours.",
        "A derived format is an inference.\n"
        "Before you report a fault, run its case with `--template`, and read the script.",
        "## Faults with most templates",
        "Each run has the cases that decide a verdict, on all three APIs,\n"
        f"and the streamed chat cases of {', '.join(map(code, FORMAT_FAMILIES))}.",
        table(
            ["fault", "what", "example"],
            ([code(f.key[:60]), inline(headline(f)), code(r.case)] for r, f in examples),
        ),
        "## Each template",
        table(
            ["template", "writes calls as", f"`{PLAIN_CALL}`", "its other distinct faults, or the reason"],
            map(cells, rows),
        ),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    main()
