"""A diff for the terminal, and as Markdown."""

from collections.abc import Callable, Iterator

from conformance.results import markdown
from conformance.results.diff import Change, Diff, Group
from conformance.results.model import Run
from conformance.results.text import one_line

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
    yield f"\n{tally(diff)}"


def as_markdown(diff: Diff, old: Run, new: Run) -> Iterator[str]:
    yield f"## {_title(old, new, markdown.inline)}\n"
    yield " ".join([f"**{tally(diff)}.**", *diff.caveats])
    for change, groups in diff.changes.items():
        yield f"\n### {change.capitalize()}: {diff.count(change)}\n"
        yield markdown.table(["rule", "what", "cases"], map(_row, groups[:MAX_GROUPS]))
        if len(groups) > MAX_GROUPS:
            yield f"\nAnd {len(groups) - MAX_GROUPS} more causes."


def title_of(run: Run) -> str:
    name, version = run.target.name, run.target.version or ""
    return f"{name} ({version})" if " " in version and "(" not in version else f"{name} {version}".strip()


def tally(diff: Diff) -> str:
    always = (Change.BROKE, Change.MENDED)
    return "; ".join(f"{diff.count(c)} {c}" for c in Change if c in always or c in diff.changes)


def _row(group: Group) -> list[str]:
    more = f" and {len(group.ids) - MAX_IDS} more" if len(group.ids) > MAX_IDS else ""
    ids = ", ".join(map(markdown.code, group.ids[:MAX_IDS]))
    return [markdown.code(group.rule), markdown.inline(group.message), ids + more]


def _title(old: Run, new: Run, quote: Callable[[str], str]) -> str:
    names = [title_of(run) for run in (old, new)]
    if names[0] == names[1]:
        names = [f"{names[0]} {run.started}".strip() for run in (old, new)]
    return f"From {quote(names[0])} to {quote(names[1])}"
