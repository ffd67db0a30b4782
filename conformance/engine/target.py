"""Finds or starts the server of a run, and learns what it can be asked."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import httpx

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import EndpointError, InputError
from conformance.dialects.dialect import Dialect
from conformance.dialects.load import DEFAULT_DIALECT, load_dialect
from conformance.engine.access import Access
from conformance.engine.handshake import probe_endpoint
from conformance.launch.runner import load_runner
from conformance.launch.start import Launch
from conformance.launch.state import Server
from conformance.launch.supervisor import Supervisor
from conformance.options import DEFAULT_RUNNER, RunOptions
from conformance.records.base import StoredModel
from conformance.records.results import Target
from conformance.records.runner import Runner
from conformance.records.terms import Mode
from conformance.scripted.cache import cached_model
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import Handshake
from conformance.scripted.scripts import scripts_digest


class RunContext(StoredModel):
    """What was learnt at the start of a run. It is all that another process needs to play cases too."""

    target: Target
    apis: list[str]
    dialect: Dialect | None
    """None on any model but the scripted one."""
    handshake: Handshake | None
    handshake_tokens: dict[str, int]
    """By API, the output tokens that the server counted for it."""
    limit_fields: dict[str, str]
    is_reference: bool
    generation: int
    """Of the first server that a runner started."""
    folder: Path
    """Shared by the run's processes, and removed after it."""

    def why_left_out(self, case: Case) -> str | None:
        return (
            left_out(case, self.dialect, self.handshake.reasoning)
            if self.dialect and self.handshake
            else None
        )

    def playable(self, cases: Sequence[Case], options: RunOptions) -> list[Case]:
        if self.dialect:
            return [case for case in cases if not self.why_left_out(case)]
        return [case for case in cases if options.costly or "costly" not in case.spec.tags]


@contextlib.contextmanager
def open_target(options: RunOptions, catalog: Sequence[Case], progress: Progress) -> Iterator[RunContext]:
    """A runner's server lives until the block is left."""
    with tempfile.TemporaryDirectory(prefix="conformance-") as name:
        folder = Path(name)
        if options.runner is None:
            yield _describe(options, catalog, folder, progress, None, None)
            return
        launch = launch_of(options, catalog)
        with Supervisor(launch, folder, progress) as supervisor:
            yield _describe(options, catalog, folder, progress, launch.runner, supervisor.start())


def launch_of(options: RunOptions, catalog: Sequence[Case], port: int | None = None) -> Launch:
    runner = load_runner(options.runner or DEFAULT_RUNNER)
    dialect = load_dialect(options.dialect or DEFAULT_DIALECT, options.template)
    if options.gguf and not options.gguf.is_file():
        raise InputError(f"{options.gguf}: no such file")
    gguf = options.gguf or cached_model(catalog, dialect)
    return Launch(runner, gguf, dialect.name, options.server_binary, port, extra_args=options.server_arg)


def _describe(
    options: RunOptions,
    catalog: Sequence[Case],
    folder: Path,
    progress: Progress,
    runner: Runner | None,
    server: Server | None,
) -> RunContext:
    probe = probe_endpoint(
        Access(options, server.url if server else ""), server.model if server else options.model
    )
    if probe.notice:
        progress(probe.notice)
    handshake = probe.scripted
    if handshake is None and server and not options.gguf:
        raise EndpointError("the server loaded the scripted model, but did not give its handshake")
    if options.client and not handshake:
        raise InputError("--client needs the scripted model: any other could choose its own shell commands")
    mode = Mode.SCRIPTED if handshake else Mode.ANY_MODEL
    if options.mode not in (None, mode):
        raise EndpointError(
            f"--mode is {options.mode}, but the server {'serves' if handshake else 'does not serve'} the scripted model"
        )
    if options.dialect and not (handshake or server):
        raise EndpointError(
            "--dialect needs the scripted model, and the endpoint serves another; "
            f"write it with `conformance model --dialect {options.dialect} -o scripted.gguf`, or leave the option out"
        )
    dialect = _dialect_of(handshake, options, catalog) if handshake else None
    target = Target(
        mode=mode,
        name=options.target_name or (runner.name if runner else httpx.URL(probe.url).netloc.decode()),
        version=options.target_version or (server.version if server else None),
        released=options.target_released or (server.released if server else None),
        url=probe.url,
        runner=runner.name if runner else None,
        model=_model_name(options, server, probe.model),
        dialect=dialect.name if dialect else None,
        backend=server.backend if server else None,
    )
    return RunContext(
        target=target,
        apis=probe.apis,
        dialect=dialect,
        handshake=handshake,
        handshake_tokens=probe.output_tokens,
        limit_fields=probe.limit_fields,
        is_reference=bool(runner and runner.is_reference),
        generation=server.generation if server else 0,
        folder=folder,
    )


def _dialect_of(handshake: Handshake, options: RunOptions, catalog: Sequence[Case]) -> Dialect:
    dialect = load_dialect(handshake.dialect)
    if handshake.digest != scripts_digest(catalog, dialect):
        folders = "".join(f" --cases {path}" for path in options.cases)
        raise EndpointError(
            "the endpoint's scripted model was built from other cases; rebuild it and restart the server: "
            f"conformance model --dialect {dialect.name}{folders} -o scripted.gguf"
        )
    if options.dialect and load_dialect(options.dialect).name != dialect.name:
        raise InputError(f"--dialect is {options.dialect}, but the scripted model speaks {dialect.name}")
    return dialect


def _model_name(options: RunOptions, server: Server | None, asked_for: str) -> str:
    """A runner serves every file under one name, which would say nothing in the results."""
    if server is None:
        return asked_for
    return options.gguf.stem if options.gguf else "scripted"
