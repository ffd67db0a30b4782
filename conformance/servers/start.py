"""Turns a runner and the user's options into the commands, environment and files that start a server."""

import itertools
import os
import shutil
import socket
from dataclasses import dataclass, field
from pathlib import Path

import conformance
from conformance.core.errors import LaunchError
from conformance.core.files import MIB, write_atomically
from conformance.core.records.runner import Runner
from conformance.servers.machine import cores
from conformance.servers.runner import fill
from conformance.wire.credentials import secrets_in_command
from conformance.wire.secrets import Secrets

CONTEXT = 32768
# On a smaller model, threads spend longer waiting for each other than computing.
_TINY_MODEL = 64 * MIB


@dataclass(frozen=True)
class Launch:
    runner: Runner
    gguf: Path
    dialect: str
    server_binary: Path | None = None
    port: int | None = None
    extra_args: tuple[str, ...] = ()
    hf_folder: Path | None = None
    mmproj: Path | None = None
    upstream: str = ""
    """A gateway sends its requests to this base URL."""
    key: str = field(default="", repr=False)
    """The server gets this as `{key}`, and it is blanked in the server's log."""
    unconfined: bool = False
    """The user has agreed that the server may listen beyond loopback."""


@dataclass(frozen=True)
class StartCommands:
    port: int
    command: list[str]
    setup: list[list[str]]
    version: list[str] | None
    env: dict[str, str]
    secrets: Secrets

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def check(launch: Launch) -> None:
    """Refuses what cannot work, before minutes go into a build."""
    runner = launch.runner
    try:
        with launch.gguf.open("rb") as model:
            if model.read(4) != b"GGUF":
                raise LaunchError(f"{launch.gguf}: not a GGUF file")
    except OSError as error:
        raise LaunchError(f"{launch.gguf}: {error.strerror}") from None
    if launch.server_binary and not runner.binary:
        raise LaunchError(f"the runner {runner.name} takes no --server-binary")
    if runner.served_dialects and launch.dialect not in runner.served_dialects:
        known = ", ".join(runner.served_dialects)
        raise LaunchError(
            f"the runner {runner.name} cannot serve the dialect {launch.dialect}; it has {known}"
        )
    _free_port(launch.port)


def prepare_start(
    launch: Launch, python: Path, binary: Path | None, engine: Path | None, scratch: Path
) -> StartCommands:
    """Chooses a port, and writes the runner's files into `scratch`."""
    runner = launch.runner if launch.mmproj else launch.runner.without_projector()
    port = _free_port(launch.port)
    values = {
        "binary": str(binary),
        "context": str(CONTEXT),
        "dialect": launch.dialect,
        "folder": str(scratch),
        "gguf": str(launch.gguf.absolute()),
        "here": str(runner.here),
        "hf": str(launch.hf_folder),
        "key": launch.key,
        "upstream": launch.upstream,
        "mmproj": str(launch.mmproj),
        "model": runner.model,
        "port": str(port),
        "python": str(python),
        "threads": str(1 if launch.gguf.stat().st_size < _TINY_MODEL else cores()),
    }
    files = runner.files | runner.dialects.get(launch.dialect, {})
    for name, text in files.items():
        write_atomically(scratch / name, fill(text, values))

    env = dict(os.environ)
    if runner.requirements or runner.build:
        env.pop("PYTHONPATH", None)
        env |= {"PYTHONSAFEPATH": "1", "PYTHONUNBUFFERED": "1"}
    if runner.is_reference:
        env["PYTHONPATH"] = str(_only_this_package(scratch / "source"))
    env |= {name: fill(text, values) for name, text in runner.env.items()}
    if engine and shutil.which(engine.name, path=env.get("PATH")) != str(engine):
        # The server has to find the very engine that the results name.
        env["PATH"] = os.pathsep.join([str(engine.parent), env.get("PATH", os.defpath)])

    def filled(command: list[str]) -> list[str]:
        return [fill(word, values) for word in command]

    command = [*filled(runner.words_for(launch.dialect)), *launch.extra_args]
    setup = [filled(step) for step in runner.setup]
    given = [
        *(f"--api-key={launch.key}", *command, *itertools.chain(*setup), *filled([*files.values()])),
        *(f"{name}={env[name]}" for name in runner.env),
        runner.ready,
    ]
    return StartCommands(
        port=port,
        command=command,
        setup=setup,
        version=filled(runner.version) if runner.version else None,
        env=env,
        secrets=secrets_in_command(given),
    )


def _only_this_package(folder: Path) -> Path:
    """Makes an import path that shows `conformance` and none of its neighbours in site-packages."""
    if not folder.exists():
        folder.mkdir()
        (folder / "conformance").symlink_to(Path(conformance.__file__).absolute().parent)
    return folder


def _free_port(wanted: int | None) -> int:
    """A taken port is refused here, or whatever holds it would be judged in the server's place."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", wanted or 0))
        except OverflowError:
            raise LaunchError(f"port {wanted} is not between 1 and 65535") from None
        except OSError as error:
            raise LaunchError(f"cannot listen on port {wanted}: {error.strerror}") from None
        return int(probe.getsockname()[1])
