"""Counts what follows from a fault under that fault, where only the whole run shows the connection."""

from collections.abc import Sequence

from conformance.apis.common.features import BARE_REASONING, REASONING
from conformance.core.records.results import Finding, Result
from conformance.rules.errors import INVALID_REQUEST, failure_key

TASK_RULE = "client.task"
_NOT_JSON = "output.json: not JSON"
_PLAINEST = (_NOT_JSON, "output.json: schema", "tools.strict")


def deduplicate(results: Sequence[Result]) -> list[Result]:
    """Gives a fault's consequences its key. This takes the whole run, so it is done once, when the run is complete."""
    general = _general_faults(results)

    def key_of(result: Result, finding: Finding) -> str:
        if finding.rule == TASK_RULE:
            # A task that is not done is the consequence of a fault in its answers that breaks this client.
            causes = (
                each for each in result.musts if each.rule != TASK_RULE and {*each.breaks} & {*finding.breaks}
            )
            finding = next(causes, finding)
        names = [
            (result.api, f"{result.family} {finding.rule}"),
            (result.api, finding.rule),
            (result.api, finding.key),
            (None, finding.key),
        ]
        return next((general[name] for name in names if name in general), finding.key)

    def merged(result: Result, finding: Finding) -> Finding:
        key = key_of(result, finding)
        return (
            finding
            if key == finding.key
            else finding.model_copy(update={"fault": key, "own_fault": finding.key})
        )

    return [
        each.model_copy(update={"findings": [merged(each, finding) for finding in each.findings]})
        if each.musts
        else each
        for each in results
    ]


def _is_general(result: Result, finding: Finding) -> bool:
    """An API that breaks the plainest constraint of a kind enforces none, which is one fault and not one for each."""
    is_plainest_choice = (finding.rule, result.case) == ("tools.choice", "tool-choice/required")
    return is_plainest_choice or finding.symptom in _PLAINEST


def _general_faults(results: Sequence[Result]) -> dict[tuple[str | None, str], str]:
    """Maps a key, a rule, or a family and a rule, on one API or on any, to the key of the fault that explains it."""
    general: dict[tuple[str | None, str], str] = {}
    same_error: dict[tuple[str | None, str], str] = {}
    for result in results:
        for each in result.musts:
            if _is_general(result, each):
                is_plainer = each.symptom == _NOT_JSON or (result.api, each.rule) not in general
                general |= {(result.api, each.rule): each.key} if is_plainer else {}
            # A grammar that is wrong for a form can also end in output that the server's parser fails on.
            elif each.rule == "schema.valid-value":
                general[None, failure_key(each.cause)] = each.key
            # Whichever phrase a real agent's prompt then lacks, the server has cut it.
            elif (result.case, each.rule) == ("each-client/first-request", "prompt.tripwire"):
                general[result.api, f"tasks {each.rule}"] = each.key
            elif each.key == "stored.prompt: history lost":
                general[result.api, "stored.input-tokens: fewer"] = each.key
            elif each.key == failure_key(REASONING):
                general[result.api, failure_key(BARE_REASONING)] = each.key
            elif each.key.startswith(failure_key(INVALID_REQUEST)):
                general[result.api, each.key] = same_error.setdefault((result.api, each.message), each.key)
    return general
