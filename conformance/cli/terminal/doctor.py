"""A diagnosis as text."""

from collections.abc import Iterator, Sequence

import httpx

from conformance.apis.common.api import Api
from conformance.core.clients.profiles import labels
from conformance.core.jsonvalues import Json, as_dict, as_list
from conformance.core.text import counted
from conformance.tools.doctor.diagnosis import Diagnosis
from conformance.tools.doctor.write_up import WriteUp


def what_was_read(api: Api, body: Json, base: str) -> str:
    history, tools = body.get(api.history_field), as_list(body.get("tools"))
    messages = len(history) if isinstance(history, list) else int(history is not None)
    tool_count = sum(len(as_list(as_dict(tool).get("tools"))) or 1 for tool in tools)
    path = httpx.URL(base + api.path).path
    return f"Read a {api.name} request for POST {path}: {counted(messages, 'message')}, {counted(tool_count, 'tool')}."


def diagnosis_lines(diagnosis: Diagnosis, faults: Sequence[WriteUp]) -> Iterator[str]:
    """The caller still has to make each line printable."""
    for number, fault in enumerate(faults, 1):
        yield ""
        yield f"Fault {number}: {fault.rule}: {fault.message}"
        if fault.breaks:
            yield f"  It breaks {labels(fault.breaks)}."
        yield f"  {fault.cause}"
        yield from (f"  Try: {advice}" for advice in fault.advice)
        yield "  To see it:"
        yield f"    {fault.curl}"
        yield f"  A bug report, with your text masked: {fault.files['bug_report']}"
        yield f"  A case: {fault.files['case']}"
    if faults:
        yield ""
    elif diagnosis.successes:
        yield f"No fault: the request succeeded {counted(diagnosis.successes, 'time')}, and no answer broke a `must`."
    if diagnosis.succeeds_after_fix:
        yield "With each cause changed wherever it occurs, the server answers the request."
    if tools := diagnosis.succeeds_without_tools:
        names = ", ".join(f"`{name}`" for name in tools)
        yield f"Without the {'tool' if len(tools) == 1 else 'tools'} {names}, the request succeeds."
    if diagnosis.stopped:
        yield f"It stopped early: {diagnosis.stopped}."
