"""Turns what a user names into a dialect. Nothing below the command line looks one up again."""

import contextlib
import functools
from pathlib import Path

from conformance.core.errors import InputError
from conformance.scripted.dialects.check import call_mismatch, mismatches, writes_the_same_calls
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.file import read_dialect
from conformance.scripted.dialects.probes import NoCallsError, Probes
from conformance.scripted.dialects.renderer import BUILT_IN, open_renderer
from conformance.scripted.dialects.source import read_source
from conformance.scripted.dialects.template import analyse_template

DEFAULT_DIALECT = "hermes"
DIALECTS = tuple(sorted(path.stem for path in BUILT_IN.glob("*.toml")))
# These formats are for templates that show tools, but have no way to show a call.
STATED = BUILT_IN.with_name("stated")


def choose_dialect(name: str | None, template: Path | None) -> Dialect:
    """Follows `--dialect` and `--template`. If only a template is given, its dialect is derived."""
    if template and not name:
        return derived_dialect(template)
    return load_dialect(name or DEFAULT_DIALECT, template)


def load_dialect(name: str, template: Path | None = None) -> Dialect:
    """Loads a built-in dialect or a TOML file's, with its own template or the given one."""
    if names_a_file(name):
        return _from_file(Path(name).expanduser().absolute(), template)
    known = name.strip().lower().replace("_", "-")
    if known not in DIALECTS:
        raise InputError(
            f"no dialect named {name!r}; there are: {', '.join(DIALECTS)}. "
            "For another, give its chat template with --template, or a .toml file"
        )
    return _built_in(known) if template is None else with_template(_built_in(known), template)


def names_a_file(name: str) -> bool:
    return name.strip().lower().endswith(".toml")


def derived_dialect(template: Path) -> Dialect:
    """Derives a dialect, and gives it the name of a built-in one that writes calls in the same way."""
    # This is slow to import, and few runs derive anything.
    from conformance.scripted.dialects.derive import derive

    source = read_source(template)
    try:
        dialect = derive(source)
    except NoCallsError:
        stated = (read_dialect(path, template) for path in sorted(STATED.glob("*.toml")))
        if known := next((each for each in stated if _is_marked(source.text, each)), None):
            return known.model_copy(update={"origin": "derived"})
        raise
    if family := _family_of(dialect):
        return _with_its_preamble(dialect, _built_in(family)).model_copy(update={"name": family})
    own_name = f"{dialect.name}-derived" if dialect.name in DIALECTS else dialect.name
    return dialect.model_copy(update={"name": own_name})


def _with_its_preamble(dialect: Dialect, family: Dialect) -> Dialect:
    """Where a template moves the text beside a call, only the built-in dialect knows how the model writes it."""
    if dialect.calls.with_text or not family.moves_preamble:
        return dialect
    calls = dialect.calls.model_copy(update={"with_text": True, "preamble": family.calls.preamble})
    return dialect.model_copy(update={"calls": calls, "moves_preamble": True, "closers": family.closers})


def with_template(dialect: Dialect, path: Path) -> Dialect:
    changed = dialect.model_copy(update={"template": path, "template_source": read_source(path).text})
    with open_renderer(path, changed.template_source, changed.begin, changed.end) as renderer:
        probes = None
        # A template that shows no calls has nothing to hold the dialect to.
        with contextlib.suppress(NoCallsError):
            probes = Probes(renderer)
        mismatch = probes and call_mismatch(changed, probes)
    analyse_template(changed)
    meant = _dialect_of(changed.template_source)
    if mismatch or meant != dialect.name:
        why = mismatch or f"it lacks {' or '.join(dialect.template_markers)}"
        advice = (
            f"add --dialect {meant}, or leave --dialect out"
            if meant not in (None, dialect.name)
            else f"{why}. Leave --dialect out"
        )
        raise InputError(
            f"{path}: not a template of the {dialect.name} dialect; {advice} to have one derived"
        )
    return changed


@functools.cache
def _built_in(name: str) -> Dialect:
    return read_dialect(BUILT_IN / f"{name}.toml").model_copy(update={"origin": "built-in"})


def _from_file(path: Path, template: Path | None) -> Dialect:
    dialect = read_dialect(path, template)
    opened = open_renderer(dialect.template, dialect.template_source, dialect.begin, dialect.end)
    with opened as renderer, contextlib.suppress(NoCallsError):
        if mismatch := next(mismatches(dialect, Probes(renderer)), None):
            template = dialect.template
            raise InputError(f"the dialect {dialect.name} does not fit its template, {template}: {mismatch}")
    if dialect.name in DIALECTS and _family_of(dialect) != dialect.name:
        raise InputError(
            f"{path}: name: it does not write calls as the built-in {dialect.name} does; choose another"
        )
    return dialect


def _family_of(dialect: Dialect) -> str | None:
    return next((name for name in DIALECTS if writes_the_same_calls(dialect, _built_in(name))), None)


def _is_marked(source: str, dialect: Dialect) -> bool:
    return all(text in source for text in dialect.template_markers)


def _dialect_of(source: str) -> str | None:
    fitting = [d for d in map(_built_in, DIALECTS) if _is_marked(source, d)]
    return max(fitting, key=lambda dialect: len(dialect.template_markers)).name if fitting else None
