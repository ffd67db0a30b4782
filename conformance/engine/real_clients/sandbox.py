"""Runs a program with a clean environment, in a network namespace whose only way out is the relay."""

import functools
import os
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.core.errors import LaunchError
from conformance.engine.real_clients import netns_entry
from conformance.servers.process import Process, output_of

BASE_URL = f"http://127.0.0.1:{netns_entry.PORT}/v1"

_USER = ("--user", "--map-root-user")
# Ends whatever the client detached. Containers often forbid mounting the /proc that it needs.
_PROCESSES = ("--pid", "--fork", "--kill-child", "--mount-proc")
_BEST_FIRST = ((*_USER, *_PROCESSES), _PROCESSES, _USER, ())


@functools.cache
def isolation() -> tuple[str, ...]:
    """The start of a command line that was seen to work on this machine."""
    if sys.platform == "linux" and (unshare := shutil.which("unshare")):
        for flags in _BEST_FIRST:
            prefix = (unshare, "--net", *flags, sys.executable, "-I", netns_entry.__file__)
            with tempfile.TemporaryDirectory() as folder:
                if output_of([*prefix, folder, sys.executable, "-I", "-c", ""]) is not None:
                    return prefix
    raise LaunchError(
        "a real client runs only in a network namespace, and none can be made here: "
        "it takes Linux, `unshare` from util-linux, and root or unprivileged user namespaces"
    )


def start(command: Sequence[str], variables: Mapping[str, str], folder: Path, workspace: Path) -> Process:
    """`folder` holds the relay's socket and `home`, and receives what the program prints."""
    (temporary := folder / "tmp").mkdir()
    environment = {
        "HOME": str(folder / "home"),
        "TMPDIR": str(temporary),
        "PATH": os.defpath,
        "SHELL": "/bin/sh",
        "LANG": "C.UTF-8",
        **variables,
    }
    return Process([*isolation(), str(folder), *command], folder / "stderr.log", environment, workspace)
