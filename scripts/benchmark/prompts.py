"""How the time to read a prompt back grows with its size, on llama-server."""

import json
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmark import Row
from scripts.benchmark.harness import cost_of, llama_server

ROUNDS = 3
_SOURCES = sorted((Path(__file__).parents[2] / "conformance" / "reference").rglob("*.py"))


def measure() -> Iterator[Row]:
    server = llama_server()
    small, large = (
        statistics.median(_seconds(server, size) for _ in range(ROUNDS)) for size in (5000, 50_000)
    )
    times = f"{large:.1f} s, against {small:.1f} s"
    yield Row("`conformance prompt` on 50 KB, against 5 KB", times, large / small, 10, True)


def _seconds(server: tuple[str, ...], size: int) -> float:
    """The request is an agent's, which has read source files of 1 KB each."""
    text = "".join(path.read_text("utf-8") for path in _SOURCES).replace("<", "(")
    messages: list[object] = [{"role": "user", "content": "Read the project, and say what it does."}]
    while len(json.dumps(messages)) < size:
        number = len(messages)
        function = {"name": "read", "arguments": json.dumps({"part": number})}
        call = {"id": f"call{number:05}", "type": "function", "function": function}
        result = text[number * 500 : number * 500 + 1000].strip()
        messages += [
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": result},
        ]
    tool = {
        "name": "read",
        "description": "Read a part.",
        "parameters": {"type": "object", "properties": {"part": {"type": "integer"}}},
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "request.json")
        path.write_text(
            json.dumps(
                {"model": "m", "messages": messages, "tools": [{"type": "function", "function": tool}]}
            )
        )
        return cost_of(sys.executable, "-m", "conformance", "prompt", *server, str(path)).seconds
