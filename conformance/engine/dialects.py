"""A run in several dialects is one run in each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from conformance.core.errors import ExitCode, InputError, worst_exit_code
from conformance.core.options import RunOptions
from conformance.core.records.results import Run
from conformance.reports.store import RESULTS_FILE
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DIALECTS, choose_dialect, load_dialect, names_a_file
from conformance.servers.runner import load_runner


class Runs(Run):
    """Its own `results` are those of all the dialects in turn, so an id can repeat."""

    by_dialect: dict[str, Run]


def dialect_of(options: RunOptions) -> Dialect:
    """For options that name at most one."""
    if len(names := _names(options)) > 1:
        raise InputError("one model speaks one dialect; give one --dialect here")
    return choose_dialect(next(iter(names), None), next(iter(options.template), None))


def named_dialects(options: RunOptions) -> list[Dialect]:
    """Empty where the options name none."""
    if options.template:
        return [dialect_of(options)]
    return [load_dialect(name) for name in _names(options)]


def by_dialect(options: RunOptions) -> dict[str, RunOptions]:
    """The options of each run, by its dialect's name. Empty where there is only one run."""
    if len(names := _names(options)) < 2:
        return {}
    if options.endpoint or options.gguf or options.template:
        raise InputError(
            "several dialects need --runner, which starts a server for each, and no --gguf or --template"
        )
    if options.report and (options.report / RESULTS_FILE).exists():
        raise InputError(
            f"{options.report} holds the report of one dialect; move it, or choose another folder"
        )
    runs = {}
    for given in names:
        if (name := load_dialect(given).name) in runs:
            raise InputError(f"two of the dialects are named {name}; change `name` in the file")
        runs[name] = replace(options, dialect=(given,), report=options.report and options.report / name)
    return runs


def _names(options: RunOptions) -> list[str]:
    names = []
    for given in options.dialect:
        for name in [given] if names_a_file(given) else given.lower().replace("_", "-").split(","):
            if name.strip() == "all":
                # A runner may serve only some.
                served = load_runner(options.runner).dialects if options.runner else {}
                names += [each for each in DIALECTS if each in (served or DIALECTS)]
            elif name.strip():
                names.append(name.strip())
    return list(dict.fromkeys(names))


def combine(runs: Mapping[str, Run], problems: Sequence[str] = ()) -> Runs:
    """`problems` say why a dialect has no run."""
    first, codes = next(iter(runs.values())), {run.exit_code for run in runs.values()}
    codes |= {ExitCode.COULD_NOT_JUDGE} if problems else set()
    return Runs(
        **first.model_dump(include={"started", "suite_version", "sdk_versions", "catalog_digest"}),
        target=first.target.model_copy(update={"dialect": None}),
        partial=bool(problems) or any(run.partial for run in runs.values()),
        problems=[*problems, *(f"{name}: {each}" for name, run in runs.items() for each in run.problems)],
        exit_code=worst_exit_code(codes),
        results=[result for run in runs.values() for result in run.results],
        by_dialect=dict(runs),
    )
