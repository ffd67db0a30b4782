"""Servers choose a parser from a template's text. They have to take each of ours for its vendor's."""

import runpy
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from conformance.scripted.dialects.load import DIALECTS, load_dialect
from tests.support.vendors import vendors_template

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def detect(tmp_path_factory):
    """The servers' own code, without the rest of their packages."""
    folder = tmp_path_factory.mktemp("servers")
    install = ["uv", "pip", "install", "-q", "--no-deps", f"--python={sys.executable}", f"--target={folder}"]
    subprocess.run([sys.executable, "-m", *install, "mlx-lm==0.32.2", "sglang==1.0.1"], check=True)
    groups = [
        f"sglang.srt.arg_groups.{name}" for name in ("model_override_base", "muse_spark_hook", "overrides")
    ]
    with mock.patch.dict(
        sys.modules,
        dict.fromkeys([*groups, "transformers", "transformers.tokenization_utils_base"], mock.MagicMock()),
    ):
        sglang = runpy.run_path(folder / "sglang/srt/parser/template_detection.py")
        mlx = runpy.run_path(folder / "mlx_lm/tokenizer_utils.py")

    def detect(source, tokens):
        tokenizer = SimpleNamespace(chat_template=source, get_vocab=lambda: dict.fromkeys(tokens, 0))
        forced, config = sglang["detect_reasoning_pattern"](source)
        parsers = [
            sglang[f"detect_{kind}_parser"](source, tokenizer, config, forced)
            for kind in ("tool_call", "reasoning")
        ]
        return mlx["_infer_tool_parser"](tokenizer), *parsers

    return detect


@pytest.mark.parametrize("name", DIALECTS)
def test_mlx_lm_and_sglang_take_it_for_the_vendors(detect, name):
    ours, theirs = load_dialect(name), vendors_template(name)
    assert detect(ours.template_source, ours.special) == detect(theirs.read_text(), ours.special)
