"""The dialects in which a runner's results are published, in reports/ and each night."""

from conformance.scripted.dialects.load import DIALECTS
from conformance.servers.runner import load_runner

# In these its verdict would not be the one that users get. docs/scorecards.md says why.
_MISLEADING = {"ollama": "llama3", "ollama-default": "llama3", "ollama-jinja": "gemma4", "vllm": "mistral"}
_WITHOUT_A_PARSER = {"mlx-lm": ("deepseek", "deepseek-v4", "harmony", "llama3")}


def dialects_of(runner: str) -> list[str]:
    served = load_runner(runner).served_dialects or DIALECTS
    left_out = (_MISLEADING.get(runner), *_WITHOUT_A_PARSER.get(runner, ()))
    return [name for name in DIALECTS if name in served and name not in left_out]
