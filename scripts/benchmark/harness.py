"""Servers and timed processes, for the measurements."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conformance.catalog.load import load_catalog
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import DEFAULT_DIALECT, load_dialect
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor
from scripts.install_servers import install_llama_cpp

ROOT = Path(__file__).parents[2]
SUITE = (sys.executable, "-m", "conformance", "run")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    cpu_seconds: float


@contextlib.contextmanager
def served(runner: str, gguf: Path | None = None) -> Iterator[str]:
    """A new server each time, so that no measurement inherits another's cache."""
    binary = install_llama_cpp(9222) if runner == "llama-server" else None
    launch = Launch(
        load_runner(runner),
        gguf or cached_model(load_catalog(), load_dialect(DEFAULT_DIALECT)),
        DEFAULT_DIALECT,
        binary,
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        Supervisor(launch, Path(folder), lambda _: None) as supervisor,
    ):
        yield supervisor.start().url


def llama_server() -> tuple[str, ...]:
    """The options that start the current llama-server."""
    return "--runner=llama-server", f"--server-binary={install_llama_cpp('vendored')}", "--dialect=qwen-xml"


def cost_of(*command: str, cwd: Path | None = None) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=cwd) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(time.perf_counter() - started, megabytes, usage.ru_utime + usage.ru_stime)


def unpack_commit(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
