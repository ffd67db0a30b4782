"""Finds or starts the server of a run, and learns what it can be asked."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import httpx
from pydantic import Field

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import EndpointError, InputError, OtherScriptsError
from conformance.core.options import RunOptions
from conformance.core.records.base import StoredModel
from conformance.core.records.results import Target
from conformance.core.records.terms import Mode
from conformance.engine.access import Access
from conformance.engine.dialects import dialect_of
from conformance.engine.handshake import probe_endpoint
from conformance.engine.launching import launch_of, upstream_of
from conformance.engine.selection import cases_named
from conformance.engine.snapshots import REFERENCE_SNAPSHOTS, apis_without_snapshots
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import Handshake
from conformance.scripted.scripts import has_script, scripts_digest
from conformance.scripted.served_format import ServedFormat
from conformance.servers import Launch
from conformance.servers.script import flags_of
from conformance.servers.state import Server
from conformance.servers.supervisor import Supervisor
from conformance.servers.upstream.control import control


class RunContext(StoredModel):
    """What was learnt at the start of a run. It is all that another process needs to play cases too."""

    target: Target
    apis: list[str]
    dialect: Dialect | None
    """None on any model but the scripted one."""
    handshake: Handshake | None
    left_out: dict[str, str]
    """By name, the cases that the handshake rules out, and why."""
    handshake_tokens: dict[str, int]
    """By API, the output tokens that the server counted for it."""
    limit_fields: dict[str, str]
    apis_without_snapshots: list[str]
    is_reference: bool
    generation: int
    """Of the first server that a runner started."""
    folder: Path
    """Shared by the run's processes, and removed after it."""
    upstream: str | None = None
    """The origin of ours, behind a gateway."""
    runner_key: str = Field(default="", repr=False)

    def why_left_out(self, case: Case) -> str | None:
        if case.name in self.left_out:
            return self.left_out[case.name]
        return (
            left_out(case, self.dialect, self.handshake.reasoning)
            if self.dialect and self.handshake
            else None
        )

    def snapshots(self, options: RunOptions) -> Path | None:
        has_ours = self.is_reference and self.target.mode is Mode.SCRIPTED and not options.cases
        # A derived format has white space of its own.
        return options.snapshots or (
            REFERENCE_SNAPSHOTS if has_ours and self.target.dialect_origin == "built-in" else None
        )

    def playable(self, cases: Sequence[Case], options: RunOptions) -> list[Case]:
        if self.dialect:
            return [case for case in cases if not self.why_left_out(case)]
        return [case for case in cases if options.costly or "costly" not in case.spec.tags]


