"""Runs a client so that it writes only to its task's folder, sees no home folder, and reaches only the relay."""

import os
import platform
import socket
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.core.errors import LaunchError
from conformance.engine.real_clients.install import clients_folder
from conformance.servers import bridge
from conformance.servers.confinement import PYTHON, confined, obstacle
from conformance.servers.process import Process
from conformance.wire.relay.server import listen_on_loopback

_PORT = 8099
BASE_URL = f"http://127.0.0.1:{_PORT}/v1"
INPUT, OUTPUT = "input.jsonl", "output.jsonl"

# The sandbox starts empty, so a home folder stays hidden wherever it lies.
_SYSTEM = (
    *(f"{root}/{name}" for root in ("", "/usr") for name in ("bin", "lib", "lib64")),
    *("/usr/libexec", "/usr/share", "/nix/store"),
    *(
        f"/etc/{name}"
        for name in ("alternatives", "group", "hosts", "ld.so.cache", "nsswitch.conf", "passwd")
    ),
)


def will_confine(unconfined: bool = False) -> bool:
    """Says whether clients get the sandbox. If they cannot, and the user has not agreed to that, it raises."""
    if platform.system() != "Linux":
        raise LaunchError("the suite runs real clients only on Linux")
    problem = obstacle(_options())
    if problem and not unconfined:
        raise LaunchError(
            f"a real client runs only in a sandbox, and none can be made here: {problem}. "
            "Give --unconfined to run it with access to your files and the network"
        )
    return problem is None


def relay_listener(folder: Path, confine: bool = True) -> tuple[socket.socket, str]:
    """Gives the socket for the relay to serve, and the base URL under which the client finds it."""
    if confine:
        return bridge.listen_at(folder / bridge.OUTBOUND), BASE_URL
    listener = listen_on_loopback(0)
    return listener, f"http://127.0.0.1:{listener.getsockname()[1]}/v1"


def start(
    command: Sequence[str],
    variables: Mapping[str, str],
    folder: Path,
    workspace: Path,
    readable: Sequence[str | Path] = (),
    confine: bool = True,
) -> Process:
    """`folder` holds the relay's socket and `home`, and the program's standard streams as INPUT and OUTPUT."""
    (temporary := folder / "tmp").mkdir(exist_ok=True)
    given = folder / INPUT if (folder / INPUT).exists() else os.devnull
    environment = {
        "HOME": str(folder / "home"),
        "TMPDIR": str(temporary),
        "PATH": os.defpath,
        "SHELL": "/bin/sh",
        "LANG": "C.UTF-8",
        **variables,
    }
    redirect = 'exec <"$0" >"$1"; shift; exec "$@"'
    command = ["/bin/sh", "-c", redirect, str(given), str(folder / OUTPUT), *command]
    if confine:
        options = _options(readable, "--bind", str(folder), str(folder), "--chdir", str(workspace))
        command = confined(command, options, folder, reaches=_PORT)
    return Process(command, folder / "stderr.log", environment, workspace)


def _options(readable: Sequence[str | Path] = (), *more: str) -> list[str]:
    # Python, the clients and our scripts may lie in the home folder, so only their own paths are shown.
    prefixes = {Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    python = [PYTHON[0], *(prefix / name for prefix in prefixes for name in ("lib", "lib64"))]
    scripts = [bridge.__file__, Path(__file__).with_name("mcp_server.py")]
    shown = [*_SYSTEM, *python, *scripts, clients_folder(), *readable]
    return [
        # The PID namespace ends whatever the client detached. Without its capabilities, root cannot undo the mounts.
        *("--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"),
        *(word for path in shown for word in ("--ro-bind-try", str(path), str(path))),
        *("--proc", "/proc", "--dev", "/dev", *more),
        *("--remount-ro", "/dev", "--remount-ro", "/"),
    ]
