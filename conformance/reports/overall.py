"""A client's verdict on one server over all the models that it was run with.

The README, the site, its badges and the terminal all say what `overall_verdicts` gives.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from conformance.core.records.results import Run
from conformance.core.records.terms import Mode
from conformance.reports.model_names import MAIN_MODELS, model_name, model_order
from conformance.reports.verdicts import BEST_FIRST, ClientStatus, Verdict

_MAX_NAMED = 3
_FAILING = (ClientStatus.PARTIAL, ClientStatus.BROKEN, ClientStatus.NO_API)


@dataclass(frozen=True)
class OnModel:
    """A verdict, with the run that gave it."""

    verdict: Verdict
    run: Run

    @property
    def model(self) -> str:
        return model_name(self.run.target)


@dataclass(frozen=True)
class Clause:
    """One part of an overall verdict, with the models that it is about."""

    words: str
    models: list[OnModel]
    """The first one is named in the words, and gives the clause's status and its reason."""

    @property
    def verdict(self) -> Verdict:
        return self.models[0].verdict


@dataclass(frozen=True)
class Overall:
    clauses: list[Clause]
    """The commonest verdict comes first, and then the exceptions, worst first."""

    @property
    def usual(self) -> Verdict:
        return self.clauses[0].verdict

    @property
    def models(self) -> list[OnModel]:
        return [each for clause in self.clauses for each in clause.models]

    @property
    def label(self) -> str:
        first, *rest = (clause.words for clause in self.clauses)
        return first + "".join(f"{',' if words.startswith('except') else ';'} {words}" for words in rest)

    @property
    def was_run(self) -> bool:
        return any(each.verdict.status is not ClientStatus.NOT_RUN for each in self.models)

    @property
    def untested(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.models for name in each.verdict.untested))


def overall_verdicts(runs: Iterable[tuple[Run, Sequence[Verdict]]]) -> list[Overall]:
    """Takes runs of one version of a server, each with its `verdicts_of`, and gives a verdict for each client."""
    found: dict[str, dict[str, list[OnModel]]] = defaultdict(lambda: defaultdict(list))
    for run, verdicts in runs:
        for verdict in verdicts:
            found[verdict.client][model_name(run.target)].append(OnModel(verdict, run))
    return [
        _overall([_standing_for(by_model[model]) for model in sorted(by_model, key=model_order)])
        for by_model in found.values()
    ]


def not_tested(verdicts: Iterable[Overall]) -> list[str]:
    """Says in sentences what these verdicts' runs are too old to have tested."""
    needs: dict[str, dict[str, None]] = defaultdict(dict)
    for each in verdicts:
        needs[each.usual.title] |= dict.fromkeys(each.untested)
    clients: dict[str, list[str]] = defaultdict(list)
    for title, names in needs.items():
        if names:
            clients["; ".join(names)].append(title)
    return [f"Not tested for {listed(titles)}: {names}." for names, titles in clients.items()]


def never_run(verdicts: Sequence[Overall]) -> list[str]:
    """Gives the titles of the clients that none of these verdicts' runs had."""
    run = {each.usual.client for each in verdicts if each.was_run}
    return list(dict.fromkeys(each.usual.title for each in verdicts if each.usual.client not in run))


def _standing_for(runs: Sequence[OnModel]) -> OnModel:
    """Users run the vendor's template, so it outweighs the suite's. Of runs that agree, the fullest is shown."""

    def weight(each: OnModel) -> tuple[bool, bool, int, int]:
        verdict = each.verdict
        is_vendors = bool(each.run.target.template)
        return verdict.is_established, is_vendors, BEST_FIRST.index(verdict.status), len(verdict.missing)

    label = max(runs, key=weight).verdict.label
    return max((each for each in runs if each.verdict.label == label), key=lambda each: len(each.run.results))


def _overall(models: Sequence[OnModel]) -> Overall:
    by_label: dict[str, list[OnModel]] = defaultdict(list)
    for each in models:
        by_label[each.verdict.label].append(each)
    usual = max(
        by_label.values(),
        key=lambda group: (group[0].verdict.is_established, len(group), -_severity(group[0].verdict)),
    )
    verdict = usual[0].verdict
    if len(by_label) == 1:
        return Overall([Clause(verdict.label, usual)])
    others = [each for each in models if each.verdict.label != verdict.label]
    others.sort(key=lambda each: (not each.verdict.is_established, -_severity(each.verdict)))
    is_most = len(usual) > len(others)
    clauses = [Clause(verdict.label if is_most else _with(verdict.label, usual), usual)]
    exceptions = [each for each in others if each.verdict.status in _FAILING]
    exceptions.sort(key=lambda each: each.model not in MAIN_MODELS)
    if is_most and verdict.status is ClientStatus.WORKS and exceptions:
        clauses.append(Clause(f"except with {_names(exceptions)}", exceptions))
        others = others[len(exceptions) :]
    alike: dict[str, list[OnModel]] = defaultdict(list)
    for each in others:
        alike[_outline(each.verdict)].append(each)
    for outline, group in alike.items():
        words = group[0].verdict.label
        if any(each.verdict.label != words for each in group):
            words = f"{outline} in other ways" if outline == _outline(verdict) else outline
        clauses.append(Clause(_with(words, group), group))
    return Overall(clauses)


def _severity(verdict: Verdict) -> int:
    return BEST_FIRST.index(verdict.status)


def _outline(verdict: Verdict) -> str:
    """Gives the label without the features that are missing."""
    by_api = {api: replace(each, missing=[]) for api, each in verdict.by_api.items()}
    return replace(verdict, missing=[], by_api=by_api).label


def _with(label: str, models: Sequence[OnModel]) -> str:
    # After a verdict on several APIs, the models would seem to belong to the last one alone.
    if ";" in label:
        return f"with {_names(models)}, {label}"
    status, _, missing = label.partition(": ")
    return f"{status}{f' ({missing})' if missing else ''} with {_names(models)}"


def _names(models: Sequence[OnModel]) -> str:
    names = [each.model or "an unnamed model" for each in models]
    if len(names) > _MAX_NAMED:
        # A derived format is an inference, so those that the suite knows well are named before it.
        names = [name for name in names if name in MAIN_MODELS][: _MAX_NAMED - 1] or names[:1]
    more = len(models) - len(names)
    if models[0].run.target.mode is Mode.ANY_MODEL:
        return listed([*names, *[f"{more} other models"] * bool(more)])
    owners = [*(f"{name}'s" for name in names), *[f"{more} other"] * bool(more)]
    return f"{listed(owners)} template{'s' * (len(models) > 1)}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
