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
    general = _GeneralFaults(results)

    def key_of(result: Result, finding: Finding) -> str:
        if finding.rule == TASK_RULE:
            # A task that is not done is the consequence of a fault in its answers that breaks this client.
            causes = (
                each for each in result.musts if each.rule != TASK_RULE and {*each.breaks} & {*finding.breaks}
            )
            finding = next(causes, finding)
        return general.explaining(result, finding) or finding.key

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


class _GeneralFaults:
    """The keys of a run's faults that explain other findings, by API and by what they explain."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._of_a_rule: dict[tuple[str | None, str], str] = {}
        self._of_a_rule_in_tasks: dict[tuple[str | None, str], str] = {}
        self._of_a_key: dict[tuple[str | None, str], str] = {}
        self._of_a_key_on_any_api: dict[str, str] = {}
        self._first_with_error: dict[tuple[str | None, str], str] = {}
        for result in results:
            for finding in result.musts:
                self._note(result, finding)

    def explaining(self, result: Result, finding: Finding) -> str | None:
        return (
            (result.is_task and self._of_a_rule_in_tasks.get((result.api, finding.rule)))
            or self._of_a_rule.get((result.api, finding.rule))
            or self._of_a_key.get((result.api, finding.key))
            or self._of_a_key_on_any_api.get(finding.key)
        )

    def _note(self, result: Result, finding: Finding) -> None:
        api, key = result.api, finding.key
        if _is_general(result, finding):
            if finding.symptom == _NOT_JSON or (api, finding.rule) not in self._of_a_rule:
                self._of_a_rule[api, finding.rule] = key
        # A grammar that is wrong for a form can also end in output that the server's parser fails on.
        elif finding.rule == "schema.valid-value":
            self._of_a_key_on_any_api[failure_key(finding.cause)] = key
        # Whichever phrase a real agent's prompt then lacks, the server has cut it.
        elif (result.case, finding.rule) == ("each-client/first-request", "prompt.tripwire"):
            self._of_a_rule_in_tasks[api, finding.rule] = key
        elif key == "stored.prompt: history lost":
            self._of_a_key[api, "stored.input-tokens: fewer"] = key
        elif key == failure_key(REASONING):
            self._of_a_key[api, failure_key(BARE_REASONING)] = key
        elif key.startswith(failure_key(INVALID_REQUEST)):
            self._of_a_key[api, key] = self._first_with_error.setdefault((api, finding.message), key)
