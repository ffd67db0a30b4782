"""Writes the model's projector, the `mmproj` file that turns an image into embeddings.

It is a LLaVA projector whose encoder does nothing. The patch embedding takes the mean colour of each quarter of the
image, and the two linear layers turn that into the embedding of that colour's token. No text gives those tokens, so
where the mirror reads one back, the server has given the model an image.
"""

import math
from pathlib import Path

import gguf
import numpy as np

from conformance.core.images import COLOURS, OTHER, TOKENS, TOKENS_AN_IMAGE
from conformance.scripted.gguf_file import write_out
from conformance.scripted.layout import Matrix, zeros
from conformance.scripted.program import Program
from conformance.scripted.weights import embedding_of

_PATCH_SIZE = 8
_WIDTH = 16
_LAYER = ("attn_q", "attn_k", "attn_v", "attn_out", "ffn_up", "ffn_down")
# Channels run from -1 to 1, so a patch scores 3 for its own colour and at most 1 for any other of them.
# It counts as a colour from the higher of these scores on, and not at all below the lower.
_EDGES = (2.25, 2.375)
# ggml's GELU is an exact ReLU beyond 10 on either side. This takes a plain colour far beyond that.
_GAIN = 64.0


def write_projector(program: Program, path: Path) -> None:
    rows = embedding_of(program)[[program.vocabulary.ids[token] for token in TOKENS.values()]]
    writer = gguf.GGUFWriter(path, "clip")
    writer.add_name("scripted")
    writer.add_type("mmproj")
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type("mlp")
    writer.add_vision_image_size(_PATCH_SIZE * math.isqrt(TOKENS_AN_IMAGE))
    writer.add_vision_patch_size(_PATCH_SIZE)
    writer.add_vision_embedding_length(_WIDTH)
    writer.add_vision_feed_forward_length(_WIDTH)
    writer.add_vision_projection_dim(rows.shape[1])
    writer.add_vision_block_count(1)
    writer.add_vision_head_count(1)
    writer.add_vision_attention_layernorm_eps(1e-6)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    for name, tensor in _tensors(dict(zip(TOKENS, rows, strict=True))).items():
        writer.add_tensor(name, tensor)
    write_out(writer)


def _tensors(embeddings: dict[str, Matrix]) -> dict[str, np.ndarray]:
    means = zeros(_WIDTH, 3, _PATCH_SIZE, _PATCH_SIZE)
    means[range(3), range(3)] = 1 / _PATCH_SIZE**2
    up, bias, down = zeros(_WIDTH, _WIDTH), zeros(_WIDTH), zeros(len(embeddings[OTHER]), _WIDTH)
    for number, (colour, channels) in enumerate(COLOURS.items()):
        # The difference of two ramps is a step, so the noise of a JPEG does not reach the embedding.
        ramps = slice(2 * number, 2 * number + 2)
        up[ramps, :3] = _GAIN * (2 * np.array(channels) - 1)
        bias[ramps] = -_GAIN * np.array(_EDGES)
        change = (embeddings[colour] - embeddings[OTHER]) / (_GAIN * (_EDGES[1] - _EDGES[0]))
        down[:, ramps] = np.outer(change, [1, -1])
    # Ollama knows a projector by its encoder's layers, so there is one. LLaVA never runs the last.
    layer = {f"{name}.weight": zeros(_WIDTH, _WIDTH) for name in _LAYER}
    return {
        **{f"v.blk.0.{name}": tensor for name, tensor in layer.items()},
        # Older builds convolve only in 16 bits.
        "v.patch_embd.weight": means.astype("float16"),
        "v.position_embd.weight": zeros(TOKENS_AN_IMAGE, _WIDTH),
        "mm.0.weight": up,
        "mm.0.bias": bias,
        "mm.2.weight": down,
        "mm.2.bias": embeddings[OTHER],
    }
