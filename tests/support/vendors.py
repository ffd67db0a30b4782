"""The vendor's template that each built-in one stands for."""

from scripts.vendored_llama_cpp import vendored_source

_VENDORS = {
    "hermes": "Qwen-Qwen2.5-7B-Instruct",
    "qwen-xml": "Qwen3.5-4B",
    "glm": "GLM-4.7-Flash",
    "llama3": "meta-llama-Llama-3.3-70B-Instruct",
    "mistral": "mistralai-Ministral-3-14B-Reasoning-2512",
    "deepseek": "deepseek-ai-DeepSeek-V3.1",
    "deepseek-v4": "deepseek-ai-DeepSeek-V4",
    "gemma4": "google-gemma-4-31B-it",
    "kimi": "Kimi-K2-Thinking",
    "harmony": "openai-gpt-oss-120b",
}


def vendors_template(dialect):
    return vendored_source() / "models" / "templates" / f"{_VENDORS[dialect]}.jinja"
