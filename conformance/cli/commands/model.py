"""`conformance model`: writes the scripted model, for a server that the suite does not start."""

import struct
from pathlib import Path
from typing import Any

import click

from conformance.catalog.load import load_catalog
from conformance.cli.terminal.flags import FORMAT, run_options
from conformance.core.errors import InputError
from conformance.core.files import write_atomically
from conformance.core.options import RunOptions
from conformance.core.outputs import check_replaceable
from conformance.engine.plan import one_plan
from conformance.engine.selection import Selection, cases_for_verdicts, cases_named, clients_named
from conformance.scripted.cache import cached_model, projector_beside
from conformance.scripted.expressible import left_out
from conformance.scripted.program import compile_program
from conformance.scripted.scripts import scripts_digest


@click.command("model")
@run_options(*FORMAT, "cases", "client_file")
@click.option(
    "--case",
    multiple=True,
    metavar="ID",
    help="hold only this case, in a model that is small enough to attach",
)
@click.option(
    "--for",
    "for_",
    multiple=True,
    metavar="CLIENT",
    help="hold only what `conformance run --for` needs, for all clients, in a faster model",
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["gguf", "hf"], case_sensitive=False),
    default="gguf",
    show_default=True,
    help="One GGUF file, or a Hugging Face folder with safetensors.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), required=True, help="The file or folder to write."
)
def command(file_format: str, output: Path, **given: Any) -> None:
    """Write the scripted model, for any server to load."""
    options = RunOptions.parse(**given)
    cases = cases_named(load_catalog(options.cases, options.client_file), options.case)
    if clients_named(options.for_) and not (cases := cases_for_verdicts(cases)):
        raise InputError("none of these cases decides a verdict; leave out --for")
    chosen = one_plan(options, Selection()).model_dialect
    reasons = [left_out(case, chosen, reasoning=True) for case in cases] if options.case else [None]
    if all(reasons):
        raise InputError(f"{options.case[0]} is left out: {reasons[0]}")
    output = output.expanduser()
    small = bool(options.case)
    if file_format == "hf":
        from conformance.scripted.hf_folder import is_a_scripted_folder, write_hf  # numpy is slow to import.

        check_replaceable(output, "model", is_a_scripted_folder)
        write_hf(compile_program(cases, chosen, small), output)
    else:
        check_replaceable(output, "model", _is_a_scripted_gguf)
        check_replaceable(projector_beside(output), "model", _is_a_scripted_gguf)
        model = cached_model(cases, chosen, small)
        write_atomically(output, model.read_bytes())
        write_atomically(projector_beside(output), projector_beside(model).read_bytes())
    click.echo(f"Wrote {output}: dialect {chosen.name}, scripts {scripts_digest(cases, chosen)}.")
    if file_format != "hf":
        click.echo(f"Wrote {projector_beside(output)}: its projector, for the cases with images.")


def _is_a_scripted_gguf(path: Path) -> bool:
    """Its name is the second value of the header, after the architecture."""
    try:
        with path.open("rb") as file:
            start = file.read(256)
    except OSError:
        return False
    return not start or (
        start.startswith(b"GGUF") and b"general.name" + struct.pack("<IQ", 8, 8) + b"scripted" in start
    )
