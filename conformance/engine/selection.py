"""The cases and the baseline that a run's options name."""

from collections.abc import Collection, Sequence

from conformance.apis import api_named
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.errors import InputError
from conformance.core.ids import matches
from conformance.needs import EDGE_CASES
from conformance.options import RunOptions
from conformance.profiles import PROFILES
from conformance.results.baseline import Baseline
from conformance.rulebook.rule import RULES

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
        for name in options.case:
            if not any(_names_case(name, case) for case in self.catalog):
                raise InputError(f"no case is named {name}; `conformance list` shows them")
        self.applicable = [case for case in self.catalog if _applies(case, options)]
        """What a whole run would hold: a real client's task belongs only where `--client` names it."""
        named = [
            c for c in self.applicable if not options.case or any(_names_case(n, c) for n in options.case)
        ]
        for name in options.api:
            api_named(name)
        if unknown := set(options.for_) - PROFILES.keys():
            raise InputError(f"no client is named {min(unknown)}; there are: {', '.join(PROFILES)}")
        named = [case for case in named if not options.api or case.api in options.api]
        self.chosen = _in_running_order(
            [case for case in named if not options.for_ or _decides(case, options.for_)]
        )
        self.baseline = load_baseline(options, self.catalog)


def _names_case(name: str, case: Case) -> bool:
    return matches(name, case.id) or matches(name, case.name) or case.name.startswith(f"{name.rstrip('/')}/")


def _names_driver(name: str, driver: str) -> bool:
    """`codex` names every version, and `codex@0.144.1` that one."""
    return name.lower() in (driver, driver.partition("@")[0])


def _applies(case: Case, options: RunOptions) -> bool:
    driver = case.spec.driver
    return driver is None or any(_names_driver(name, driver) for name in options.client)


def _in_running_order(cases: Sequence[Case]) -> list[Case]:
    """Malformed output can abort a server, and nobody restarts an endpoint, so families with most of it go last."""
    families: dict[str, list[Case]] = {}
    for case in cases:
        families.setdefault(case.family, []).append(case)
    ordered = sorted(
        families.values(), key=lambda family: sum(c.has_malformed_output for c in family) / len(family)
    )
    return [case for family in ordered for case in family]


def _decides(case: Case, clients: Collection[str]) -> bool:
    return case.name not in EDGE_CASES and not set(clients).isdisjoint(case.needed_by)


def load_baseline(options: RunOptions, catalog: Sequence[Case]) -> Baseline:
    path = options.baseline
    if path is None or (options.update_baseline and not path.exists()):
        return Baseline()
    baseline = Baseline.load(path)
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
