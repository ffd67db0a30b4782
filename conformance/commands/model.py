"""`conformance model`: writes the scripted model, for a server that the suite does not start."""

from collections.abc import Sequence
from pathlib import Path

import click

from conformance.catalog import Case, load_catalog
from conformance.errors import InputError
from conformance.files import write_atomically
from conformance.scripted import DEFAULT_DIALECT, DIALECTS, cached_model, load_dialect, scripts_digest
from conformance.scripted.program import compile_program

_PATH = click.Path(path_type=Path)


@click.command("model")
@click.option("--dialect", default=DEFAULT_DIALECT, show_default=True, help=f"One of {', '.join(DIALECTS)}.")
@click.option("--template", type=_PATH, metavar="FILE", help="A chat template in place of the dialect's own.")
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
    dialect: str, template: Path | None, folders: tuple[Path, ...], file_format: str, output: Path
) -> None:
    """Write the scripted model, for any server to load."""
    cases = load_catalog(folders)
    if file_format == "hf":
        _write_folder(cases, dialect, template, output)
    else:
        write_atomically(output, cached_model(cases, dialect, template).read_bytes())
    click.echo(
        f"Wrote {output}: dialect {load_dialect(dialect).name}, scripts {scripts_digest(cases, dialect)}."
    )


def _write_folder(cases: Sequence[Case], dialect: str, template: Path | None, folder: Path) -> None:
    # numpy is slow to import, and no other command needs it.
    from conformance.scripted.hf_folder import holds_other_files, write_hf

    if holds_other_files(folder):
        raise InputError(f"{folder}: holds files that are not a scripted model's; name a new or empty folder")
    write_hf(compile_program(cases, load_dialect(dialect), template), folder)
