"""The last screen of a run: each client's verdict, its reason, and one next step."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rich.cells import cell_len

from conformance.apis import APIS
from conformance.cli.terminal.layout import BLANK, COLUMNS, Paragraph, Rank, fit
from conformance.cli.terminal.listing import Listing, failing_parts
from conformance.cli.terminal.next_step import Step, next_step, short_path
from conformance.core.clients.profiles import labels
from conformance.core.records.terms import Mode
from conformance.core.text import counted, one_line
from conformance.reports.model_names import model_name
from conformance.reports.overall import Overall
from conformance.reports.support import Support, support_of
from conformance.reports.text import inference_notice
from conformance.reports.verdicts import ClientStatus
from conformance.wire.credentials import HIDDEN

MAX_COMMAND_LINES = 4
# With more clients than this, each gets only its first fault, and a shared one is spelt out once.
FEW_CLIENTS = 5
_SUPPORT_WORDS = {Support.FAULTY: "Faulty", Support.NO: "Not supported", Support.YES: "Supported"}


def answer(listing: Listing, room: int) -> list[str]:
    """The last `room` lines at most are the screen. What it had to cut comes before it, whole."""
    commands, closing = _step_lines(next_step(listing))
    paragraphs = [
        Paragraph(f"== {_title(listing)}", Rank.FRAME, Rank.REST_OF_NOTE, hanging=3),
        *_alarms(listing),
        BLANK,
        *_verdicts(listing),
        BLANK,
        *_notes(listing),
        BLANK,
    ]
    cut, screen = fit(paragraphs, room - len(closing))
    before = [*(["", "Shortened below:", *cut] if cut else []), *(["", *commands] if commands else [])]
    # A part that is empty would leave two blank lines.
    spaced = [line for line, above in zip(screen, ["", *screen], strict=False) if line or above]
    return [*before, "", *spaced, *closing]


def _title(listing: Listing) -> str:
    run, dialects = listing.run, [each.target.dialect or "" for each in listing.runs.values()]
    if run.target.mode is Mode.ANY_MODEL:
        return f"{run.title}, with the model {run.target.model}"
    if len(dialects) > 1:
        return f"{run.title}, with the scripted model in {len(dialects)} tool-call formats"
    return f"{run.title}, with the scripted model standing in for {model_name(run.target)}"


def _alarms(listing: Listing) -> Iterator[Paragraph]:
    """These explain the exit code, so the first of each kind goes before any verdict."""
    run = listing.run
    losses = [
        f"lost: {name}: {loss}" if name else f"lost: {loss}"
        for name, each in listing.runs.items()
        for loss in (each.gate.losses if each.gate else ())
    ]
    if run.partial:
        yield Paragraph(
            f"The run is partial: it stopped after {counted(len(run.results), 'case')}.",
            Rank.FRAME,
            Rank.FRAME,
        )
    for texts in ([f"problem: {problem}" for problem in run.problems], losses):
        for index, text in enumerate(texts):
            yield Paragraph(text, Rank.NOTE if index else Rank.FRAME, Rank.REST_OF_REASON)
    for index, each in enumerate(listing.new_faults):
        rank = Rank.FRAME if index == 0 else Rank.REASON if index < 5 else Rank.EXTRA
        text = f"{each.name}: {each.fault.headline}"
        yield Paragraph(text, rank, Rank.REST_OF_REASON, is_only_here=False)


def _verdicts(listing: Listing) -> Iterator[Paragraph]:
    # A run of a few cases would otherwise have the same sentence for every client.
    judged = [each for each in listing.verdicts if listing.plan.for_ or _has_cases(each)]
    width = max((len(each.usual.heading) + 1 for each in judged), default=0)
    if any(width + 1 + len(each.label) > COLUMNS for each in judged):
        width = 0
    told, is_roomy = set[str](), len(judged) <= FEW_CLIENTS
    for overall in judged:
        if is_roomy:
            told.clear()
        head = f"{overall.usual.heading + ':':<{width}} {overall.label}"
        yield from _verdict(overall, head, _reasons(overall, listing, is_roomy), told)
    unjudged = [each.usual.title for each in listing.verdicts if not (listing.plan.for_ or _has_cases(each))]
    if unjudged and listing.plan.selection.is_shipped and not listing.is_gated:
        names = ", ".join(unjudged) if judged else "any client"
        yield Paragraph(f"The run lacks cases for a verdict on {names}.", Rank.NOTE, Rank.REST_OF_NOTE)


def _has_cases(overall: Overall) -> bool:
    parts = [part for each in overall.models for part in each.verdict.by_api.values() or [each.verdict]]
    return not all(part.lacks_cases or part.status is ClientStatus.NOT_RUN for part in parts)


def _verdict(overall: Overall, head: str, reasons: list[Paragraph], told: set[str]) -> Iterator[Paragraph]:
    """`told` has the faults that are on the screen already."""
    if not reasons:
        whole = overall.usual.reason
        fitting = (
            f"{head} ({why})" for why in (whole, whole.partition(";")[0]) if len(head + why) + 3 <= COLUMNS
        )
        yield Paragraph(next(fitting, head), Rank.VERDICT, Rank.REST_OF_VERDICT)
        return
    first, *others = reasons
    name = first.text.partition(":")[0].lower()
    reference = f"{head} (see {name})"
    is_repeated = first.text in told and not first.is_only_here and len(reference) <= COLUMNS
    yield Paragraph(reference if is_repeated else head, Rank.VERDICT, Rank.REST_OF_VERDICT, hanging=4)
    if not is_repeated:
        # A reason that a client above has too is the first to give up its place.
        yield replace(first, first=Rank.NOTE if first.text in told else Rank.REASON, rest=Rank.REST_OF_REASON)
        told.add(first.text)
    yield from others


def _reasons(overall: Overall, listing: Listing, every_fault: bool) -> list[Paragraph]:
    """The reason for the worst part of the verdict comes first."""
    reasons: dict[str, Paragraph] = {}
    for part in failing_parts(overall):
        for fault in part.faults[: None if every_fault else 1]:
            listed = listing.faults[fault.key]
            reason = Paragraph(
                f"{listed.name}: {fault.headline}", Rank.EXTRA, Rank.EXTRA, indent=2, is_only_here=False
            )
            reasons.setdefault(fault.key, reason)
        if not (part.faults or (reasons and part.lacks_cases)):
            reasons.setdefault(
                part.reason, Paragraph(f"Why: {part.reason}", Rank.EXTRA, Rank.EXTRA, indent=2)
            )
    return [*reasons.values()][: 1 if listing.is_gated else None]


def _notes(listing: Listing) -> Iterator[Paragraph]:
    texts = [notice for run in listing.runs.values() for notice in inference_notice(run.target)]
    if not listing.is_narrow:
        texts += filter(None, [_features(listing)])
    yield from (Paragraph(text, Rank.NOTE, Rank.REST_OF_NOTE) for text in texts)
    rank = Rank.VERDICT if listing.unrelated else Rank.NOTE
    yield Paragraph(_count_of_faults(listing), rank, Rank.REST_OF_NOTE)


def _features(listing: Listing) -> str:
    """A feature names its APIs, or its formats, where the answer is not the same in all."""
    seen: dict[str, dict[Support, set[tuple[str, str]]]] = defaultdict(lambda: defaultdict(set))
    for dialect, run in listing.runs.items():
        for entry in support_of(run):
            for api, each in entry.by_api.items():
                if api and each.support in _SUPPORT_WORDS:
                    seen[entry.title][each.support].add((api, dialect))
    sentences = []
    for support, words in _SUPPORT_WORDS.items():
        if titles := [
            title + _where(support, answers) for title, answers in seen.items() if support in answers
        ]:
            sentences.append(f"{words}: {', '.join(titles)}.")
    return " ".join(sentences)


def _where(support: Support, answers: dict[Support, set[tuple[str, str]]]) -> str:
    if len(answers) == 1:
        return ""
    apis = {api for api, _ in answers[support]}
    if any(api in apis for other, places in answers.items() if other is not support for api, _ in places):
        return " (in some formats)"
    return f" ({', '.join(api.title or name for name, api in APIS.items() if name in apis)})"


def _count_of_faults(listing: Listing) -> str:
    plan, count = listing.plan, len(listing.faults)
    if listing.is_gated and count:
        text = f"{counted(count, 'distinct fault')}, {len(listing.new_faults)} of them new."
    else:
        text = f"{counted(count, 'distinct fault')}{', listed above' if count else ''}."
    if listing.unrelated:
        harmless = f"{counted(len(listing.unrelated), 'fault')} with no harm to {labels(plan.for_)}"
        fails = "" if count or plan.baseline else " Any fault gives the exit code 1."
        text = f"{text if count else ''} Not shown without -v: {harmless}.{fails}".strip()
    report = plan.report and (plan.report.parent if plan.name else plan.report)
    return f"{text} The results are in {short_path(report)}" if report else text


def _step_lines(step: Step | None) -> tuple[list[str], list[str]]:
    """Gives the commands that are too long for the screen, and the lines that end it."""
    if step is None:
        return [], []
    sentence, lines = step.sentence, [line for words in step.commands for line in _command_lines(words)]
    if any(HIDDEN in word or "…" in word for words in step.commands for word in words):
        sentence = f"{sentence.removesuffix(':')} (fill in the secrets first):"
    fits = len(lines) <= MAX_COMMAND_LINES and all(cell_len(line) <= COLUMNS for line in lines)
    if not fits:
        sentence = f"{sentence.removesuffix(':')}; copy the lines just above this summary."
    said = Paragraph(f"Next: {sentence}", Rank.FRAME, Rank.FRAME).lines
    return ([], said + lines) if fits else (lines, said)


def _command_lines(words: list[str]) -> list[str]:
    """Breaks a command between its words, so that a shell reads the lines as one."""
    lines = [f"  {words[0]}"]
    for word in (one_line(shlex.quote(each)) for each in words[1:]):
        if cell_len(f"{lines[-1]} {word} \\") <= COLUMNS:
            lines[-1] += f" {word}"
        else:
            lines[-1:] = [f"{lines[-1]} \\", f"    {word}"]
    return lines
