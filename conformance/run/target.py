"""Finds or starts the server of a run, and settles what it can be asked."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

import httpx

from conformance.catalog import Case
from conformance.errors import EndpointError, InputError
from conformance.launch import Launch, Server, Supervisor, load_runner
from conformance.results.model import Target
from conformance.run.config import RunConfig, names_driver
from conformance.run.handshake import greet
from conformance.scripted import DEFAULT_DIALECT, cached_model, left_out, load_dialect, scripts_digest
from conformance.terms import Api, Mode
from conformance.wire.address import parse_address
from conformance.wire.exchange import Record


class Plan(Record):
    """What the controller learnt at the start, and hands to each worker."""

    target: Target
    apis: list[Api]
    reasoning: bool
    is_reference: bool
    generation: int
    """Of the first server that a runner started."""
    folder: Path
    """Shared by the run's processes, and removed after it."""

    def why_left_out(self, case: Case) -> str | None:
        dialect = self.target.dialect
        return left_out(case, dialect, self.reasoning) if dialect else None


def open_target(
    config: RunConfig,
    cases: Sequence[Case],
    folder: Path,
    stack: contextlib.ExitStack,
    say: Callable[[str], None],
) -> Plan:
    """A runner's server lives until `stack` is closed."""
    drivers = sorted({case.spec.driver for case in cases if case.spec.driver})
    for name in config.client:
        if not any(names_driver(name, driver) for driver in drivers):
            raise InputError(f"no task is written for the client {name}; there are: {', '.join(drivers)}")
    runner, server = None, None
    if config.runner is not None:
        runner = load_runner(config.runner)
        dialect = load_dialect(config.dialect or DEFAULT_DIALECT).name
        if config.gguf and not config.gguf.is_file():
            raise InputError(f"{config.gguf}: no such file")
        gguf = config.gguf or cached_model(cases, dialect, config.template)
        launch = Launch(runner, gguf, dialect, config.server_binary, extra_args=tuple(config.server_arg))
        server = stack.enter_context(Supervisor(launch, folder, say)).start()
    bases = (server.url,) if server else parse_address(config.endpoint or "").bases
    greeting = greet(config.reach(bases[0]), bases, server.model if server else config.model)
    if greeting.notice:
        say(greeting.notice)
    scripted = greeting.scripted
    if scripted is None and server and not config.gguf:
        raise EndpointError("the server loaded the scripted model, but did not give its handshake")
    if scripted and scripted.digest != scripts_digest(cases, scripted.dialect):
        folders = "".join(f" --cases {path}" for path in config.cases)
        raise EndpointError(
            "the endpoint's scripted model was built from other cases; rebuild it and restart the server: "
            f"conformance model --dialect {scripted.dialect}{folders} -o scripted.gguf"
        )
    if scripted and config.dialect and load_dialect(config.dialect).name != scripted.dialect:
        raise InputError(f"--dialect is {config.dialect}, but the scripted model speaks {scripted.dialect}")
    if config.client and not scripted:
        raise InputError("--client needs the scripted model: any other could choose its own shell commands")
    target = Target(
        mode=Mode.SCRIPTED if scripted else Mode.ANY_MODEL,
        name=config.target_name or (runner.name if runner else httpx.URL(greeting.url).netloc.decode()),
        version=config.target_version or (server.version if server else None),
        url=greeting.url,
        runner=runner.name if runner else None,
        model=_model_name(config, server, greeting.model),
        dialect=scripted.dialect if scripted else None,
        backend=server.backend if server else None,
    )
    return Plan(
        target=target,
        apis=greeting.apis,
        reasoning=bool(scripted and scripted.reasoning),
        is_reference=bool(runner and runner.is_reference),
        generation=server.generation if server else 0,
        folder=folder,
    )


def _model_name(config: RunConfig, server: Server | None, asked_for: str) -> str:
    """A runner serves every file under one name, which would say nothing in the results."""
    if server is None:
        return asked_for
    return config.gguf.stem if config.gguf else "scripted"
