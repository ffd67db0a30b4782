"""`conformance model`: writes the scripted model, for a server that the suite does not start."""

from collections.abc import Sequence
from pathlib import Path

import click

from conformance.catalog import Case, load_catalog
from conformance.core.errors import InputError
from conformance.core.files import write_atomically
from conformance.dialects.dialect import Dialect
from conformance.dialects.load import DEFAULT_DIALECT, DIALECTS
from conformance.engine.dialects import dialect_of
from conformance.options import OPTIONS, RunOptions
from conformance.scripted.cache import cached_model
from conformance.scripted.program import compile_program
from conformance.scripted.scripts import scripts_digest

_PATH = click.Path(path_type=Path)


@click.command("model")
@click.option(
    "--dialect",
    multiple=True,
    help=f"FILE.toml, or one of {', '.join(DIALECTS)}; by default {DEFAULT_DIALECT}.",
)
@click.option("--template", multiple=True, metavar="FILE", help=OPTIONS["template"].help)
@click.option(
    "--cases", "folders", type=_PATH, metavar="DIR", multiple=True, help="Cases in place of the catalogue."
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["gguf", "hf"], case_sensitive=False),
    default="gguf",
    show_default=True,
    help="One GGUF file, or a Hugging Face folder with safetensors.",
)
@click.option("-o", "--output", type=_PATH, required=True, help="The file or folder to write.")
def command(
    dialect: tuple[str, ...],
    template: tuple[str, ...],
    folders: tuple[Path, ...],
    file_format: str,
    output: Path,
) -> None:
    """Write the scripted model, for any server to load."""
    cases = load_catalog(folders)
    chosen = dialect_of(RunOptions.parse(dialect=dialect, template=template))
    if file_format == "hf":
        _write_folder(cases, chosen, output)
    else:
        write_atomically(output, cached_model(cases, chosen).read_bytes())
    click.echo(f"Wrote {output}: dialect {chosen.name}, scripts {scripts_digest(cases, chosen)}.")


def _write_folder(cases: Sequence[Case], dialect: Dialect, folder: Path) -> None:
    # numpy is slow to import, and no other command needs it.
    from conformance.scripted.hf_folder import holds_other_files, write_hf

    if holds_other_files(folder):
        raise InputError(f"{folder}: holds files that are not a scripted model's; name a new or empty folder")
    write_hf(compile_program(cases, dialect), folder)
