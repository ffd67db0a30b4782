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
    "docker-model-runner": ("docker/model-runner",),  # Its Responses layer is its own.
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
    reports = _reports_by_symptom().get(f"{result.case} {finding.rule}", ())
    return [each for each in reports if each.partition("#")[0] in trackers_of(target)]


@functools.cache
def _reports_by_symptom() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for report, symptoms in json.loads(SYMPTOMS.read_bytes()).items():
        for symptom in symptoms:
            found.setdefault(symptom, []).append(report)
    return found
