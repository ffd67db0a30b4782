"""llama.cpp's library API, and nothing else."""

import sys
from ctypes import CDLL, c_char_p, c_size_t, c_void_p, create_string_buffer, memmove
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from llama_cpp._ctypes_extensions import load_shared_library
from llama_cpp._ggml import libggml, libggml_base_path

from ..conversation import Json
from ..errors import GenerationError, StartupError
from ..images import ImageToken, See
from ..sampler import Logits
from ..vocabulary import Vocabulary
from .backend import Device, describe
from .cache import Chunk

SEQUENCES = 4
_FLASH_ATTENTION = {"auto": -1, "off": 0, "on": 1}
_LOG_ERROR = 4
_NO_ROOM = 1


class Log:
    """Keeps what the library says while it loads. After that only its errors are shown."""

    def __init__(self) -> None:
        self.text = ""
        self.errors: list[str] = []
        self.loading = True
        self.callback = llama_cpp.llama_log_callback(self._write)
        llama_cpp.llama_log_set(self.callback, None)

    def _write(self, level: int, message: bytes, _: object) -> None:
        text = message.decode(errors="replace")
        if self.loading:
            self.text += text
            if level == _LOG_ERROR:
                self.errors.append(" ".join(text.split()))
        elif level == _LOG_ERROR:
            sys.stderr.write(text)

    def failure(self, what: str) -> StartupError:
        return StartupError(f"{what}: {self.errors[0]}" if self.errors else what)


