"""Writes a program as a GGUF file, for llama.cpp and all that is built on it."""

from pathlib import Path

import gguf

from conformance.scripted.layout import CONTEXT, HEAD_SIZE, HEADS, NORM_EPSILON, ROPE_BASE
from conformance.scripted.program import Program
from conformance.scripted.vocabulary import Kind
from conformance.scripted.weights import build_weights

_TOKEN_TYPES = {
    Kind.ORDINARY: gguf.TokenType.NORMAL,
    Kind.CONTROL: gguf.TokenType.CONTROL,
    Kind.PHRASE: gguf.TokenType.USER_DEFINED,
    Kind.PASSAGE: gguf.TokenType.USER_DEFINED,
}


def write_gguf(program: Program, path: Path) -> None:
    weights, vocabulary, dialect = build_weights(program), program.vocabulary, program.dialect
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_name("scripted")
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    writer.add_context_length(CONTEXT)
    writer.add_block_count(1)
    writer.add_embedding_length(len(weights.norm))
    writer.add_feed_forward_length(len(weights.gate))
    writer.add_head_count(HEADS)
    writer.add_head_count_kv(1)
    writer.add_key_length(HEAD_SIZE)
    writer.add_value_length(HEAD_SIZE)
    writer.add_rope_dimension_count(HEAD_SIZE)
    writer.add_rope_freq_base(ROPE_BASE)
    writer.add_layer_norm_rms_eps(NORM_EPSILON)

    writer.add_vocab_size(len(vocabulary))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(list(vocabulary.kinds))
    writer.add_token_types([_TOKEN_TYPES[kind] for kind in vocabulary.kinds.values()])
    writer.add_token_merges([" ".join(pair) for pair in vocabulary.merges])
    writer.add_bos_token_id(vocabulary.ids[dialect.begin])
    writer.add_eos_token_id(vocabulary.ids[dialect.end])
    if dialect.calls.end:
        writer.add_eom_token_id(vocabulary.ids[dialect.calls.end])
    writer.add_add_bos_token(False)
    writer.add_chat_template(program.template)

    tensors = {
        # Its values are exact in 16 bits, and are only looked up. That keeps a model small enough to attach.
        "token_embd": weights.embedding if program.loops else weights.embedding.astype("float16"),
        "blk.0.attn_norm": weights.norm,
        "blk.0.attn_q": weights.query,
        "blk.0.attn_k": weights.key,
        "blk.0.attn_v": weights.value,
        "blk.0.attn_output": weights.attention_out,
        "blk.0.ffn_norm": weights.norm,
        "blk.0.ffn_gate": weights.gate,
        "blk.0.ffn_up": weights.up,
        "blk.0.ffn_down": weights.down,
        "output_norm": weights.output_norm,
        "output": weights.output,
    }
    for name, tensor in tensors.items():
        writer.add_tensor(f"{name}.weight", tensor)
    write_out(writer)


def write_out(writer: gguf.GGUFWriter) -> None:
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()
