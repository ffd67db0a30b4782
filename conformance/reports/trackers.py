"""The reports in a server's own tracker that describe a fault."""

import functools
import json
from pathlib import Path

from conformance.core.records.results import Target
from conformance.reports.faults import Fault

SYMPTOMS = Path(__file__).with_name("symptoms.json")
"""The cases and rules that catch each report's fault. `nox -s generate` writes it."""

_LLAMA_CPP = "ggml-org/llama.cpp"
# The keys are the starts of runners' names. Servers that wrap llama-server pass its faults on.
_TRACKERS = {
    "docker-model-runner": ("docker/model-runner", _LLAMA_CPP),
    "lemonade": ("lemonade-sdk/lemonade", _LLAMA_CPP),
    "litellm": ("BerriAI/litellm",),
    "llama-cpp-python": ("abetlen/llama-cpp-python",),
    "llama-server": (_LLAMA_CPP,),
    "mlx-lm": ("ml-explore/mlx-lm",),
    "ollama": ("ollama/ollama",),
    "sglang": ("sgl-project/sglang",),
    "vllm": ("vllm-project/vllm",),
}


def reports_of(fault: Fault, target: Target) -> list[str]:
    runner = target.runner or target.name
    trackers = next((found for start, found in _TRACKERS.items() if runner.startswith(start)), ())
    seen = {f"{result.case} {finding.rule}" for result, finding in fault.seen.values()}
    return [
        report
        for report, symptoms in _symptoms().items()
        if report.partition("#")[0] in trackers and not seen.isdisjoint(symptoms)
    ]


@functools.cache
def _symptoms() -> dict[str, list[str]]:
    return dict(json.loads(SYMPTOMS.read_bytes()))
