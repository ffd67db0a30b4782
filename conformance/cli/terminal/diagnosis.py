"""The doctor's diagnosis, as a person reads it."""

from collections.abc import Iterator, Sequence

from conformance.core.clients.profiles import labels, profile_of
from conformance.core.jsonvalues import Json
from conformance.core.text import counted
from conformance.rules.errors import FAILED_REQUEST_RULES
from conformance.tools.doctor.faults import DiagnosedFault, Diagnosis
from conformance.tools.doctor.write_up import WriteUp

_SEEN = {
    "whole request": "Your whole request just succeeded with this.",
    "mended request": "Your whole request just succeeded with this, and the other faults mended.",
    "smallest request": "This gets past the fault, but your whole request was not seen to succeed with it.",
    "rendering": "That template just rendered your whole conversation here. To see it served, run the doctor again.",
}


def diagnosis_lines(diagnosis: Diagnosis, write_ups: Sequence[WriteUp], agent: str | None) -> Iterator[str]:
    """The caller still has to make each line printable."""
    yield from diagnosis.notes
    for number, (fault, written) in enumerate(zip(diagnosis.faults, write_ups, strict=True), 1):
        yield ""
        yield f"Fault {number}: {written.headline}"
        yield from (f"  {line}" for line in _fault(fault, written, agent))
    yield ""
    if not write_ups and diagnosis.successes:
        yield f"Your request was answered {counted(diagnosis.successes, 'time')}, and no answer broke a `must`."
    if len(write_ups) > 1 and (tools := diagnosis.succeeds_without_tools):
        names = ", ".join(f"`{name}`" for name in tools)
        yield f"Without the {'tool' if len(tools) == 1 else 'tools'} {names}, the request succeeds."
    checked = "Checked, with the faults mended" if diagnosis.succeeds_after_fix else "Checked"
    yield from (f"{checked}: {each}." for each in diagnosis.checked)
    yield from (f"Not seen: {each}." for each in diagnosis.unseen)
    if diagnosis.stopped:
        yield f"It stopped early: {diagnosis.stopped}."


def _fault(fault: DiagnosedFault, written: WriteUp, agent: str | None) -> Iterator[str]:
    first, *rest = written.details.split("\n")
    if fault.failure.probe == "grammar":
        yield "The doctor asked for a greeting, in a request that allows none."
    yield f"{written.rule}: {first}"
    yield from (f"  | {line}" for line in rest)
    if agent and fault.spares(agent):
        yield f"It was not seen to break {profile_of(agent).label}."
    elif written.breaks and written.rule not in FAILED_REQUEST_RULES and not fault.failure.probe:
        yield f"It breaks {labels([*written.breaks, *written.releases])}."
    yield written.cause
    for step in written.steps:
        yield from _step(step, agent)
    if fault.sought_steps and not written.steps:
        yield "Nothing that the doctor tried gets past it."
    if less := written.files.get("counted_alike"):
        yield f"To see it, compare the input tokens of {less} with those of:"
    else:
        yield "To see it, in the smallest request that fails:" if fault.is_shrunk else "To see it:"
    yield f"  {written.curl}"
    yield f"A bug report, with your text masked: {written.files['bug_report']}"
    yield f"A case: {written.files['case']}"


def _step(step: Json, agent: str | None) -> Iterator[str]:
    is_for_its_authors = agent and step["where"] == "request"
    who = f"If you can change what {profile_of(agent).label} sends" if agent and is_for_its_authors else "Try"
    yield f"{who}: {step['words']}"
    yield f"  {_SEEN[step['seen']]}"
