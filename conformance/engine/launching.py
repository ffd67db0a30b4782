"""From a run's options to the servers that it starts."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import InputError
from conformance.core.options import DEFAULT_RUNNER, RunOptions
from conformance.engine.dialects import dialect_of
from conformance.scripted.cache import cached_hf_folder, cached_model
from conformance.scripted.dialects.load import DIALECTS
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.wire.secrets import key_in


def launch_of(options: RunOptions, catalog: Sequence[Case], port: int | None = None) -> Launch:
    runner = load_runner(options.runner or DEFAULT_RUNNER)
    dialect = dialect_of(options)
    if runner.is_reference and not options.gguf and dialect.name not in DIALECTS:
        raise InputError(
            f"the reference has no parser for the format of {dialect.template.name}; it has: {', '.join(DIALECTS)}. "
            "Name a server that has, such as --runner llama-server"
        )
    if options.gguf and not options.gguf.is_file():
        raise InputError(f"{options.gguf}: no such file")
    if options.gguf and (runner.uses("hf") or runner.uses("upstream")):
        raise InputError(f"the runner {runner.name} loads no GGUF file; start it yourself, and give its URL")
    gguf = options.gguf or cached_model(catalog, dialect)
    hf_folder = cached_hf_folder(catalog, dialect) if runner.uses("hf") else None
    launch = Launch(
        runner, gguf, dialect.name, options.server_binary, port, None, options.server_arg, hf_folder
    )
    if runner.uses("key"):
        return replace(launch, key=key_in(options.api_key_env) or f"sk-{secrets.token_hex(16)}")
    return launch


def has_upstream(options: RunOptions) -> bool:
    return bool(options.upstream_port or (options.runner and load_runner(options.runner).uses("upstream")))


@contextlib.contextmanager
def upstream_of(
    options: RunOptions, catalog: Sequence[Case], folder: Path, progress: Progress
) -> Iterator[str | None]:
    """Gives the origin of the upstream, where the server is a gateway."""
    if not has_upstream(options):
        yield None
        return
    from conformance.servers.upstream.upstream import open_upstream  # Slow, and few runs have a gateway.

    reference = replace(options, runner=DEFAULT_RUNNER, server_binary=None, server_arg=())
    with open_upstream(
        launch_of(reference, catalog), options.upstream_port or 0, folder / "upstream", progress
    ) as origin:
        yield origin
