import json
import socket
import sys

import filelock
import pytest

from conformance.core.errors import LaunchError
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.install import clients_folder
from conformance.servers.confinement import PYTHON

LOOK_AROUND = """
import json, os, socket, sys
reached = socket.socket().connect_ex(("127.0.0.1", int(sys.argv[1]))) == 0
print(json.dumps([[name for _, name in socket.if_nameindex()], reached, dict(os.environ)]))
"""
OPEN_EACH = """
import contextlib, json, sys
opened = []
for mode, path in json.loads(sys.argv[1]):
    with contextlib.suppress(OSError), open(path, mode):
        opened.append([mode, path])
print(json.dumps(opened))
"""
DETACH = """
import fcntl, os, sys, time
lock = open(sys.argv[1], "w")
fcntl.flock(lock, fcntl.LOCK_EX)
if os.fork() == 0:
    os.setsid()
    time.sleep(120)
"""


def run(folder, code, *arguments):
    with sandbox.start([*PYTHON, "-c", code, *map(str, arguments)], {}, folder, folder) as process:
        assert process.wait() == 0, process.tail()
    return (folder / sandbox.OUTPUT).read_text()


def test_a_client_sees_neither_our_network_nor_our_environment(namespaces, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        interfaces, reached, environment = json.loads(run(tmp_path, LOOK_AROUND, ours.getsockname()[1]))
    # Some kernels give every namespace these tunnels, which are down and lead nowhere.
    assert [
        name
        for name in interfaces
        if not any(part in name for part in ("tun", "tnl", "sit", "gre", "vti", "erspan"))
    ] == ["lo"]
    assert not reached
    assert environment.keys() == {"HOME", "TMPDIR", "PATH", "SHELL", "LANG", "PWD"}
    assert environment["HOME"] == str(tmp_path / "home")


def test_a_client_writes_only_to_its_folder_and_cannot_read_the_home(namespaces, tmp_path, monkeypatch):
    home = tmp_path / "user"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("CONFORMANCE_CACHE", str(home / "cache"))
    # Both the task's folder and the installed clients lie in the home folder here.
    task, program = home / "tmp" / "task", clients_folder() / "program"
    for folder in task, program.parent:
        folder.mkdir(parents=True)
    for file in program, home / "marker", home / "cache" / "marker":
        file.touch()
    allowed = [["r", str(program)], ["w", str(task / "mine")]]
    outside = [home / "new", home / "marker", task / ".." / "new", tmp_path / "new", program]
    refused = [["r", str(home / "marker")], ["r", str(home / "cache" / "marker")]]
    refused += [["w", str(path)] for path in outside]
    assert json.loads(run(task, OPEN_EACH, json.dumps(allowed + refused))) == allowed
    assert (task / "mine").exists()


def test_a_client_has_no_capabilities_even_under_root(namespaces, tmp_path):
    assert "CapEff:\t0000000000000000" in run(tmp_path, "print(open('/proc/self/status').read())")


def test_what_a_client_detaches_ends_with_it(namespaces, tmp_path):
    run(tmp_path, DETACH, tmp_path / "lock")
    with filelock.FileLock(tmp_path / "lock", timeout=30) as lock:
        assert lock.is_locked


def test_consent_does_not_turn_off_a_sandbox_that_works(namespaces):
    assert sandbox.will_confine(unconfined=True)


def test_consent_is_not_offered_where_no_client_can_be_installed(monkeypatch):
    monkeypatch.setattr(sandbox.platform, "system", lambda: "Darwin")
    with pytest.raises(LaunchError, match=r"only on Linux$"):
        sandbox.will_confine(unconfined=True)


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_a_refusal_quotes_bubblewrap(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: Operation not permitted' >&2; exit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LaunchError, match=r"bwrap: Operation not permitted.*user namespaces"):
        sandbox.will_confine()
