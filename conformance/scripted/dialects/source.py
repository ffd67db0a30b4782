"""Finds the chat template, and the special tokens, in what `--template` names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance.core.errors import InputError
from conformance.core.files import MIB, read_text
from conformance.core.jsonvalues import Json, NotJson, as_dict, as_dicts, as_list, as_text, parse_json
from conformance.scripted.dialects.gguf_metadata import MAGIC, read_metadata

MAX_TEMPLATE, MAX_TOKENIZER = MIB, 128 * MIB
_CONTROL, _USER_DEFINED = 3, 4
# Tokenizers also add white space, words and numbers, which are no markup.
_MARKUP = re.compile(r"[^\w\s]\S{1,62}[^\w\s]")

# No Jinja template starts as a JSON object with a key does.
_JSON = re.compile(r'\s*\{\s*("[\w.-]+"\s*:|\}\s*$)')
_OLLAMA = re.compile(
    r"\{\{-? *((if|range|with) [^}]{0,80})?[.$][A-Z]|\{\{-? *end *-?\}\}|^(FROM|TEMPLATE) \S", re.M
)


@dataclass(frozen=True)
class TemplateSource:
    path: Path
    text: str
    tokens: dict[str, bool] = field(default_factory=dict)
    """The tokenizer's special tokens, and whether servers hide each from the output. There may be no tokenizer."""
    begin: str | None = None
    end: str | None = None


def read_source(path: Path) -> TemplateSource:
    if path.is_dir():
        source = _from_folder(path)
    elif _starts_with(path, MAGIC) or path.suffix.lower() == ".gguf":
        source = _from_gguf(path)
    elif _JSON.match(text := read_text(path, MAX_TOKENIZER)):
        source = _from_json(path, _parsed(path, text))
    else:
        if _OLLAMA.search(text) and "{%" not in text:
            raise InputError(
                f"{path}: an Ollama Modelfile or Go template, not a Jinja template; "
                "give the model's GGUF file or Hugging Face folder"
            )
        # Blank lines that an editor left after the last tag would end every prompt.
        source = TemplateSource(path, f"{text.rstrip()}\n" if text.rstrip().endswith("%}") else text)
    if not source.text:
        raise InputError(f"{path}: holds no chat template; a base model has none")
    if len(source.text) > MAX_TEMPLATE:
        raise InputError(f"{path}: its chat template is larger than the limit of {MAX_TEMPLATE // MIB} MiB")
    return source


def _starts_with(path: Path, magic: bytes) -> bool:
    try:
        # A pipe can be read only once.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(magic)) == magic
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _from_gguf(path: Path) -> TemplateSource:
    if path.exists() and not _starts_with(path, MAGIC):
        raise InputError(f"{path}: not a GGUF file; a Git LFS pointer has to be fetched first")
    metadata = read_metadata(path)
    names = [as_text(name) for name in as_list(metadata.get("tokenizer.ggml.tokens"))]
    kinds = metadata.get("tokenizer.ggml.token_type")
    pairs = zip(names, kinds if isinstance(kinds, memoryview) else (), strict=False)
    tokens = _markup((name, kind == _CONTROL) for name, kind in pairs if kind in (_CONTROL, _USER_DEFINED))

    def token(role: str) -> str | None:
        number = metadata.get(f"tokenizer.ggml.{role}_token_id")
        return names[number] if isinstance(number, int) and 0 <= number < len(names) else None

    text = metadata.get("tokenizer.chat_template.tool_use") or metadata.get("tokenizer.chat_template")
    return TemplateSource(path, as_text(text), tokens, token("bos"), token("eos"))


def _from_json(path: Path, named: Json) -> TemplateSource:
    """The named file's template wins. The files beside it are the same model's only if it has its usual name."""
    name, text = path.name.lower(), _template_in(named)
    if name == "tokenizer_config.json" and not text:
        return _from_folder(path.parent)
    if name not in ("tokenizer_config.json", "chat_template.json"):
        return _with_tokens(path, text, named, None)
    config = named if name == "tokenizer_config.json" else _json_in(path.with_name("tokenizer_config.json"))
    return _with_tokens(path, text, config, path.parent)


def _from_folder(folder: Path) -> TemplateSource:
    config = _json_in(folder / "tokenizer_config.json")
    files = [folder / "additional_chat_templates" / "tool_use.jinja", folder / "chat_template.jinja"]
    text = next((read_text(file, MAX_TEMPLATE) for file in files if file.is_file()), "")
    text = text or _template_in(config) or _template_in(_json_in(folder / "chat_template.json"))
    if not (text or config):
        raise InputError(
            f"{folder}: not a Hugging Face folder: it has no tokenizer_config.json or chat_template.jinja"
        )
    return _with_tokens(folder, text, config, folder)


def _with_tokens(path: Path, text: str, config: Json, folder: Path | None) -> TemplateSource:
    added = list(as_dict(config.get("added_tokens_decoder")).values())
    if folder and not added:
        added = as_list(_json_in(folder / "tokenizer.json").get("added_tokens"))
    tokens = _markup((as_text(each.get("content")), each.get("special") is True) for each in as_dicts(added))
    return TemplateSource(
        path, text, tokens, _content(config.get("bos_token")), _content(config.get("eos_token"))
    )


def _json_in(path: Path) -> Json:
    return _parsed(path, read_text(path, MAX_TOKENIZER)) if path.is_file() else {}


def _parsed(path: Path, text: str) -> Json:
    try:
        return as_dict(parse_json(text))
    except NotJson as error:
        raise InputError(f"{path}: not JSON: {error}") from None


def _template_in(config: Mapping[str, Any]) -> str:
    given = config.get("chat_template")
    named = {as_text(each.get("name")): each.get("template") for each in as_dicts(given)}
    return as_text(named.get("tool_use") or named.get("default") or given)


def _content(token: Any) -> str | None:
    return as_text(token) or as_text(as_dict(token).get("content")) or None


def _markup(tokens: Iterable[tuple[str, bool]]) -> dict[str, bool]:
    return {name: hidden for name, hidden in tokens if _MARKUP.fullmatch(name)}
