"""Runs a bug report's `sh` block as its reader would."""

import contextlib
import os
import re
import signal
import subprocess


def shell_of(text):
    (found,) = re.findall(r"^(`{3,})sh\n(.*?)\n\1$", text, re.S | re.M)
    return found[1]


def run_report(folder, programs, timeout=60, **env):
    """Gives what it printed. It has only the server and the system's tools, and has to leave no process."""
    script = shell_of((folder / "report.md").read_text())
    with (folder / "printed").open("w+b") as printed:
        shell = subprocess.Popen(
            ["sh", "-c", script],
            cwd=folder,
            env={"PATH": f"{programs}:{os.defpath}", **env},
            stdout=printed,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        is_left = False
        try:
            shell.wait(timeout)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
                is_left = True
        assert not is_left, f"{folder} left a process"
        printed.seek(0)
        return printed.read().decode(errors="backslashreplace")
