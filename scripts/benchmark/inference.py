"""The reference against llama-server on a real model, timed from outside in the same way."""

import json
import statistics
import time
from collections.abc import Iterator
from typing import Any

import httpx

from conformance.catalog.padding import pad
from scripts.benchmark import Row
from scripts.benchmark.harness import served
from scripts.make_granite import make_granite

ROUNDS = 5


def measure() -> Iterator[Row]:
    gguf = make_granite()
    with served("reference-cpu", gguf) as ours, served("llama-server", gguf) as theirs:
        # In turns, so that a slow moment of the machine falls on both.
        rounds = [[_rates(url, number) for url in (ours, theirs)] for number in range(ROUNDS)]
    for index, kind in enumerate(("prompt", "generation")):
        mine, other = (statistics.median(each[server][index] for each in rounds) for server in (0, 1))
        measured = f"{mine:.0f}, against {other:.0f}"
        yield Row(
            f"the reference against llama-server: {kind} tokens a second", measured, mine / other, 0.9, False
        )


def _rates(url: str, number: int) -> tuple[float, float]:
    prompt = pad(f"{number}. Guidance:", 4000) + "\n\nNow write a very long story about a lighthouse."
    body = {
        "model": "scripted",
        "messages": [{"role": "user", "content": prompt}],
        "max_tokens": 128,
        "temperature": 0,
    }
    body |= {"stream": True, "stream_options": {"include_usage": True}}
    usage: dict[str, Any] = {}
    started, arrivals = time.perf_counter(), []
    with httpx.stream("POST", f"{url}/chat/completions", json=body, timeout=600, trust_env=False) as response:
        for line in response.iter_lines():
            if line.startswith("data: {"):
                chunk = json.loads(line.removeprefix("data: "))
                usage = chunk.get("usage") or usage
                if any(choice["delta"].get("content") for choice in chunk["choices"]):
                    arrivals.append(time.perf_counter())
    computed = usage["prompt_tokens"] - usage.get("prompt_tokens_details", {}).get("cached_tokens", 0)
    return computed / (arrivals[0] - started), (usage["completion_tokens"] - 1) / (arrivals[-1] - arrivals[0])
