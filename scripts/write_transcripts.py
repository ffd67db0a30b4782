"""Runs the commands that the README and the tutorial show, and writes their real output into those pages.

The opening line of a fenced block says what to do with it. Other blocks are left alone.

    ```sh run            Run the commands.
    ```sh start NAME     Start a server in the terminal NAME, in place of the one that runs there.
    ```text output       Show what the last commands printed.
    ```text output RE    Show only the lines of it that start with the regular expression RE.
    ```text stop NAME    Press Ctrl-C in the terminal NAME, and show all that it printed.

The commands run in a network namespace, so the pages' ports are always free and Codex can reach nothing else.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import ConformanceError, LaunchError
from conformance.core.files import write_atomically
from conformance.core.paths import cache_dir
from conformance.engine.real_clients.install import Release, install
from conformance.servers.confinement import obstacle
from scripts.install_servers import install_llama_cpp

ROOT = Path(__file__).parents[1]
PAGES = (ROOT / "README.md", ROOT / "docs" / "tutorial.md")
WIDTH = 160
# The PID namespace ends every server when the page is done.
_SANDBOX = ("--unshare-net", "--unshare-pid", "--die-with-parent", "--dev-bind", "/", "/", "--proc", "/proc")
_BLOCK = re.compile(r"^(```(?:sh|text) (run|start|output|stop) ?([^\n]*)\n)(.*?)^```$", re.M | re.S)
# Codex puts the date and its folder in the prompt, so these counts vary.
_COSTS = re.compile(r"^\d+ requests?, [\d,]+ tokens$")
# The doctor prints these by the clock.
_STILL_WORKING = re.compile(r".* \([\d,]+ requests? so far\)")


def with_real_output(page: Path) -> str:
    """Gives the page's text, with the output that its commands have today."""
    if problem := obstacle(_SANDBOX):
        raise LaunchError(problem)
    install_llama_cpp(9222)
    codex = install(Release.of(PROFILES["codex"], "0.144.1")).program
    assert codex
    programs = [Path(sys.executable).parent, codex.parent, os.defpath]
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            "PATH": os.pathsep.join(map(str, programs)),
            "HOME": folder,
            "TMPDIR": folder,
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(ROOT),
            "CONFORMANCE_CACHE": str(cache_dir()),
        }
        (workspace := Path(folder, "tutorial")).mkdir()
        program = "from scripts.write_transcripts import filter_page; filter_page()"
        return subprocess.check_output(
            ["bwrap", *_SANDBOX, sys.executable, "-c", program],
            input=page.read_text(encoding="utf-8"),
            encoding="utf-8",
            cwd=workspace,
            env=environment,
            timeout=600,
        )


def filter_page() -> None:
    """Copies a page from stdin to stdout, and runs its blocks on the way."""
    # A shell's background jobs inherit an ignored SIGINT, and would pass that on to the servers.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    terminals: dict[str, _Terminal] = {}
    printed = ""

    def follow(block: re.Match[str]) -> str:
        nonlocal printed
        opening, action, argument, body = block.groups()
        match action:
            case "run":
                printed, _ = _shell(body).communicate()
            case "start":
                if argument in terminals:
                    terminals[argument].stop()
                terminals[argument] = _Terminal(body)
            case "output":
                body = _shown(printed, argument)
            case "stop":
                body = _shown(terminals.pop(argument).stop())
        return f"{opening}{body}```"

    sys.stdout.write(_BLOCK.sub(follow, sys.stdin.read()))


class _Terminal:
    """Runs a server's command. The server is ready once it has printed its URL."""

    def __init__(self, command: str) -> None:
        self._process = _shell(f"exec {command}")
        assert self._process.stdout
        self._output = self._process.stdout
        self._printed = ""
        for line in self._output:
            self._printed += line
            if "http://127.0.0.1:" in line:
                return
        sys.exit(f"{command}{self._printed}")

    def stop(self) -> str:
        self._process.send_signal(signal.SIGINT)
        return self._printed + self._output.read()


def _shell(commands: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        ["bash", "-c", commands],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def _shown(printed: str, start: str = "") -> str:
    lines = [
        _COSTS.sub("… requests, … tokens", line).replace(str(Path.home()), "~")
        for line in printed.splitlines()
        if re.match(start, line) and not _STILL_WORKING.fullmatch(line)
    ]
    half = WIDTH // 2
    return "".join(f"{line if len(line) <= WIDTH else f'{line[:half]} … {line[-half:]}'}\n" for line in lines)


if __name__ == "__main__":
    try:
        for path in PAGES:
            write_atomically(path, with_real_output(path))
    except ConformanceError as error:
        sys.exit(str(error))
