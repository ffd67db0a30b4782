"""Starts the servers that a plan asks for: its runner's, and the upstream behind a gateway."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import InputError
from conformance.core.options import DEFAULT_RUNNER
from conformance.core.records.runner import Runner
from conformance.engine.plan import Plan
from conformance.scripted.cache import cached_model, projector_beside
from conformance.scripted.dialects.load import DIALECTS
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.state import Server
from conformance.servers.supervisor import Supervisor


@contextlib.contextmanager
def started(
    plan: Plan, catalog: Sequence[Case], progress: Progress, port: int | None = None
) -> Iterator[tuple[Path, Server | None, str | None]]:
    """Gives the servers' temporary folder, the runner's server and the upstream's URL, as far as there are any."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="conformance-")))
        launch = _launch(plan.runner, plan, catalog) if plan.runner else None
        server, upstream = None, None
        if plan.upstream_port or (plan.runner and plan.runner.uses("upstream")):
            from conformance.servers.upstream.upstream import open_upstream  # It is slow to import.

            reference = _launch(load_runner(DEFAULT_RUNNER), plan, catalog)
            upstream = stack.enter_context(
                open_upstream(reference, plan.upstream_port or 0, folder / "upstream", progress)
            )
        if launch:
            own = replace(launch, server_binary=plan.server_binary, extra_args=plan.server_arg, port=port)
            own = replace(own, upstream=f"{upstream}/v1", key=plan.runner_key, unconfined=plan.unconfined)
            server = stack.enter_context(Supervisor(own, folder, progress)).start()
        yield folder, server, upstream


def _launch(runner: Runner, plan: Plan, catalog: Sequence[Case]) -> Launch:
    dialect = plan.model_dialect
    if runner.is_reference and not plan.gguf and dialect.name not in DIALECTS:
        raise InputError(
            f"the reference has no parser for the format of {dialect.template.name}; it has: {', '.join(DIALECTS)}. "
            "Name a server that has, such as --runner llama-server"
        )
    if plan.gguf and not plan.gguf.is_file():
        raise InputError(f"{plan.gguf}: no such file")
    if plan.gguf and (runner.uses("hf") or runner.uses("upstream")):
        raise InputError(f"the runner {runner.name} loads no GGUF file; start it yourself, and give its URL")
    hf_folder = cached_model(catalog, dialect, hf=True) if runner.uses("hf") else None
    gguf = plan.gguf or cached_model(catalog, dialect)
    mmproj = None if plan.gguf else projector_beside(gguf)
    return Launch(runner, gguf, dialect.name, hf_folder=hf_folder, mmproj=mmproj)
