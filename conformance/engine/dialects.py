"""The dialects that a command's options name."""

from conformance.core.errors import InputError
from conformance.core.options import RunOptions
from conformance.core.records.runner import Runner
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DIALECTS, choose_dialect, load_dialect, names_a_file

ONE_DIALECT = "one model speaks one dialect; give one --dialect here"


def dialect_of(options: RunOptions) -> Dialect:
    """Gives the one dialect that the options name, or the default."""
    if len(names := _names(options, None)) > 1:
        raise InputError(ONE_DIALECT)
    return choose_dialect(next(iter(names), None), next(iter(options.template), None))


def named_dialects(options: RunOptions, runner: Runner | None = None) -> dict[str, Dialect]:
    """Gives each dialect under the word that names it. `all` stands for those that the runner can serve."""
    if options.template:
        return {"": dialect_of(options)}
    return {name: load_dialect(name) for name in _names(options, runner)}


def _names(options: RunOptions, runner: Runner | None) -> list[str]:
    names = []
    for given in options.dialect:
        for name in [given] if names_a_file(given) else given.lower().replace("_", "-").split(","):
            if name.strip() == "all":
                names += [each for each in DIALECTS if each in ((runner and runner.dialects) or DIALECTS)]
            elif name.strip():
                names.append(name.strip())
    return list(dict.fromkeys(names))
