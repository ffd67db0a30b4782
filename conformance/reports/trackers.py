"""The reports in a server's own tracker that describe a fault."""

import functools
import json
from pathlib import Path

from conformance.core.records.results import Finding, Result, Target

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


def trackers_of(target: Target) -> tuple[str, ...]:
    runner = target.runner or target.name
    return next((found for start, found in _TRACKERS.items() if runner.startswith(start)), ())


def reports_of(result: Result, finding: Finding, target: Target) -> list[str]:
    trackers, seen = trackers_of(target), f"{result.case} {finding.rule}"
    return [
        report
        for report, symptoms in _symptoms().items()
        if report.partition("#")[0] in trackers and seen in symptoms
    ]


@functools.cache
def _symptoms() -> dict[str, list[str]]:
    return dict(json.loads(SYMPTOMS.read_bytes()))
