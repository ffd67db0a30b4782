"""Which template is read from the file that a user names."""

import json

import pytest

from conformance import InputError
from conformance.scripted.dialects.source import read_source


@pytest.mark.parametrize(
    "name", ["chat_template.json", "tokenizer_config.json", "tokenizer_config (1).json", "a.txt"]
)
def test_the_named_file_s_template_wins(tmp_path, name):
    (tmp_path / "chat_template.jinja").write_text("other")
    (tmp_path / "tokenizer_config.json").write_text('{"chat_template": "other"}')
    (tmp_path / name).write_text(json.dumps({"chat_template": "named"}))
    assert read_source(tmp_path / name).text == "named"


def test_a_tokenizer_config_without_a_template_stands_for_its_folder(tmp_path):
    (tmp_path / "chat_template.jinja").write_text("beside")
    (tmp_path / "tokenizer_config.json").write_text('{"eos_token": "</s>"}')
    source = read_source(tmp_path / "tokenizer_config.json")
    assert (source.text, source.end) == ("beside", "</s>")
    with pytest.raises(InputError, match="No such file"):
        read_source(tmp_path / "chat_template.json")


@pytest.mark.parametrize(
    "text", ["FROM llama3\n", "{{ .System }} {{ .Prompt }}", "{{- range $i, $_ := .Messages }}{{ end }}"]
)
def test_ollama_s_templates_are_named(tmp_path, text):
    (tmp_path / "template").write_text(text)
    with pytest.raises(InputError, match="Ollama"):
        read_source(tmp_path / "template")
