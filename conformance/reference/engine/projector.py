"""libmtmd, which turns an image's file into the embeddings that a model reads."""

import ctypes
import hashlib
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from llama_cpp import mtmd_cpp as mtmd

from ..errors import RequestError, StartupError
from ..images import ImageToken
from .llama import Llama

MAX_PIXELS = 4096 * 4096


class Projector:
    def __init__(self, file: Path, llama: Llama, threads: int) -> None:
        llama.log.loading = True
        mtmd.mtmd_helper_log_set(llama.log.callback, None)
        options = mtmd.mtmd_context_params_default()
        options.use_gpu, options.n_threads, options.print_timings = False, threads, False
        self._context = mtmd.mtmd_init_from_file(bytes(file), llama.model, options)
        if not self._context:
            raise llama.log.failure(f"cannot load {file}")
        llama.log.loading = False
        if not mtmd.mtmd_support_vision(self._context):
            raise StartupError(f"{file} is no projector for images")
        if mtmd.mtmd_decode_use_mrope(self._context) or mtmd.mtmd_decode_use_non_causal(self._context, None):
            raise StartupError(f"{file} needs M-RoPE or non-causal attention, which this server lacks")
        self._width = llama.width
        self._lock = threading.Lock()  # The library has one buffer for its output.

    def see(self, file: bytes) -> list[int]:
        """The image's embeddings, with any tokens that the model wants round them."""
        identity = int.from_bytes(hashlib.sha256(file).digest())
        tokens: list[int] = []
        with self._lock, ExitStack() as stack:
            bitmap = self._bitmap(file)
            stack.callback(mtmd.mtmd_bitmap_free, bitmap)
            chunks = mtmd.mtmd_input_chunks_init()
            stack.callback(mtmd.mtmd_input_chunks_free, chunks)
            part = ctypes.pointer(mtmd.mtmd_input_part(None, bitmap))
            if mtmd.mtmd_tokenize_from_parts(self._context, chunks, ctypes.pointer(part), 1, False):
                raise _unreadable()
            for index in range(mtmd.mtmd_input_chunks_size(chunks)):
                tokens += self._tokens(mtmd.mtmd_input_chunks_get(chunks, index), identity)
        return tokens

    def _bitmap(self, file: bytes) -> Any:
        data = (ctypes.c_uint8 * len(file)).from_buffer_copy(file)
        options, header = mtmd.mtmd_helper_init_opt_default(), mtmd.mtmd_helper_media_meta()
        if (
            mtmd.mtmd_helper_get_media_meta(data, len(file), options, ctypes.byref(header))
            or not header.width
        ):
            raise _unreadable()
        # A small file can unpack into gigabytes.
        if header.width * header.height > MAX_PIXELS:
            raise RequestError(f"An image may have {MAX_PIXELS} pixels.", code="image_too_large")
        bitmap = mtmd.mtmd_helper_bitmap_init_from_buf(self._context, data, len(file), False, options)
        if not bitmap:
            raise _unreadable()
        return bitmap

    def _tokens(self, chunk: Any, identity: int) -> list[int]:
        count = mtmd.mtmd_input_chunk_get_n_tokens(chunk)
        if mtmd.mtmd_input_chunk_get_type(chunk) == mtmd.MTMD_INPUT_CHUNK_TYPE_TEXT:
            return list(mtmd.mtmd_input_chunk_get_tokens_text(chunk, ctypes.byref(ctypes.c_size_t()))[:count])
        if mtmd.mtmd_encode_chunk(self._context, chunk):
            raise _unreadable()
        rows = np.ctypeslib.as_array(mtmd.mtmd_get_output_embd(self._context), (count, self._width)).copy()
        tokens = [ImageToken(-1 - identity) for _ in rows]
        for token, row in zip(tokens, rows, strict=True):
            token.embedding = row
        return [*tokens]


def _unreadable() -> RequestError:
    return RequestError("An image cannot be read. This server takes PNG, JPEG and GIF.", code="invalid_image")
