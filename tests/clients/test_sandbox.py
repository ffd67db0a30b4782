import json
import socket
import sys

import filelock
import pytest

from conformance.core.errors import LaunchError
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.netns_entry import OUTPUT

LOOK_AROUND = """
import json, os, socket, sys
reached = socket.socket().connect_ex(("127.0.0.1", int(sys.argv[1]))) == 0
print(json.dumps([[name for _, name in socket.if_nameindex()], reached, dict(os.environ)]))
"""
DETACH = """
import fcntl, os, sys, time
lock = open(sys.argv[1], "w")
fcntl.flock(lock, fcntl.LOCK_EX)
if os.fork() == 0:
    os.setsid()
    time.sleep(60)
"""


def run(folder, code, *arguments):
    with sandbox.start(
        [sys.executable, "-I", "-c", code, *map(str, arguments)], {}, folder, folder
    ) as process:
        assert process.wait() == 0, process.tail()
    return (folder / OUTPUT).read_text()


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
    assert environment.keys() == {"HOME", "TMPDIR", "PATH", "SHELL", "LANG"}
    assert environment["HOME"] == str(tmp_path / "home")


def test_what_a_client_detaches_ends_with_it(namespaces, tmp_path):
    if "--pid" not in namespaces:
        pytest.skip("no PID namespace can be made here")
    run(tmp_path, DETACH, tmp_path / "lock")
    with filelock.FileLock(tmp_path / "lock", blocking=False) as lock:
        assert lock.is_locked


@pytest.mark.parametrize("unshare", [None, "#!/bin/sh\necho 'Operation not permitted'; exit 1\n"])
def test_without_a_namespace_nothing_runs(unshare, tmp_path, monkeypatch):
    if unshare:
        (tmp_path / "unshare").write_text(unshare)
        (tmp_path / "unshare").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LaunchError, match="only in a network namespace"):
        sandbox.isolation.__wrapped__()
