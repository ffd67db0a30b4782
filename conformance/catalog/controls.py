"""The positive controls, as cases."""

import functools
from pathlib import Path

from conformance.catalog.case import Case
from conformance.core.records.case import CaseSpec
from conformance.core.records.tools import Tool
from conformance.core.yamlfile import load_yaml

_PATH = Path(__file__).with_name("controls.yaml")


def control_case(api: str, stream: bool, with_call: bool) -> Case:
    spec = _spec()
    turn = spec.turns[1 if with_call else 0]
    tools = tuple(tool for tool in turn.tools or () if isinstance(tool, Tool))
    label = "call" if with_call else "text"
    return Case(
        "control", (label,), api, stream, _PATH, spec.model_copy(update={"turns": [turn]}), None, (tools,)
    )


@functools.cache
def _spec() -> CaseSpec:
    return load_yaml(_PATH).parse(CaseSpec)
