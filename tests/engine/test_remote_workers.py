"""xdist's workers on other machines, here behind loopback socket gateways."""

import contextlib
import socket
import subprocess
import sys
import threading
import time

import pytest

from tests.support import mock
from tests.support.command import CONFORMANCE, clean_environment, read_report, run, verdicts, write_case


@contextlib.contextmanager
def gateway(folder):
    """With a folder, a cache and a temporary folder of its own."""
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    env = clean_environment(CONFORMANCE_CACHE=str(folder / "cache"), TMPDIR=str(folder))
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            while "Accept" not in (folder / "log").read_text() and process.poll() is None:
                time.sleep(0.05)
            yield f"--tx=socket={address}"
        finally:
            process.kill()


@pytest.mark.parametrize("program", [(*CONFORMANCE, "run"), (sys.executable, "-m", "pytest")])
@pytest.mark.slow
def test_remote_workers_give_the_same_report_without_the_controllers_files(tmp_path, program):
    here = tmp_path / "controller"
    write_case(here, "lonely", more="alone: true\n")
    write_case(here, "broken", more=f"system: {'long ' * 300}\n")
    for name in "abcd":
        write_case(here, name)
    busy, crowded, hide = threading.Semaphore(9), [], threading.Event()

    def answer(seen):
        with busy:
            time.sleep(0.1)
            crowded.append("lonely" in str(seen.body) and busy._value < 8)
        return mock.says(seen, finish=None if "broken" in str(seen.body) else "stop")

    server = mock.chat_server(answer)

    def handle(seen):
        # The handshake comes after the controller has read its cases, and before any worker starts.
        if hide.is_set() and seen.path.endswith("/models"):
            (here / "cases").rename(here / "hidden")
        return server(seen)

    with mock.serve(handle) as origin, gateway(tmp_path / "one") as one, gateway(tmp_path / "two") as two:
        words = (f"--endpoint={origin}", "--cases", "cases", "-k", "not mine/d", "--snapshots", "snapshots")
        local = run(*words, "--snapshot-update", "--report=local", program=program, cwd=here)
        hide.set()
        remote = run(*words, "--report=remote", "--dist=load", one, two, program=program, cwd=here)
    assert (local.returncode, remote.returncode) == (1, 1), remote.stdout
    assert verdicts(read_report(here / "remote")["results"]) == verdicts(
        read_report(here / "local")["results"]
    )
    assert (len(list((here / "remote" / "requests").iterdir())), any(crowded)) == (1, False)
