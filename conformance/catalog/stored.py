"""Makes a second case from one of several turns, which names each earlier response by its id."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.apis import api_named
from conformance.catalog.case import Case
from conformance.core.records.case import CaseSpec

FAMILY = "stored"


def stored_copies(cases: Sequence[Case]) -> Iterator[tuple[Case, Case]]:
    """Gives each case that can be delivered so, with its copy. They have the same scripts, so one model serves both."""
    specs: dict[int, CaseSpec] = {}
    for case in filter(_can_be_stored, cases):
        if id(case.spec) not in specs:
            turns = [turn.model_copy(update={"mirror": False}) for turn in case.spec.turns]
            changes = {"delivery": "stored", "turns": turns, "needed_by": [], "sent_by": []}
            specs[id(case.spec)] = case.spec.model_copy(update=changes)
        yield case, replace(case, name=f"{FAMILY}/{case.name}", spec=specs[id(case.spec)], copy_of=case.name)


def _can_be_stored(case: Case) -> bool:
    api, spec = api_named(case.api), case.spec
    if not api.storage or spec.delivery != "in-turn" or spec.driver or case.needs_upstream or spec.forms:
        return False
    if any(turn.only_mirrors or turn.hang_up_after for turn in spec.turns):
        return False
    writes_its_own = any(
        each.body is not None or api.history_field in (*each.raw_fields(case.api), *each.omit)
        for each in map(case.settings, range(len(spec.turns)))
    )
    return not writes_its_own and any(not turn.fresh for turn in spec.turns[1:])
