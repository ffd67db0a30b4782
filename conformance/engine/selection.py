"""The cases and the baseline that a run's options name."""

import functools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from conformance.apis import api_named
from conformance.apis.common.rule import RULES, check_relations
from conformance.catalog.case import Case
from conformance.catalog.load import catalog_digest, load_catalog
from conformance.catalog.stored import stored_copies
from conformance.core.clients.needs import decides
from conformance.core.clients.profiles import with_verdicts
from conformance.core.errors import InputError, NothingSelectedError
from conformance.core.ids import matches
from conformance.core.options import ALL_CLIENTS, RunOptions, Settings
from conformance.core.records.client import ClientFile
from conformance.reports.baseline import Baseline

NOTHING_SELECTED = (
    "no case was selected; costly cases need --costly on a real model, "
    "a dialect leaves out what it cannot express, "
    "and prompt cases need the scripted model, with --template if it was made on another machine"
)


@dataclass(frozen=True)
class Selection:
    catalog: Sequence[Case] = ()
    compiled: Sequence[Case] = ()
    """A runner's scripted model is compiled from these."""
    named: Sequence[Case] = ()
    """`--case` names these."""
    applicable: Sequence[Case] = ()
    """A whole run would hold these. A real client's task is among them only where `--client` names it."""
    chosen: Sequence[Case] = ()
    """These are to be run, in this order."""
    is_shipped: bool = False
    is_for_verdicts: bool = False
    """`--for` alone chose the cases."""

    @functools.cached_property
    def catalog_digest(self) -> str:
        return catalog_digest(self.catalog)

    def possible_models(self) -> Iterator[Sequence[Case]]:
        """Gives the cases of each model that can answer this run: a whole one, or one made with `--case` or `--for`."""
        yield from filter(None, (self.catalog, self.named))
        for short in map(cases_for_verdicts, (self.catalog, self.named)):
            names = {case.name for case in short}
            if short and all((case.copy_of or case.name) in names for case in self.chosen):
                yield short


def select(options: RunOptions, is_gateway: bool) -> Selection:
    check_relations()
    catalog = load_catalog(options.cases, options.client_file)
    drivers = sorted({case.spec.driver for case in catalog if case.spec.driver})
    for name in options.client:
        if not any(_names_driver(name, driver) for driver in drivers):
            raise InputError(f"no task is written for the client {name}; there are: {', '.join(drivers)}")
    for name in options.api:
        api_named(name)
    clients = clients_named(options.for_)
    named = cases_named(catalog, options.case)
    if not is_gateway and all(case.needs_upstream for case in named):
        raise NothingSelectedError("these cases are for a gateway; give --upstream-port")

    def applies(case: Case) -> bool:
        driver = case.spec.driver
        has_client = driver is None or any(_names_driver(name, driver) for name in options.client)
        return has_client and (is_gateway or not case.needs_upstream)

    copies = _copies_named(catalog, options.case, options.stored)
    direct = [case for case in named if not options.case or any(_names_case(n, case) for n in options.case)]
    chosen = [
        case for case in (*direct, *copies) if applies(case) and (not options.api or case.api in options.api)
    ]
    chosen = [case for case in chosen if not clients or _decides(case, clients)]
    is_shipped = not (options.cases or options.client_file)
    compiled = cases_for_verdicts(catalog) if clients and not copies else catalog
    applicable = [*filter(applies, catalog), *copies]
    is_for_verdicts = bool(clients) and not (options.case or options.api)
    return Selection(
        catalog, compiled, named, applicable, _in_running_order(chosen), is_shipped, is_for_verdicts
    )


def clients_named(names: Collection[str]) -> dict[str, ClientFile]:
    if unknown := set(names) - {*with_verdicts(), ALL_CLIENTS}:
        known = ", ".join(with_verdicts())
        raise InputError(f"no client is named {min(unknown)}; there are: {known}, and {ALL_CLIENTS}")
    return {name: client for name, client in with_verdicts().items() if {name, ALL_CLIENTS} & {*names}}


