"""`conformance dialect`."""

from pathlib import Path

import click

from conformance.scripted.dialects.file import dialect_toml
from conformance.scripted.dialects.load import DIALECTS, derived_dialect, load_dialect, names_a_file


@click.command("dialect")
@click.argument("template")
def command(template: str) -> None:
    """Print the dialect that a chat template shows, as TOML for --dialect.

    TEMPLATE is a Jinja file, a GGUF file, a Hugging Face folder or its tokenizer_config.json;
    or a built-in dialect's name.
    """
    path = Path(template).expanduser()
    is_a_dialect = names_a_file(template) or (template.lower() in DIALECTS and not path.exists())
    dialect = load_dialect(template) if is_a_dialect else derived_dialect(path.absolute())
    # It is written as bytes, since TOML is UTF-8 whatever the terminal's encoding.
    click.echo(dialect_toml(dialect).encode(errors="backslashreplace"), nl=False)
