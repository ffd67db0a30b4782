"""Chooses the one thing to do after a run."""

import itertools
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from conformance.apis import APIS
from conformance.cli.terminal.flags import ACCESS
from conformance.cli.terminal.listing import Listed, Listing, failing_parts
from conformance.core.clients.profiles import profile_of
from conformance.core.records.results import Run
from conformance.core.records.terms import CONCLUSIVE, Mode, Outcome
from conformance.engine.failure import saved_body
from conformance.reports.advice import advice_on
from conformance.reports.overall import Overall
from conformance.reports.text import names_a_reply
from conformance.reports.verdicts import ClientStatus, Verdict

_REFUSALS = ("error.refused", "error.status-5xx", "error.late")
_DOCTORS_FOLDER = "conformance-doctor"
_UPDATE = "run this again with --update-baseline"


@dataclass(frozen=True)
class Step:
    sentence: str
    commands: list[list[str]] = field(default_factory=list)


def next_step(listing: Listing) -> Step | None:
    """A run that agrees with its baseline has none."""
    if listing.plan.baseline:
        return _for_the_gate(listing)
    return (
        _for_a_failing_client(listing)
        or _for_an_unhelpful_model(listing)
        or next(map(_bug_report, listing.faults.values()), None)
        or _for_what_was_not_judged(listing)
        or _for_a_clean_run(listing)
    )


def _for_the_gate(listing: Listing) -> Step | None:
    plan, gates = listing.plan, [run.gate for run in listing.runs.values() if run.gate]
    if new := next(iter(listing.new_faults), None):
        sentence = (
            f"fix the new faults, or accept them with --update-baseline. To see fault {new.number} alone:"
        )
        return Step(sentence, [_rerun(new.run, f"--case={new.case}")])
    if plan.api and any(result.lacks_its_api for result in listing.run.results):
        return _for_what_was_not_judged(listing)
    if listing.is_gated and any(gate.losses for gate in gates):
        return Step(f"restore what was lost. If the change is meant, {_UPDATE}.")
    if listing.is_gated and any(gate.fixed for gate in gates):
        return Step(f"{_UPDATE}, which removes what is fixed from the baseline.")
    if listing.run.exit_code:
        return _for_what_was_not_judged(listing)
    if any(gate.first_seen for gate in gates):
        return Step(f"{_UPDATE}, which adds what is first seen to the baseline.")
    if listing.is_gated:
        return None
    if plan.regressions_only:
        return Step("commit the baseline. Until then, CI has nothing to find a regression by.")
    return Step("commit the baseline, and run this in CI without --update-baseline.")


def _for_a_failing_client(listing: Listing) -> Step | None:
    each_part = [(each, part) for each in listing.verdicts for part in failing_parts(each)]
    for status in (ClientStatus.BROKEN, ClientStatus.PARTIAL, ClientStatus.NO_API):
        for overall, part in each_part:
            if part.status is status and (step := _other_api(overall) or _for_its_fault(part, listing)):
                return step
    return None


def _other_api(overall: Overall) -> Step | None:
    """The API has to work in every dialect of the run."""
    working = [
        APIS[api].title or api
        for api in overall.usual.by_api
        if all(each.verdict.by_api[api].status is ClientStatus.WORKS for each in overall.models)
    ]
    client, apis = profile_of(overall.usual.client).label, " or ".join(working)
    return Step(f"have {client} use the {apis} API, on which it works here.") if working else None


def _for_its_fault(verdict: Verdict, listing: Listing) -> Step | None:
    if not verdict.faults:
        return None
    listed, (result, finding) = listing.faults[verdict.faults[0].key], verdict.faults[0].example
    # In a run of several dialects, the client's own case may have failed in another than the listed one.
    case = result.id if result.id in listed.fault.seen else None
    advice = advice_on(result, finding.model_copy(update={"breaks": [verdict.client]}), listed.run.target)
    known_to_work = Step(f"for fault {listed.number}, {advice[0]}.") if advice and case else None
    return _doctor(listed) or known_to_work or _bug_report(listed, case)