@contextlib.contextmanager
def open_target(
    options: RunOptions, catalog: Sequence[Case], progress: Progress, as_any_model: bool = False
) -> Iterator[RunContext]:
    """A runner's server lives until the block is left. `as_any_model` is for an endpoint with other scripts."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="conformance-")))
        upstream = stack.enter_context(upstream_of(options, catalog, folder, progress))
        launch, server = None, None
        if options.runner:
            launch = replace(launch_of(options, catalog), upstream=f"{upstream}/v1")
            server = stack.enter_context(Supervisor(launch, folder, progress)).start()
        yield _describe(options, catalog, folder, progress, launch, server, upstream, as_any_model)


def _describe(
    options: RunOptions,
    catalog: Sequence[Case],
    folder: Path,
    progress: Progress,
    launch: Launch | None,
    server: Server | None,
    upstream: str | None,
    as_any_model: bool,
) -> RunContext:
    runner, key = (launch.runner, launch.key) if launch else (None, "")
    probe = probe_endpoint(
        Access(options, server.url if server else "", key), server.model if server else options.model
    )
    if probe.notice:
        progress(probe.notice)
    handshake = None if as_any_model else probe.scripted
    if upstream and not (handshake and control(upstream, "GET").visits):
        raise EndpointError(
            f"the gateway's answer did not come from our upstream; point the gateway at {upstream}/v1"
        )
    if handshake is None and server and not options.gguf:
        raise EndpointError("the server loaded the scripted model, but did not give its handshake")
    if options.client and not handshake:
        raise InputError("--client needs the scripted model: any other could choose its own shell commands")
    mode = Mode.SCRIPTED if handshake else Mode.ANY_MODEL
    if options.mode not in (None, mode):
        raise EndpointError(
            f"--mode is {options.mode}, but the server {'serves' if handshake else 'does not serve'} the scripted model"
        )
    if (options.dialect or options.template) and not (handshake or server):
        flag, value = (
            ("--dialect", options.dialect[0]) if options.dialect else ("--template", options.template[0])
        )
        raise EndpointError(
            f"{flag} needs the scripted model, and the endpoint serves another; "
            f"write it with `conformance model {flag} {value} -o scripted.gguf`, or leave the option out"
        )
    served = ServedFormat.unpack(handshake.format) if handshake and handshake.format else None
    dialect = _dialect_served(handshake, served, options, catalog) if handshake else None
    target = Target(
        mode=mode,
        name=options.target_name or (runner.name if runner else httpx.URL(probe.url).netloc.decode()),
        version=options.target_version or (server.version if server else None),
        released=options.target_released or (server.released if server else None),
        url=probe.url,
        runner=runner.name if runner else None,
        model=_model_name(options, server, probe.model),
        dialect=dialect.name if dialect else None,
        dialect_origin=dialect.origin if dialect else None,
        template=served.file_name if served else None,
        is_gateway=upstream is not None,
        flags=flags_of(runner, dialect.name if dialect else "", options.server_arg) if runner else None,
        backend=server.backend if server else None,
    )
    return RunContext(
        target=target,
        apis=probe.apis,
        dialect=dialect,
        handshake=handshake,
        left_out=served.left_out if served else {},
        handshake_tokens=probe.output_tokens,
        limit_fields=probe.limit_fields,
        apis_without_snapshots=[] if options.snapshot_update else apis_without_snapshots(options.snapshots),
        is_reference=bool(runner and runner.is_reference),
        generation=server.generation if server else 0,
        folder=folder,
        upstream=upstream,
        runner_key=key,
    )


def _dialect_served(
    handshake: Handshake, served: ServedFormat | None, options: RunOptions, catalog: Sequence[Case]
) -> Dialect:
    dialect = served.dialect if served else load_dialect(handshake.dialect)
    if not _holds_the_scripts(handshake, dialect, catalog, options.case):
        folders = "".join(f" --cases {path}" for path in options.cases)
        named = {"derived": f"--template {dialect.template}", "file": "--dialect FILE.toml"}
        raise OtherScriptsError(
            "the endpoint's scripted model was built from other cases; rebuild it and restart the server: "
            f"conformance model {named.get(dialect.origin, f'--dialect {dialect.name}')}{folders} -o scripted.gguf"
        )
    if options.endpoint and (options.dialect or options.template):
        asked = dialect_of(options)
        is_exact = asked.origin != "built-in"
        if asked.name != dialect.name or (
            is_exact and not _holds_the_scripts(handshake, asked, catalog, options.case)
        ):
            flag = "--dialect" if options.dialect else "--template"
            other = "another" if asked.name == dialect.name else ""
            raise InputError(
                f"{flag} is {asked.name}, but the scripted model speaks {f'{other} {dialect.name}'.strip()}"
            )
    return dialect


def _holds_the_scripts(
    handshake: Handshake, dialect: Dialect, catalog: Sequence[Case], names: Sequence[str]
) -> bool:
    """A model may be made from the whole catalogue, or by `conformance model --case`."""
    if handshake.digest == scripts_digest(catalog, dialect):
        return True
    chosen = cases_named(catalog, names)
    needs_none = not any(has_script(turn) for case in chosen for turn in case.spec.turns)
    return needs_none or handshake.digest == scripts_digest(chosen, dialect)


def _model_name(options: RunOptions, server: Server | None, asked_for: str) -> str:
    """A runner serves every file under one name, which would say nothing in the results."""
    if server is None:
        return asked_for
    return options.gguf.stem if options.gguf else "scripted"
