"""Find out what runs the model, by the library's own account. No flag of ours is trusted for it."""

import re
from dataclasses import dataclass

from ..conversation import Json

_SOFTWARE_DEVICE = re.compile(
    "llvmpipe|lavapipe|swiftshader|software|basic render|paravirtual", re.IGNORECASE
)


@dataclass(frozen=True)
class Device:
    name: str
    description: str
    registry: str


def describe(log: str, devices: list[Device], layers: int, version: str) -> Json:
    offloaded = re.search(r"offloaded (\d+)/(\d+) layers", log)
    used = re.findall(r"using device (\S+)", log)
    gpu = next((device for device in devices if device.name in used), None)
    on_gpu = int(offloaded[1]) if offloaded and gpu else 0
    device = gpu if gpu and on_gpu else next(device for device in devices if device.registry == "CPU")
    driver = re.search(rf"ggml_vulkan: \d+ = {re.escape(device.description)} \((.*?)\) \|", log)
    return {
        "backend": "metal" if device.registry == "MTL" else device.registry.lower(),
        "device": device.description,
        "driver": driver[1] if driver else None,
        "layers_offloaded": on_gpu,
        "layers": int(offloaded[2]) if offloaded else layers + 1,  # llama.cpp counts the output layer too.
        "graph_splits": _graph_splits(log),
        "software": bool(_SOFTWARE_DEVICE.search(device.description)),
        "flash_attention": bool(re.search(r"flash_attn += enabled|Flash Attention enabled", log)),
        "version": version,
    }


def _graph_splits(log: str) -> int | None:
    """The number of parts that the scheduler cut the graph into. Each operation that a GPU declines adds to them."""
    lines = re.findall(r"graph.*\bsplits = (\d+)(?: / (\d+))?", log)
    return max(int(count or 0) for count in lines[-1]) if lines else None