def cases_for_verdicts(catalog: Sequence[Case]) -> list[Case]:
    """Gives every variant of each case that decides a verdict. A model of only these is much faster."""
    names = {case.name for case in catalog if decides_a_verdict(case)}
    return [case for case in catalog if case.name in names]


def cases_named(catalog: Sequence[Case], names: Sequence[str]) -> list[Case]:
    """Gives the cases that `--case` names, or all of them if there is no name. A copy's name gives its original."""
    found: set[str] = set()
    for name in names:
        ids = [case.id for case in catalog if _names_case(name, case)]
        if not (ids := ids or [case.id for case, copy in stored_copies(catalog) if _names_case(name, copy)]):
            raise InputError(f"no case is named {name}; `conformance list` shows them")
        found.update(ids)
    return [case for case in catalog if not names or case.id in found]


def _copies_named(catalog: Sequence[Case], names: Sequence[str], of_all: bool) -> list[Case]:
    """Without `--stored`, a copy runs only under a name that no other case has."""
    wanted = [name for name in names if of_all or not any(_names_case(name, case) for case in catalog)]
    if not (wanted or of_all):
        return []
    return [
        copy
        for case, copy in stored_copies(catalog)
        if not names or any(_names_case(name, copy) or _names_case(name, case) for name in wanted)
    ]


def _names_case(name: str, case: Case) -> bool:
    return matches(name, case.id) or matches(name, case.name) or case.name.startswith(f"{name.rstrip('/')}/")


def _names_driver(name: str, driver: str) -> bool:
    """`codex` names every version, and `codex@0.144.1` that one."""
    return name.lower() in (driver, driver.partition("@")[0])


def _in_running_order(cases: Sequence[Case]) -> list[Case]:
    """The cases that decide a verdict go first, so that a run which is stopped early still has its verdicts.

    Malformed output can abort a server, and nobody restarts an endpoint, so families with most of it go last.
    So do the upstream's failures, after which a gateway may shun it for a while.
    """
    families: dict[tuple[bool, str], list[Case]] = {}
    for case in cases:
        families.setdefault((runs_first(case), case.family), []).append(case)
    ordered = sorted(
        families.values(),
        key=lambda family: (not runs_first(family[0]), sum(map(_is_risky, family)) / len(family)),
    )
    return [case for family in ordered for case in family]


def runs_first(case: Case) -> bool:
    return decides_a_verdict(case) and not _is_risky(case)


def decides_a_verdict(case: Case) -> bool:
    return _decides(case, with_verdicts())


def _is_risky(case: Case) -> bool:
    return case.has_malformed_output or case.needs_upstream


def _decides(case: Case, clients: Mapping[str, ClientFile]) -> bool:
    case_id, needed_by = case.id, case.needed_by
    return any(
        case_id in client.stream_helper_cases
        or (name in needed_by and decides(name, client, case_id, needed_by))
        for name, client in clients.items()
    )


def load_baseline(settings: Settings, catalog: Sequence[Case]) -> Baseline:
    """Each entry has to name a case of the catalogue, if there is one, and a rule."""
    path = settings.baseline
    if path is None or (settings.update_baseline and not path.exists()):
        return Baseline()
    baseline = Baseline.load(path)
    baseline.regressions_only = settings.regressions_only and not settings.update_baseline
    ids = {case.id for case in catalog} | {copy.id for _, copy in stored_copies(catalog)}
    for entry in baseline.entries.copy() if catalog else ():
        if not (entry.case in ids or any(matches(entry.case, each) for each in ids)):
            why = f"no case is named {entry.case}; `conformance list --expanded` shows the ids"
        elif not any(matches(entry.rule, each) for each in RULES):
            why = f"no rule is named {entry.rule}; `conformance list --rules` shows them"
        else:
            continue
        if not (settings.update_baseline or settings.regressions_only):
            raise InputError(f"{path}: {why}, and --update-baseline removes the entry")
        baseline.entries.remove(entry)
    return baseline
