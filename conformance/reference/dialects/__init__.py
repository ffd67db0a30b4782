"""The formats in which models write reasoning and tool calls."""

from .base import Dialect
from .dsml import DeepSeekV4
from .gemma import Gemma4
from .harmony import Harmony
from .json_calls import Hermes
from .llama3 import Llama3
from .mistral import Mistral
from .sections import DeepSeek, Kimi
from .tagged import Glm, QwenXml

# Each dialect has a text that marks its templates. The first match wins, as several share `<tool_call>`.
_KNOWN: list[tuple[str, type[Dialect], str]] = [
    ("harmony", Harmony, "<|channel|>"),
    ("gemma4", Gemma4, Gemma4.opener),
    ("kimi", Kimi, Kimi.opener),
    ("deepseek", DeepSeek, DeepSeek.opener),
    # DeepSeek V3.2 has the same tags, in a block of another name.
    ("deepseek-v4", DeepSeekV4, "dsml_token + 'tool_calls>"),
    ("mistral", Mistral, Mistral.opener),
    ("glm", Glm, "<arg_key>"),
    ("qwen-xml", QwenXml, "<parameter="),
    ("hermes", Hermes, Hermes.opener),
    ("llama3", Llama3, "<|start_header_id|>"),
]
DIALECTS = {name: dialect for name, dialect, _ in _KNOWN}


def detect(template: str) -> str | None:
    return next((name for name, _, sign in _KNOWN if sign in template), None)
