"""The last screen of stored results, and of a run in this process."""

import functools
import re
import shlex

from rich.cells import cell_len

from conformance.cli.terminal.summary import Summary
from conformance.core.options import RunOptions
from conformance.core.records.recording import CaseRecording
from conformance.engine.events import CaseFinished
from conformance.engine.plan import make_plans
from conformance.engine.session import Runs
from conformance.reports.compact import load_report
from tests.scorecard.runs import conformance
from tests.support.command import ROOT

TALLY = "1,000 failed, 1,000 passed, 100 not judged in 12m 34s"


@functools.cache
def published(name):
    return load_report(ROOT / "reports" / f"{name}.json.xz", with_requests=False)


def ending(*runs, verbose=False, **options):
    """Gives what `conformance run` prints after these runs, which are one for each dialect."""
    dialects = [run.target.dialect for run in runs] if len(runs) > 1 else []
    plans = make_plans(RunOptions.parse(runner="llama-server", dialect=dialects, **options))
    summary = Summary(plans, verbose)
    for plan, run in zip(plans, runs, strict=True):
        for result in filter(lambda each: each.musts, run.results):
            recording = CaseRecording(id=result.id, api=result.api or "", mode=run.target.mode, attempts=[])
            summary.add(plan, CaseFinished(result=result, recording=recording))
    results = [result for run in runs for result in run.results]
    several = Runs(target=runs[0].target, results=results, by_dialect=dict(zip(dialects, runs, strict=False)))
    return "\n".join(summary.lines(several if dialects else runs[0], TALLY))


def last_screen(output):
    """Gives the text from the title on, which has to fit."""
    lines = output.rstrip("\n").split("\n")
    screen = lines[max(index for index, line in enumerate(lines) if line.startswith("== ")) :]
    assert len(screen) <= 25, "\n".join(screen)
    assert [line for line in screen if cell_len(line) > 100] == []
    assert sum(line.startswith("Next: ") for line in screen) <= 1
    return "\n".join(screen)


def unwrapped(text):
    return " ".join(text.split())


def judge(*words):
    done = conformance("run", *map(str, words))
    return done.exit_code, last_screen(done.stdout), done.stdout


def follow(text):
    """Runs the commands that the text gives, and returns how each ended."""
    commands = re.findall(r"^  conformance (.*)", text.replace("\\\n", ""), re.M)
    return [conformance(*shlex.split(command)) for command in commands]
