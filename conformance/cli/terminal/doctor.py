"""A diagnosis as text."""

from collections.abc import Iterator, Sequence

from conformance.core.clients.profiles import labels
from conformance.core.text import counted
from conformance.tools.doctor.diagnosis import Diagnosis
from conformance.tools.doctor.write_up import WriteUp


def diagnosis_lines(diagnosis: Diagnosis, faults: Sequence[WriteUp]) -> Iterator[str]:
    """Each still has to be made printable."""
    yield from diagnosis.notes
    for number, fault in enumerate(faults, 1):
        yield ""
        yield f"Fault {number}: {fault.rule}: {fault.message}"
        if fault.breaks:
            yield f"  It breaks {labels(fault.breaks)}."
        yield f"  {fault.cause}"
        yield from (f"  Try: {advice}" for advice in fault.advice)
        yield "  To see it:"
        yield f"    {fault.curl}"
        yield f"  A bug report without your text: {fault.files['bug_report']}"
        yield f"  A case: {fault.files['case']}"
    if faults:
        yield ""
    elif diagnosis.served:
        yield f"No fault: the request was served {counted(diagnosis.served, 'time')}, and no answer broke a `must`."
    if diagnosis.served_when_mended:
        yield f"With {'that' if len(faults) == 1 else 'those'} changed wherever it occurs, the request is served."
    if tools := diagnosis.served_without_tools:
        names = ", ".join(f"`{name}`" for name in tools)
        yield f"Without the {'tool' if len(tools) == 1 else 'tools'} {names}, the request is served."
    if diagnosis.stopped:
        yield f"It stopped early: {diagnosis.stopped}."
