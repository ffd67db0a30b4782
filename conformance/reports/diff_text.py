"""A diff for the terminal, and as Markdown."""

from collections.abc import Callable, Iterator

from conformance.core.records.results import Run
from conformance.core.text import one_line
from conformance.reports import markdown
from conformance.reports.diff import Change, Diff, Group

# A job summary or a comment has a size limit; the terminal lists everything.
MAX_GROUPS, MAX_IDS = 25, 5


def as_terminal_text(diff: Diff, old: Run, new: Run) -> Iterator[str]:
    yield _title(old, new, one_line)
    yield from diff.caveats
    for change, groups in diff.changes.items():
        yield f"\n{change}: {diff.count(change)}"
        for group in groups:
            # The dash keeps a line from passing for a CI runner's command.
            yield one_line(f"  - {group.rule}: {group.message}" if group.rule else f"  - {group.message}")
            yield from (f"      - {one_line(case_id)}" for case_id in group.ids)
    yield f"\n{totals(diff)}"


def as_markdown(diff: Diff, old: Run, new: Run) -> Iterator[str]:
    yield f"## {_title(old, new, markdown.inline)}\n"
    yield " ".join([f"**{totals(diff)}.**", *diff.caveats])
    for change, groups in diff.changes.items():
        yield f"\n### {change.capitalize()}: {diff.count(change)}\n"
        yield markdown.table(["rule", "what", "cases"], map(_row, groups[:MAX_GROUPS]))
        if len(groups) > MAX_GROUPS:
            yield f"\nAnd {len(groups) - MAX_GROUPS} more faults."


def totals(diff: Diff) -> str:
    always = (Change.BROKE, Change.FIXED)
    return "; ".join(f"{diff.count(c)} {c}" for c in Change if c in always or c in diff.changes)


def _row(group: Group) -> list[str]:
    more = f" and {len(group.ids) - MAX_IDS} more" if len(group.ids) > MAX_IDS else ""
    ids = ", ".join(map(markdown.code, group.ids[:MAX_IDS]))
    return [markdown.code(group.rule), markdown.inline(group.message), ids + more]


def _title(old: Run, new: Run, quote: Callable[[str], str]) -> str:
    names = [run.title for run in (old, new)]
    if names[0] == names[1]:
        names = [f"{names[0]} {run.started}".strip() for run in (old, new)]
    return f"From {quote(names[0])} to {quote(names[1])}"
