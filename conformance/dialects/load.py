"""Turns what a user names into a dialect. Nothing below the command line looks one up again."""

import functools
import tomllib
from pathlib import Path

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text
from conformance.dialects.dialect import Dialect
from conformance.dialects.template import analyse_template

_BUILT_IN = Path(__file__).parent / "builtin"

DEFAULT_DIALECT = "hermes"
DIALECTS = tuple(sorted(path.stem for path in _BUILT_IN.glob("*.toml")))


def load_dialect(name: str, template: Path | None = None) -> Dialect:
    """A built-in dialect, with its own template or the given one."""
    known = name.strip().lower().replace("_", "-")
    if known not in DIALECTS:
        raise InputError(f"no dialect named {name!r}; there are: {', '.join(DIALECTS)}")
    return _built_in(known) if template is None else with_template(_built_in(known), template)


def with_template(dialect: Dialect, path: Path) -> Dialect:
    changed = dialect.model_copy(update={"template": path, "template_source": read_text(path, MIB)})
    analyse_template(changed)
    if (meant := _dialect_of(changed.template_source)) != dialect.name:
        advice = f"add --dialect {meant}" if meant else f"it lacks {' or '.join(dialect.template_markers)}"
        raise InputError(f"{path}: not a template of the {dialect.name} dialect; {advice}")
    return changed


@functools.cache
def _built_in(name: str) -> Dialect:
    template = _BUILT_IN / f"{name}.jinja"
    table = tomllib.loads(read_text(template.with_suffix(".toml")))
    return Dialect.model_validate(
        table | {"name": name, "template": template, "template_source": read_text(template)}
    )


def _dialect_of(source: str) -> str | None:
    fitting = [d for d in map(_built_in, DIALECTS) if all(text in source for text in d.template_markers)]
    return max(fitting, key=lambda dialect: len(dialect.template_markers)).name if fitting else None
