"""`conformance model`: writes the scripted model, for a server that the suite does not start."""

from pathlib import Path

import click

from conformance.catalog import load_catalog
from conformance.files import write_atomically
from conformance.scripted import DEFAULT_DIALECT, DIALECTS, cached_model, scripts_digest

_PATH = click.Path(path_type=Path)


@click.command("model")
@click.option("--dialect", default=DEFAULT_DIALECT, show_default=True, help=f"One of {', '.join(DIALECTS)}.")
@click.option("--template", type=_PATH, metavar="FILE", help="A chat template in place of the dialect's own.")
@click.option(
    "--cases", "folders", type=_PATH, metavar="DIR", multiple=True, help="Cases in place of the catalogue."
)
@click.option("-o", "--output", type=_PATH, required=True, help="Where to write the model.")
def command(dialect: str, template: Path | None, folders: tuple[Path, ...], output: Path) -> None:
    """Write the scripted model, for any server to load."""
    cases = load_catalog(folders)
    write_atomically(output, cached_model(cases, dialect, template).read_bytes())
    click.echo(f"Wrote {output} (scripts {scripts_digest(cases, dialect)}).")