class Llama:
    def __init__(self, gguf: Path, size: int, threads: int, gpu_layers: int, flash: str, batch_size: int):
        self.log = Log()
        llama_cpp.llama_backend_init()
        loading = llama_cpp.llama_model_default_params()
        loading.n_gpu_layers = gpu_layers
        self.model = llama_cpp.llama_model_load_from_file(bytes(gguf), loading)
        if not self.model:
            raise self.log.failure(f"cannot load {gguf}")
        self._vocab = llama_cpp.llama_model_get_vocab(self.model)
        self._vocabulary_size: int = llama_cpp.llama_vocab_n_tokens(self._vocab)
        self.width: int = llama_cpp.llama_model_n_embd_inp(self.model)
        self.size: int = min(size, llama_cpp.llama_model_n_ctx_train(self.model) or size)
        self.batch_size = min(batch_size, self.size)
        self.sequences = min(SEQUENCES, self.batch_size)

        running = llama_cpp.llama_context_default_params()
        running.n_ctx = self.size
        running.n_batch = running.n_ubatch = self.batch_size
        running.n_seq_max = running.n_outputs_max = self.sequences
        running.kv_unified = True
        running.op_offload = gpu_layers != 0  # Without this, a Mac still sends large batches to its GPU.
        running.n_threads = running.n_threads_batch = threads
        running.flash_attn_type = _FLASH_ATTENTION[flash]
        self._context = llama_cpp.llama_init_from_model(self.model, running)
        if not self._context:
            raise self.log.failure(f"cannot make a context of {self.size} tokens")
        self._memory = llama_cpp.llama_get_memory(self._context)
        self._batch = llama_cpp.llama_batch_init(self.batch_size, 0, 1)
        self._image_batch = llama_cpp.llama_batch_init(self.batch_size, self.width, 1)
        self.log.loading = False

    @property
    def template(self) -> str:
        for name in (b"tool_use", None):
            if source := llama_cpp.llama_model_chat_template(self.model, name):
                return str(source.decode(errors="replace"))
        raise StartupError("the model has no chat template")

    def backend(self) -> Json:
        layers = llama_cpp.llama_model_n_layer(self.model)
        return describe(self.log.text, _devices(), layers, f"llama-cpp-python {llama_cpp.__version__}")

    def vocabulary(self, enders: tuple[str, ...], see: See | None) -> Vocabulary:
        vocab, tokens = self._vocab, range(self._vocabulary_size)
        pieces = [self._piece(token) for token in tokens]
        control = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL
        ending = {text.encode() for text in enders}
        bos = llama_cpp.llama_vocab_bos(vocab)
        return Vocabulary(
            pieces=pieces,
            control=frozenset(t for t in tokens if llama_cpp.llama_vocab_get_attr(vocab, t) & control),
            enders=frozenset(
                t for t in tokens if llama_cpp.llama_vocab_is_eog(vocab, t) or pieces[t] in ending
            ),
            bos=bos if bos >= 0 else None,
            eos=llama_cpp.llama_vocab_eos(vocab),
            adds_bos=llama_cpp.llama_vocab_get_add_bos(vocab),
            split=self._split,
            see=see,
        )

    def decode(self, chunks: list[Chunk]) -> list[Logits | None] | None:
        embeddings = [each.embedding for each in chunks[0].tokens if isinstance(each, ImageToken)]
        batch, row = self._image_batch if embeddings else self._batch, 0
        if embeddings:
            data = np.stack(embeddings).tobytes()
            memmove(batch.embd, data, len(data))
        last_rows = []
        for chunk in chunks:
            for position, token in enumerate(chunk.tokens, chunk.position):
                if not embeddings:
                    batch.token[row] = token
                batch.pos[row], batch.logits[row] = position, False
                batch.n_seq_id[row], batch.seq_id[row][0] = 1, chunk.sequence
                row += 1
            batch.logits[row - 1] = chunk.wants_logits
            last_rows.append(row - 1 if chunk.wants_logits else None)
        batch.n_tokens = row
        status = llama_cpp.llama_decode(self._context, batch)
        if status == _NO_ROOM:
            return None
        if status:
            raise GenerationError(f"llama_decode failed with status {status}.")
        return [None if last is None else self._logits(last) for last in last_rows]

    def truncate(self, sequence: int, length: int) -> bool:
        return bool(llama_cpp.llama_memory_seq_rm(self._memory, sequence, length, -1))

    def share(self, source: int, target: int, length: int) -> bool:
        if llama_cpp.llama_model_is_recurrent(self.model) or llama_cpp.llama_model_is_hybrid(self.model):
            return False
        llama_cpp.llama_memory_seq_cp(self._memory, source, target, 0, length)
        return True

    def _logits(self, row: int) -> Logits:
        pointer: Any = llama_cpp.llama_get_logits_ith(self._context, row)
        return np.ctypeslib.as_array(pointer, (self._vocabulary_size,))

    def _piece(self, token: int, room: int = 64) -> bytes:
        buffer = create_string_buffer(room)
        size = llama_cpp.llama_token_to_piece(self._vocab, token, buffer, room, 0, True)
        return buffer.raw[:size] if size >= 0 else self._piece(token, -size)

    def _split(self, text: bytes) -> list[int]:
        room = 2 * len(text) + 8  # SentencePiece adds a space after each marker.
        tokens = (llama_cpp.llama_token * room)()
        size = llama_cpp.llama_tokenize(self._vocab, text, len(text), tokens, room, False, True)
        return list(tokens[:size])


def _devices() -> list[Device]:
    """Reads ggml's device registry, for which llama-cpp-python has no binding."""
    base = load_shared_library("ggml-base", libggml_base_path)
    count = _function(libggml, "ggml_backend_dev_count", c_size_t)
    device = _function(libggml, "ggml_backend_dev_get", c_void_p, c_size_t)
    name = _function(base, "ggml_backend_dev_name", c_char_p, c_void_p)
    description = _function(base, "ggml_backend_dev_description", c_char_p, c_void_p)
    registry = _function(base, "ggml_backend_dev_backend_reg", c_void_p, c_void_p)
    registry_name = _function(base, "ggml_backend_reg_name", c_char_p, c_void_p)
    return [
        Device(name(each).decode(), description(each).decode(), registry_name(registry(each)).decode())
        for each in map(device, range(count()))
    ]


def _function(library: CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library[name]
    function.restype, function.argtypes = result, arguments
    return function
