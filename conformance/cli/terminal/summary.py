"""The end of a run, for the terminal and for pytest: the details, and then the answer."""

from collections.abc import Sequence
from pathlib import Path

from conformance.cli.terminal.answer import answer
from conformance.cli.terminal.details import details
from conformance.cli.terminal.layout import LINES, Paragraph, Rank
from conformance.cli.terminal.listing import Listing, NewFailures
from conformance.core.records.results import Run
from conformance.engine.events import CaseFinished
from conformance.engine.plan import Plan
from conformance.reports.baseline import gate_counts


class Summary:
    def __init__(self, plans: Sequence[Plan], verbose: bool = False) -> None:
        self._plans, self._verbose, self._new = plans, verbose, NewFailures()
        self._baseline_before = _identity(plans[0].baseline)

    def add(self, plan: Plan, finished: CaseFinished) -> None:
        self._new.add(plan, finished)

    def lines(self, run: Run, tally: str = "", lines_after: int = 0, with_evidence: bool = True) -> list[str]:
        """The screen has room for the `tally`, and for the lines that the caller prints after these."""
        listing = Listing(self._plans, run, self._new, self._verbose)
        # Scripts read the comparison with a baseline from the last line.
        closing = [
            *(Paragraph(tally, Rank.FRAME, Rank.FRAME).lines if tally else ()),
            *self._against_the_baseline(listing),
        ]
        room = LINES - lines_after - len(closing)
        return [*details(listing, with_evidence), *answer(listing, room), *closing]

    def _against_the_baseline(self, listing: Listing) -> list[str]:
        gates = [run.gate for run in listing.runs.values() if run.gate]
        if listing.is_gated:
            return [gate_counts(gates)]
        if _identity(listing.plan.baseline) == self._baseline_before:
            return ["The baseline was not written."] if listing.plan.baseline else []
        new, fixed, known = (sum(getattr(gate, kind) for gate in gates) for kind in ("new", "fixed", "known"))
        return [f"The baseline was written: {new} added, {fixed} removed, {known} kept."]


def _identity(path: Path | None) -> tuple[int, int] | None:
    """It changes when the file is replaced."""
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path and path.exists() else None
