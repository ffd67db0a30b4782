"""Which cases decide a client's verdict.

The clients' files name cases, not results, so that results from any release get today's verdicts.
"""

import functools
from collections.abc import Collection, Iterator

from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import case_name, is_for_each_client, matches, variant_of
from conformance.core.records.client import ClientFile, Need


def needs_with(name: str, client: ClientFile, case_id: str) -> Iterator[Need]:
    """The client's needs that list this variant."""
    case = case_name(case_id)
    # Every run asks this of the whole catalogue, and most cases are in no need.
    if not client.may_need(case):
        return
    api, *rest = variant_of(case_id).split("-")
    is_anothers = is_for_each_client(case) and "-".join(rest[1:]) != name
    if client.can_send(api, "stream" in rest[:1]) and not is_anothers:
        for need in client.needs:
            if any(matches(each, case_id if "[" in each else case) for each in need.cases):
                yield need


def clients_needing(case_id: str) -> set[str]:
    candidates = _may_need(case_name(case_id), PROFILES.revision)
    return {name for name in candidates if any(needs_with(name, PROFILES[name], case_id))}


@functools.lru_cache(maxsize=4096)
def _may_need(case: str, _revision: int) -> list[str]:
    return [name for name, client in PROFILES.items() if client.may_need(case)]


def decides(name: str, client: ClientFile, case_id: str, needed_by: Collection[str]) -> bool:
    """`needed_by` is the case's own word. It counts unless the client's file says that it gets by."""
    if any(needs_with(name, client, case_id)):
        return True
    return name in needed_by and case_name(case_id) not in client.gets_by_without
