"""From what the user asked for to the commands, environment and files of one start."""

import os
import socket
from dataclasses import dataclass, field
from pathlib import Path

import conformance
from conformance.core.errors import LaunchError
from conformance.core.files import MIB, write_atomically
from conformance.core.records.runner import Runner
from conformance.servers.machine import cores
from conformance.servers.runner import fill

CONTEXT = 32768
# Below this, threads spend longer waiting for each other than computing.
_TINY_MODEL = 64 * MIB


@dataclass(frozen=True)
class Launch:
    runner: Runner
    gguf: Path
    dialect: str
    server_binary: Path | None = None
    port: int | None = None
    threads: int | None = None
    extra_args: tuple[str, ...] = ()
    hf_folder: Path | None = None
    upstream: str = ""
    """The base URL, for a gateway."""
    key: str = field(default="", repr=False)
    """For a server that does not start without one."""


@dataclass(frozen=True)
class StartCommands:
    origin: str
    command: list[str]
    setup: list[list[str]]
    version: list[str] | None
    env: dict[str, str]


def check(launch: Launch) -> None:
    """Refuse what cannot work before minutes go into a build."""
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


def prepare_start(launch: Launch, python: Path, binary: Path | None, scratch: Path) -> StartCommands:
    """Choose a port, and write the runner's files into `scratch`."""
    runner = launch.runner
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
        "model": runner.model,
        "port": str(port),
        "python": str(python),
        "threads": str(launch.threads or (1 if launch.gguf.stat().st_size < _TINY_MODEL else cores())),
    }
    for name, text in (runner.files | runner.dialects.get(launch.dialect, {})).items():
        write_atomically(scratch / name, fill(text, values))

    env = dict(os.environ)
    if runner.requirements or runner.build:
        env.pop("PYTHONPATH", None)
        env |= {"PYTHONSAFEPATH": "1", "PYTHONUNBUFFERED": "1"}
    if runner.is_reference:
        env["PYTHONPATH"] = str(_only_this_package(scratch / "source"))
    env |= {name: fill(text, values) for name, text in runner.env.items()}

    def filled(command: list[str]) -> list[str]:
        return [fill(word, values) for word in command]

    return StartCommands(
        origin=f"http://127.0.0.1:{port}",
        command=[
            *filled(runner.command + runner.args + runner.dialect_args.get(launch.dialect, [])),
            *launch.extra_args,
        ],
        setup=[filled(command) for command in runner.setup],
        version=filled(runner.version) if runner.version else None,
        env=env,
    )


def _only_this_package(folder: Path) -> Path:
    """An import path that shows `conformance` and none of its neighbours in site-packages."""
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
