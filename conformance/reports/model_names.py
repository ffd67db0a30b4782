"""Names the model that a run stands for, so that one model has one name however its template was given."""

import re
from pathlib import PurePosixPath

from conformance.core.records.results import Target
from conformance.core.records.terms import Mode

# For each built-in format: the model whose template it follows, and the names of that model's own templates.
# Other models write calls in the same way, but their templates accept other conversations.
_BUILT_IN = {
    "qwen-xml": ("Qwen3.5", r"qwen3\.5"),
    "hermes": ("Qwen2.5", r"qwen2\.5"),
    "gemma4": ("Gemma 4", r"gemma-?4(?![.\d])"),
    "deepseek-v4": ("DeepSeek V4", r"deepseek-v4(?![.\d])"),
    "harmony": ("gpt-oss", r"gpt-oss"),
    "glm": ("GLM-4.7", r"glm-4\.7"),
    "mistral": ("Ministral 3", r"ministral-3"),
    "deepseek": ("DeepSeek V3.1", r"deepseek-v3\.1"),
    "kimi": ("Kimi K2", r"kimi-k2(?![.\d])"),
    "llama3": ("Llama 3.1 to 3.3", r"llama-3\.[123]"),
}
MAIN_MODELS = [model for model, _ in _BUILT_IN.values()]
# Templates' files are often named OWNER-MODEL.
_OWNER = re.compile(
    r"(?i)^(cohereforai|deepseek-ai|google|ibm-granite|inclusionai|meetkai|meta-llama|mistralai|moonshotai"
    r"|nousresearch|nvidia|openai|openbmb|poolside|tencent|thinkingmachines|unsloth-mistral)-|^(qwen|llm-jp)-(?=\2)"
)


def model_name(target: Target) -> str:
    """It is empty if the run does not say."""
    if target.mode is Mode.ANY_MODEL:
        return target.model
    model, pattern = _BUILT_IN.get(target.dialect or "", (target.dialect or "", None))
    if not target.template:
        return (target.dialect or "") if target.dialect_origin == "file" else model
    own = _OWNER.sub("", re.sub(r"(?i)\.(jinja2?|gguf|json)$", "", PurePosixPath(target.template).name))
    return model if pattern and re.match(pattern, own, re.IGNORECASE) else own


def model_order(model: str) -> tuple[int, str]:
    """The models of the built-in formats come first."""
    return [*MAIN_MODELS, model].index(model), model.lower()
