"""Writes a program as a Hugging Face model folder, for servers that do not read GGUF."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from conformance.core.files import write_atomically
from conformance.scripted.layout import CONTEXT, HEAD_SIZE, HEADS, NORM_EPSILON, ROPE_BASE, Matrix
from conformance.scripted.program import Program
from conformance.scripted.vocabulary import Kind, Vocabulary
from conformance.scripted.weights import Weights, build_weights

_MADE_BY = "llm-conformance"


def is_a_scripted_folder(folder: Path) -> bool:
    """Every model's files have the same names, so writing into another folder could destroy a real one."""
    try:
        return not any(folder.iterdir()) or _MADE_BY.encode() in (folder / "config.json").read_bytes()
    except OSError:
        return False


def write_hf(program: Program, folder: Path) -> None:
    # transformers wants the width to be a multiple of the number of heads.
    weights, vocabulary, dialect = build_weights(program, 32 * HEADS), program.vocabulary, program.dialect
    ends = [vocabulary.ids[token] for token in (dialect.end, dialect.calls.end) if token]
    token_ids = {"bos_token_id": vocabulary.ids[dialect.begin], "eos_token_id": ends}
    documents = {
        "config.json": _config(weights) | token_ids,
        "generation_config.json": token_ids | {"pad_token_id": ends[0]},
        "tokenizer.json": _tokenizer(vocabulary),
        "tokenizer_config.json": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "bos_token": dialect.begin,
            "eos_token": dialect.end,
            "pad_token": dialect.end,
            "model_max_length": CONTEXT,
            "model_input_names": ["input_ids", "attention_mask"],
            "clean_up_tokenization_spaces": False,
            "response_template": dialect.response_template,
        },
    }
    for name, document in documents.items():
        write_atomically(folder / name, json.dumps(document, ensure_ascii=False, indent=1))
    write_atomically(folder / "chat_template.jinja", program.template)
    tensors = {name: np.ascontiguousarray(each, "float32") for name, each in _tensors(weights).items()}
    write_atomically(folder / "model.safetensors", safetensors.numpy.save(tensors, {"format": "pt"}))


def _config(weights: Weights) -> dict[str, Any]:
    return {
        "architectures": ["LlamaForCausalLM"],
        "model_type": "llama",
        "made_by": _MADE_BY,
        "torch_dtype": "float32",
        "vocab_size": len(weights.embedding),
        "hidden_size": len(weights.norm),
        "intermediate_size": len(weights.gate),
        "num_hidden_layers": 1,
        "num_attention_heads": HEADS,
        "num_key_value_heads": 1,
        "head_dim": HEAD_SIZE,
        "hidden_act": "silu",
        "max_position_embeddings": CONTEXT,
        "rope_theta": ROPE_BASE,
        "rms_norm_eps": NORM_EPSILON,
        "tie_word_embeddings": False,
    }


def _tokenizer(vocabulary: Vocabulary) -> dict[str, Any]:
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False, "use_regex": True}
    added = [
        # Tokens that are not "normalized" are looked for first, so no passage can break a cue.
        {"id": vocabulary.ids[token], "content": token, "special": kind is Kind.CONTROL}
        | {"normalized": kind is Kind.PASSAGE, "single_word": False, "lstrip": False, "rstrip": False}
        for token, kind in vocabulary.kinds.items()
        if kind is not Kind.ORDINARY
    ]
    return {
        "version": "1.0",
        "added_tokens": added,
        "normalizer": None,
        "pre_tokenizer": byte_level,
        "post_processor": None,
        "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocabulary.ids, "merges": list(map(" ".join, vocabulary.merges))},
    }


def _tensors(weights: Weights) -> dict[str, Matrix]:
    layer = {
        "input_layernorm": weights.norm,
        "self_attn.q_proj": _in_halves(weights.query),
        "self_attn.k_proj": _in_halves(weights.key),
        "self_attn.v_proj": weights.value,
        "self_attn.o_proj": weights.attention_out,
        "post_attention_layernorm": weights.norm,
        "mlp.gate_proj": weights.gate,
        "mlp.up_proj": weights.up,
        "mlp.down_proj": weights.down,
    }
    return {
        "model.embed_tokens.weight": weights.embedding,
        **{f"model.layers.0.{name}.weight": tensor for name, tensor in layer.items()},
        "model.norm.weight": weights.output_norm,
        "lm_head.weight": weights.output,
    }


def _in_halves(projection: Matrix) -> Matrix:
    """Here RoPE pairs each dimension of a head's first half with one of its second."""
    pairs = projection.reshape(-1, HEAD_SIZE // 2, 2, projection.shape[1])
    return pairs.swapaxes(1, 2).reshape(projection.shape)
