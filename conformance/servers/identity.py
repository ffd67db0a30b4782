"""Finds a started server's version, its engine, and the device that it really computes on."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import httpx

from conformance.core.errors import LaunchError
from conformance.core.records.runner import Runner
from conformance.servers.machine import conda_version
from conformance.servers.process import output_of

# The lookup of the input's embeddings always stays on the CPU.
MAX_GRAPH_SPLITS = 2


def version_of(binary: Path | None, command: Sequence[str] | None, env: Mapping[str, str]) -> str | None:
    if binary and (version := conda_version(binary)):
        return version
    output = output_of(command, env) if command else None
    lines = [line.strip() for line in (output or "").split("\n") if line.strip()]
    for line in lines:
        for label in ("version:", "Version =", "version is", " version "):
            if label in line:
                return line.partition(label)[2].strip()[:100]
    return lines[0][:100] if lines else None


def describe_engine(engine: Path, env: Mapping[str, str]) -> str:
    return f"{engine.name} {version_of(engine, [str(engine), '--version'], env) or ''}".strip()


def check_version(runner: Runner, version: str | None) -> None:
    def numbers(text: str) -> list[int]:
        return [int(each) for each in re.findall(r"\d+", text)]

    if numbers(version or "") and numbers(version or "") < numbers(runner.min_version):
        raise LaunchError(
            f"the runner {runner.name} needs version {runner.min_version} or later, and this is {version}"
        )


def proven_backend(runner: Runner, client: httpx.Client, origin: str) -> dict[str, Any] | None:
    """Asks the server which device it uses, and raises unless that is the one that the runner names."""
    if not runner.device:
        return None
    try:
        backend = client.get(f"{origin}/backend", timeout=30).raise_for_status().json()
        found = backend["backend"]
        offloaded, layers = int(backend["layers_offloaded"]), int(backend["layers"])
    except (httpx.HTTPError, ValueError, LookupError, TypeError):
        raise LaunchError(f"{runner.name} does not say at /backend which device it uses") from None
    wanted = runner.device.backend
    if found == "cpu" and wanted != "cpu":
        raise LaunchError(
            f"{runner.name} found no {wanted} device and fell back to the CPU, which proves nothing"
        )
    if found != wanted:
        raise LaunchError(f"{runner.name} runs on {found!r}, not on {wanted}")
    if wanted != "cpu" and offloaded < max(layers, 1):
        raise LaunchError(
            f"{runner.name} put {offloaded} of {layers} layers on the device; the rest fell back to the CPU"
        )
    # Only the reference has to report the number of splits.
    splits = backend.get("graph_splits", None if runner.is_reference else MAX_GRAPH_SPLITS)
    if wanted != "cpu" and not isinstance(splits, int):
        raise LaunchError(f"{runner.name} does not say how much of the graph runs on the device")
    if wanted != "cpu" and splits > MAX_GRAPH_SPLITS:
        raise LaunchError(
            f"{runner.name} split the graph into {splits} parts: the device declined operations, "
            "which fell back to the CPU"
        )
    return dict(backend)