def _doctor(listed: Listed) -> Step | None:
    """The doctor needs a fault that shows without the case's expectation, and a server that it can reach."""
    plan, target = listed.plan, listed.run.target
    if target.is_gateway or (plan.runner_key and not plan.api_key_env) or not listed.example:
        return None
    result, attempts = listed.example.result, listed.example.recording.attempts
    finding = listed.fault.seen[result.id][1]
    if finding.rule not in _REFUSALS or not attempts:
        return None
    request = attempts[result.attempt].steps[finding.step].exchange.request
    if plan.runner and names_a_reply(request):
        return None
    doctor = [
        "conformance",
        "doctor",
        target.url,
        short_path(saved_body(request, plan)),
        f"--api={result.api}",
    ]
    doctor += plan.words_of(*ACCESS)
    if (output := _unused(_DOCTORS_FOLDER)).name != _DOCTORS_FOLDER:
        doctor.append(f"--output={output}")
    goal = f"let the doctor look for a way round fault {listed.number}:"
    if not plan.runner:
        return Step(goal, [doctor])
    return Step(f"start the server in a second terminal, and {goal}", [_words(listed.run.serve), doctor])


def _bug_report(listed: Listed, case: str | None = None) -> Step:
    write = ["conformance", "report", "-o", str(_unused("bug-reports"))]
    if listed.plan.report:
        sentence = "write a bug report on each fault, for the server's maintainers:"
        return Step(sentence, [[*write, short_path(listed.plan.report)]])
    saved = _unused("results")
    again = _rerun(listed.run, f"--case={case or listed.case}", f"--report={saved}")
    sentence = f"write a bug report on fault {listed.number}, for the server's maintainers:"
    return Step(sentence, [again, [*write, str(saved)]])


def _for_an_unhelpful_model(listing: Listing) -> Step | None:
    parts = [part for each in listing.verdicts for part in failing_parts(each)]
    is_open = any(each.status is ClientStatus.UNKNOWN and not each.lacks_cases for each in parts)
    did_not_cooperate = any(
        each.outcome is Outcome.INCONCLUSIVE and each.needed_by for each in listing.run.results
    )
    if not (listing.run.target.mode is Mode.ANY_MODEL and is_open and did_not_cooperate):
        return None
    if listing.plan.gguf:
        return Step("run this again without --gguf. The scripted model does what each case asks.")
    return Step(
        "load the scripted model in the server, and run this again. It does what each case asks:",
        [["conformance", "model", *listing.plan.words_of("cases", "client_file"), "-o", "scripted.gguf"]],
    )


def _for_what_was_not_judged(listing: Listing) -> Step | None:
    run = listing.run
    if listing.plan.api and any(result.lacks_its_api for result in run.results):
        return Step("switch that API on in the server, or run this again without --api.")
    if run.problems:
        return Step("remove the cause of the problem above, and run this again.")
    for each in listing.runs.values():
        if error := next((result for result in each.results if result.outcome is Outcome.ERROR), None):
            return Step("try again a case that could not be judged:", [_rerun(each, f"--case={error.id}")])
    if run.partial:
        return Step("run this again, and let it end. With --for CLIENT it runs only what that client needs.")
    if not any(result.outcome in CONCLUSIVE for result in run.results):
        return _whole_run(listing, "none of these cases could be judged on this server. Run them all:")
    return None


def _for_a_clean_run(listing: Listing) -> Step | None:
    plan = listing.plan
    if plan.for_ or plan.api or len(plan.selection.named) < len(plan.selection.catalog):
        return _whole_run(listing, "judge the rest of the server:")
    baseline = _unused("conformance", ".yaml")
    return Step(f"to keep it so in CI, run this again with --baseline {baseline} --update-baseline.")


def _whole_run(listing: Listing, sentence: str) -> Step:
    others = [word for name in [*listing.runs][1:] for word in listing.plans[name].words_of("dialect")]
    return Step(sentence, [_rerun(next(iter(listing.runs.values())), *others)])


def _rerun(run: Run, *more: str) -> list[str]:
    return [*_words(run.rerun or "conformance run URL"), *more]


def _words(command: str) -> list[str]:
    return [*map(_with_short_path, shlex.split(command))]


def _with_short_path(word: str) -> str:
    """A server's own argument stays as it is, since the server runs in another folder."""
    flag, _, value = word.partition("=")
    is_a_path = flag in ("--cases", "--client-file", "--template", "--gguf", "--snapshots")
    return f"{flag}={short_path(Path(value))}" if is_a_path else word


def short_path(path: Path) -> str:
    short = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    return f"./{short}" if short.startswith(("-", "~")) else short


def _unused(stem: str, suffix: str = "") -> Path:
    """A suggested command must not replace anything of the user's."""
    numbered = (Path(f"{stem}-{number}{suffix}") for number in itertools.count(2))
    return next(each for each in itertools.chain([Path(stem + suffix)], numbered) if not each.exists())
