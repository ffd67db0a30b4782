"""`conformance list`."""

from pathlib import Path

import click

from conformance.catalog.load import load_catalog
from conformance.core.errors import InputError
from conformance.core.text import one_line


@click.command("list")
@click.argument("prefix", default="")
@click.option("--rules", is_flag=True, help="List the rules, not the cases.")
@click.option("--expanded", is_flag=True, help="List the id of every variant.")
@click.option("--cases", "folders", multiple=True, type=Path, metavar="DIR", help="A folder of cases.")
def command(prefix: str, rules: bool, expanded: bool, folders: tuple[Path, ...]) -> None:
    """List the cases or the rules, or those whose name starts with PREFIX."""
    if rules:
        from conformance.rules import RULES

        rows = {rule.id: f"{rule.level:<6}  {rule.summary}" for rule in RULES.values()}
    else:
        rows = {case.id if expanded else case.name: case.spec.purpose for case in load_catalog(folders)}
    if not (rows := {name: about for name, about in sorted(rows.items()) if name.startswith(prefix)}):
        raise InputError(f"no name starts with {prefix}")
    width = max(map(len, rows))
    for name, about in rows.items():
        click.echo(one_line(name if expanded else f"{name:<{width}}  {about}"))
