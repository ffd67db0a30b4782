"""`conformance explain`."""

import difflib
from pathlib import Path

import click

from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.clients.profiles import labels
from conformance.core.errors import InputError
from conformance.core.files import read_text
from conformance.core.text import printable
from conformance.rules import RULES, Rule
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DEFAULT_DIALECT, load_dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.scripts import spoken


@click.command("explain")
@click.argument("name", metavar="RULE-OR-CASE")
@click.option("--dialect", default=DEFAULT_DIALECT, help="Show what the model writes in this dialect.")
@click.option("--cases", "folders", multiple=True, type=Path, metavar="DIR", help="A folder of cases.")
def command(name: str, dialect: str, folders: tuple[Path, ...]) -> None:
    """Say what a rule demands and why, or what a case sends and expects."""
    if rule := RULES.get(name.strip().lower()):
        click.echo(_explain_rule(rule))
        return
    catalog = load_catalog(folders)
    if not (cases := [case for case in catalog if name.strip() in (case.id, case.name)]):
        close = difflib.get_close_matches(name, {*RULES, *(case.name for case in catalog)})
        hint = f"did you mean {' or '.join(close)}?" if close else "see `conformance list`"
        raise InputError(f"no rule or case is named {name}; {hint}")
    click.echo(printable(_explain_case(cases, load_dialect(dialect))))


def _explain_rule(rule: Rule) -> str:
    breaks = labels(sorted(rule.breaks)) or "no client outright"
    return f"{rule.id} ({rule.level})\n\n{rule.explanation}\n\nbreaks: {breaks}\nsource: {rule.source}"


def _explain_case(cases: list[Case], dialect: Dialect) -> str:
    case = cases[0]
    lines = [str(case.path), "", read_text(case.path), "runs as:", *(f"  {each.id}" for each in cases), ""]
    if why := left_out(case, dialect, reasoning=True):
        return "\n".join([*lines, f"left out for {dialect.name}: {why}"])
    for index, turn in enumerate(case.spec.turns):
        if turn.model:
            lines += [
                f"in {dialect.name}, turn {index + 1} of {case.id} is written:",
                spoken(case, index, dialect),
                "",
            ]
    return "\n".join(lines)
