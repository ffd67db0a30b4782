"""The cases and the baseline that a run's options name."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from conformance.apis import api_named
from conformance.apis.common.rule import RULES
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.clients.needs import EDGE_CASES
from conformance.core.clients.profiles import with_verdicts
from conformance.core.errors import InputError, NothingSelectedError
from conformance.core.ids import matches
from conformance.core.options import RunOptions
from conformance.engine.launching import has_upstream
from conformance.reports.baseline import Baseline

# A token takes longer the more scripts a model holds.
CASES_A_MODEL = 500
NOTHING_SELECTED = (
    "no case was selected; costly cases need --costly on a real model, "
    "and a dialect leaves out what it cannot say"
)


class Selection:
    """Refuses bad input before any server is started or asked."""

    def __init__(self, options: RunOptions) -> None:
        self.catalog = load_catalog(options.cases)
        """All that the scripted model is compiled from."""
        drivers = sorted({case.spec.driver for case in self.catalog if case.spec.driver})
        for name in options.client:
            if not any(_names_driver(name, driver) for driver in drivers):
                raise InputError(f"no task is written for the client {name}; there are: {', '.join(drivers)}")
        wanted = {case.id for case in cases_named(self.catalog, options.case)}
        is_gateway = has_upstream(options)
        self.applicable = [
            case
            for case in self.catalog
            if _applies(case, options) and (is_gateway or not case.needs_upstream)
        ]
        """What a whole run would hold: a real client's task belongs only where `--client` names it."""
        named = [case for case in self.applicable if case.id in wanted]
        if not named and all(case.needs_upstream for case in self.catalog if case.id in wanted):
            raise NothingSelectedError("these cases are for a gateway; give --upstream-port")
        for name in options.api:
            api_named(name)
        if unknown := set(options.for_) - with_verdicts().keys():
            raise InputError(f"no client is named {min(unknown)}; there are: {', '.join(with_verdicts())}")
        named = [case for case in named if not options.api or case.api in options.api]
        self.chosen = _in_running_order(
            [case for case in named if not options.for_ or _decides(case, options.for_)]
        )
        self.baseline = load_baseline(options, self.catalog)
        self._compiles = options.runner is not None and options.gguf is None

    def by_model(self) -> list[tuple[list[Case], list[Case]]]:
        """For each model that a runner has to serve in turn: the cases that it holds, and those to play on it."""
        names = list(dict.fromkeys(case.name for case in self.catalog)) if self._compiles else []
        model_of = {name: index // CASES_A_MODEL for index, name in enumerate(names)}
        models: dict[int, tuple[list[Case], list[Case]]] = defaultdict(lambda: ([], []))
        for case in self.catalog:
            models[model_of.get(case.name, 0)][0].append(case)
        for case in self.chosen:
            models[model_of.get(case.name, 0)][1].append(case)
        return [model for model in models.values() if model[1]] or [models[0]]


def cases_named(catalog: Sequence[Case], names: Sequence[str]) -> list[Case]:
    """As `--case` names them; with no name, all."""
    for name in names:
        if not any(_names_case(name, case) for case in catalog):
            raise InputError(f"no case is named {name}; `conformance list` shows them")
    return [case for case in catalog if not names or any(_names_case(name, case) for name in names)]


def _names_case(name: str, case: Case) -> bool:
    return matches(name, case.id) or matches(name, case.name) or case.name.startswith(f"{name.rstrip('/')}/")


def _names_driver(name: str, driver: str) -> bool:
    """`codex` names every version, and `codex@0.144.1` that one."""
    return name.lower() in (driver, driver.partition("@")[0])


def _applies(case: Case, options: RunOptions) -> bool:
    driver = case.spec.driver
    return driver is None or any(_names_driver(name, driver) for name in options.client)


def _in_running_order(cases: Sequence[Case]) -> list[Case]:
    """Malformed output can abort a server, and nobody restarts an endpoint, so families with most of it go last.

    So do the upstream's failures, after which a gateway may shun it for a while.
    """
    families: dict[str, list[Case]] = {}
    for case in cases:
        families.setdefault(case.family, []).append(case)
    ordered = sorted(
        families.values(),
        key=lambda family: sum(c.has_malformed_output or c.needs_upstream for c in family) / len(family),
    )
    return [case for family in ordered for case in family]


def _decides(case: Case, clients: Collection[str]) -> bool:
    return case.name not in EDGE_CASES and not set(clients).isdisjoint(case.needed_by)


def read_baseline(options: RunOptions) -> Baseline:
    path = options.baseline
    return (
        Baseline() if path is None or (options.update_baseline and not path.exists()) else Baseline.load(path)
    )


def load_baseline(options: RunOptions, catalog: Sequence[Case]) -> Baseline:
    """Each of its entries has to name a case and a rule."""
    path, baseline = options.baseline, read_baseline(options)
    ids = {case.id for case in catalog}
    for entry in baseline.entries.copy():
        if not (entry.case in ids or any(matches(entry.case, each) for each in ids)):
            why = f"no case is named {entry.case}; `conformance list --expanded` shows the ids"
        elif not any(matches(entry.rule, each) for each in RULES):
            why = f"no rule is named {entry.rule}; `conformance list --rules` shows them"
        else:
            continue
        if not options.update_baseline:
            raise InputError(f"{path}: {why}, and --update-baseline removes the entry")
        baseline.entries.remove(entry)
    return baseline
