"""The Hugging Face form of the model, under transformers."""

import pytest

from conformance.catalog import load_catalog
from conformance.scripted import load_dialect
from conformance.scripted.hf_folder import write_hf
from conformance.scripted.program import compile_program
from tests.scripted.helpers import every_script

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("dialect", ["hermes", "qwen-xml", "harmony"])
def test_says_every_script(tmp_path, dialect, dtype):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    torch.set_num_threads(1)
    cases = load_catalog()
    write_hf(compile_program(cases, load_dialect(dialect), None), tmp_path)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    model = transformers.AutoModelForCausalLM.from_pretrained(tmp_path, dtype=getattr(torch, dtype))
    said = {}
    for name, prompt, expected in every_script(cases, dialect):
        inputs = tokenizer(prompt, return_tensors="pt")
        sampling = {"do_sample": True, "temperature": 1.5, "top_k": 0, "repetition_penalty": 1.1}
        output = model.generate(**inputs, **sampling, max_new_tokens=len(expected.encode()))
        said[name, expected] = tokenizer.decode(output[0, inputs.input_ids.shape[1] :])
    assert len(said) > 100
    assert {key: text for key, text in said.items() if text != key[1]} == {}
