"""Resolves a run's options, once, into a plan for each dialect. Nothing below this reads the options again."""

import dataclasses
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from conformance.core.errors import InputError
from conformance.core.options import ALL_CLIENTS, RunOptions, Settings
from conformance.core.records.runner import Runner
from conformance.engine.access import Access
from conformance.engine.selection import Selection, load_baseline, select
from conformance.reports.baseline import Baseline
from conformance.reports.store import RESULTS_FILE
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DIALECTS, choose_dialect, names_a_file
from conformance.scripted.dialects.template import Thinking, analyse_template
from conformance.servers.runner import load_runner
from conformance.wire.credentials import masked_command
from conformance.wire.secrets import key_in


@dataclass(frozen=True, repr=False, kw_only=True)
class Plan(Settings):
    name: str
    """The dialect's name in a run that has several, and otherwise empty."""
    runner: Runner | None
    runner_key: str
    """The user's key, or one that is made up for a server that does not start without."""
    dialect: Dialect | None
    """It is None if the options name none."""
    selection: Selection
    access: Access
    known_failures: Baseline
    words: Mapping[str, list[str]]
    """Each option as a command line would have it, without its secrets."""

    @property
    def compiles_a_model(self) -> bool:
        return self.runner is not None and self.gguf is None

    @property
    def model_dialect(self) -> Dialect:
        return self.dialect or choose_dialect(None, None)

    @property
    def default_temperature(self) -> float | None:
        """It is unknown where an argument of the user's may have set another."""
        return self.runner.default_temperature if self.runner and not self.server_arg else None

    def words_of(self, *names: str) -> list[str]:
        return [word for name in names for word in self.words[name]]


def make_plans(options: RunOptions, selection: Selection | None = None) -> list[Plan]:
    """Refuses bad input before any server is started or asked. A command with its own cases gives a `selection`."""
    if options.regressions_only and options.baseline and not options.baseline.exists():
        options = replace(options, update_baseline=True)
    runner = load_runner(options.runner) if options.runner is not None else None
    dialects = _named_dialects(options, runner)
    if len(dialects) > 1:
        _check_several(options, [dialect.name for dialect in dialects.values()])
    is_gateway = bool(options.upstream_port or (runner and runner.uses("upstream")))
    selection = selection or select(options, is_gateway)
    key = key_in(options.api_key_env) if runner else ""
    if runner and runner.uses("key") and not key:
        key = f"sk-{secrets.token_hex(16)}"
    access = Access(options, key)
    shown = replace(
        options,
        endpoint=None,
        server_arg=tuple(masked_command(options.server_arg, access.secrets)),
        header=tuple(f"{header.partition(':')[0]}:…" for header in options.header),
    )
    settings = {field.name: getattr(options, field.name) for field in dataclasses.fields(Settings)}
    if ALL_CLIENTS in options.for_:
        settings["for_"] = ()  # The selection is made, and the output is not narrowed to any client.
    plans = []
    for word, dialect in dialects.items() or [("", None)]:
        name = dialect.name if dialect and len(dialects) > 1 else ""
        settings["report"] = options.report and options.report / name
        plan = Plan(
            **settings,
            name=name,
            runner=runner and _for_the_template(runner, dialect or choose_dialect(None, None)),
            runner_key=key,
            dialect=dialect,
            selection=selection,
            access=access,
            known_failures=load_baseline(options, selection.catalog),
            words=(replace(shown, dialect=(word,)) if word else shown).as_words(),
        )
        plans.append(plan)
    return plans


def one_plan(options: RunOptions, selection: Selection | None = None) -> Plan:
    plan, *others = make_plans(options, selection)
    if others:
        raise InputError("one model speaks one dialect; give one --dialect here")
    return plan


def _for_the_template(runner: Runner, dialect: Dialect) -> Runner:
    """A parser that expects an open think block takes any other model's whole answer for reasoning."""
    applies = dialect.name in runner.reasoning_args and analyse_template(dialect).thinking is Thinking.OPENED
    return runner.with_reasoning_args(dialect.name) if applies else runner


def _named_dialects(options: RunOptions, runner: Runner | None) -> dict[str, Dialect]:
    """Gives each dialect under the word that names it. `all` stands for those that the runner can serve."""
    served = [name for name in DIALECTS if name in ((runner and runner.served_dialects) or DIALECTS)]
    names, template = list[str](), next(iter(options.template), None)
    for given in options.dialect:
        for name in [given] if names_a_file(given) else given.lower().replace("_", "-").split(","):
            names += served if name.strip() == "all" else filter(None, [name.strip()])
    return {name: choose_dialect(name, template) for name in names or ([""] if template else [])}


def _check_several(options: RunOptions, names: Sequence[str]) -> None:
    if options.runner is None or options.gguf or options.template:
        raise InputError("several dialects need --runner, and cannot go with --gguf or --template")
    if options.report and (options.report / RESULTS_FILE).exists():
        raise InputError(
            f"{options.report} holds the report of one dialect; move it, or choose another folder"
        )
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two of the dialects are named {repeated[0]}; change `name` in the file")
