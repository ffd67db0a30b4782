"""A llama layer in numpy, which reads the Hugging Face folder and rounds where transformers does."""

import json
import re

import numpy as np

from conformance.scripted.vocabulary import spell

_BYTES = {spell(bytes([byte])): byte for byte in range(256)}


def bfloat16(values):
    bits = np.asarray(values, np.float32).view(np.uint32)
    return ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).view(np.float32)


class Layer:
    def __init__(self, folder, dtype):
        self.round = bfloat16 if dtype == "bfloat16" else np.float32
        self.config = json.loads((folder / "config.json").read_text())
        tokenizer = json.loads((folder / "tokenizer.json").read_text())
        self.ids, self.added = tokenizer["model"]["vocab"], {t["content"] for t in tokenizer["added_tokens"]}
        self.spellings = list(self.ids)
        data = (folder / "model.safetensors").read_bytes()
        start = 8 + int.from_bytes(data[:8], "little")
        self.weights = {
            name.split(".")[-2]: self.round(
                np.frombuffer(data[start + at["data_offsets"][0] : start + at["data_offsets"][1]], "<f4")
            ).reshape(at["shape"])
            for name, at in json.loads(data[8:start]).items()
            if name != "__metadata__"
        }

    def encode(self, text):
        """Whole phrases are one token, and all else is a token a byte."""
        phrases = sorted((phrase for phrase in self.added if phrase in text), key=len, reverse=True)
        runs = re.split(f"({'|'.join(map(re.escape, phrases))})", text)
        return [self.ids[t] for run in runs for t in ([run] if run in self.added else spell(run.encode()))]

    def decode(self, ids):
        tokens = (self.spellings[token] for token in ids)
        return b"".join(t.encode() if t in self.added else bytes(map(_BYTES.get, t)) for t in tokens).decode()

    def keys_and_values(self, ids, start=0):
        state = self._norm(self.weights["embed_tokens"][ids], "input_layernorm")
        places = np.arange(start, start + len(ids))
        return self._turn(self._times(state, "k_proj"), places), self._times(state, "v_proj")

    def logits(self, token, keys, values):
        """`token` is the last of those that `keys` and `values` stand for."""
        state, size = self.weights["embed_tokens"][token], self.config["head_dim"]
        query = self._times(self._norm(state, "input_layernorm"), "q_proj").reshape(-1, size)
        scores = self.round(self._turn(query, np.array([len(keys) - 1])) @ keys.T) / np.float32(size**0.5)
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        found = self.round(self.round(shares / shares.sum(axis=1, keepdims=True)) @ values)
        state = self.round(state + self._times(found.ravel(), "o_proj"))
        normed = self._norm(state, "post_attention_layernorm")
        gate = self._times(normed, "gate_proj")
        fired = self.round(self.round(gate / (1 + np.exp(-gate.clip(-80)))) * self._times(normed, "up_proj"))
        return self._times(self._norm(self.round(state + self._times(fired, "down_proj")), "norm"), "lm_head")

    def say(self, text, limit=1000):
        ids = self.encode(text)
        start, (keys, values) = len(ids), self.keys_and_values(ids)
        for _ in range(limit):
            ids.append(int(self.logits(ids[-1], keys, values).argmax()))
            if ids[-1] in self.config["eos_token_id"]:
                break
            key, value = self.keys_and_values(ids[-1:], len(keys))
            keys, values = np.vstack([keys, key]), np.vstack([values, value])
        return self.decode(ids[start:])

    def _times(self, state, name):
        return self.round(state @ self.weights[name].T)

    def _norm(self, state, name):
        mean = (state**2).mean(axis=-1, keepdims=True) + np.float32(self.config["rms_norm_eps"])
        return self.round(self.round(state / np.sqrt(mean)) * self.weights[name])

    def _turn(self, heads, places):
        half = self.config["head_dim"] // 2
        speeds = np.float32(self.config["rope_theta"] ** (-np.arange(half) / half))
        angles = np.tile(np.float32(places)[:, None] * speeds, 2)
        swapped = np.hstack([-heads[:, half:], heads[:, :half]])
        parts = (heads * self.round(np.cos(angles)), swapped * self.round(np.sin(angles)))
        return self.round(self.round(parts[0]) + self.round(parts[1]))
