"""The Hugging Face form of the model, under transformers."""

import pytest

from conformance.catalog.load import load_catalog
from conformance.catalog.padding import filler
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.hf_folder import write_hf
from conformance.scripted.program import compile_program
from tests.scripted.helpers import every_script

pytestmark = pytest.mark.slow
# It leaves out the fewest cases.
DIALECT = "qwen-xml"
BATCH = 8


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    pytest.importorskip("torch").set_num_threads(1)
    pytest.importorskip("transformers")
    cases, folder = load_catalog(), tmp_path_factory.mktemp("model")
    write_hf(compile_program(cases, load_dialect(DIALECT)), folder)
    return folder, sorted(every_script(cases, DIALECT, brief=True), key=lambda script: len(script[2].split()))


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_says_every_script(compiled, dtype):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder, scripts = compiled
    tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left", pad_token="<|endoftext|>")
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
    model.generation_config.update(
        do_sample=True, temperature=1.5, top_k=0, pad_token_id=tokenizer.pad_token_id
    )

    def say(*prompts):
        inputs = tokenizer(list(prompts), return_tensors="pt", padding=True)
        rows = model.generate(**inputs, max_new_tokens=1024)[:, inputs.input_ids.shape[1] :]
        return [tokenizer.decode(row[row != tokenizer.pad_token_id]) for row in rows]

    assert len(scripts) > 100
    for start in range(0, len(scripts), BATCH):
        _, prompts, expected = zip(*scripts[start : start + BATCH], strict=True)
        assert say(*prompts) == list(expected)
    _, prompt, expected = scripts[len(scripts) // 2]
    assert say(filler(1000) + "\n" + prompt) == [expected]
