"""test_confinement.py runs these in a network namespace. 127.0.0.2 stands for an address that others can reach."""

import os
import shutil
import socket
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from conformance.core.errors import LaunchError
from conformance.servers import listeners
from conformance.servers.state import Watch
from conformance.servers.supervisor import Supervisor
from tests.launch.test_supervisor import about, all_end, crash, refusal

WIDE = "env.TOY_HOST = '0.0.0.0'\n"
DECLARED = WIDE + "all_interfaces = true\n"


@pytest.fixture(autouse=True)
def _only_in_a_namespace():
    routes = Path("/proc/net/route").read_text().splitlines()
    assert len(routes) <= 1, "run test_confinement.py, which starts these tests"


@pytest.fixture
def no_bubblewrap(tmp_path, monkeypatch):
    (tmp_path / "sleep").symlink_to(shutil.which("sleep"))
    monkeypatch.setenv("PATH", str(tmp_path))


def is_exposed(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.2", httpx.URL(server.url).port)) == 0


@pytest.mark.parametrize(("more", "reason"), [(DECLARED, "every interface"), (WIDE, "listened on 0.0.0.0:")])
def test_a_wide_server_is_confined_and_stays_so_after_a_crash(toy, tmp_path, more, reason):
    said = []
    with Supervisor(toy(more, port=8080), tmp_path, said.append) as supervisor:
        server = supervisor.start()
        assert not is_exposed(server)
        crash(server)
        assert "exited with status 7" in Watch(tmp_path).crash(1, grace=30)
        server = Watch(tmp_path).current()
        pids = about(server.url)["pids"]
        assert not is_exposed(server)
    assert sum(reason in line for line in said) == 1
    assert all_end(pids)
    socket.create_server(("127.0.0.1", 8080)).close()


def test_a_server_on_loopback_is_left_alone_beside_a_wide_stranger(toy, tmp_path):
    said = []
    with socket.create_server(("0.0.0.0", 0)), Supervisor(toy(), tmp_path, said.append) as supervisor:
        supervisor.start()
    assert said == ["starting toy"]


@pytest.mark.parametrize("more", [DECLARED, WIDE])
def test_without_bubblewrap_a_wide_server_needs_consent(toy, tmp_path, no_bubblewrap, more):
    message = refusal(toy(more, port=8080), tmp_path)
    assert "apt install bubblewrap" in message
    assert "--unconfined" in message
    assert (tmp_path / "server.log").exists() == (more == WIDE)
    with Supervisor(toy(more, port=8080, unconfined=True), tmp_path, print) as supervisor:
        assert is_exposed(supervisor.start())


def test_a_confined_gateway_reaches_its_upstream_and_nothing_else(toy, tmp_path):
    with Supervisor(toy(), tmp_path / "upstream", print) as upstream:
        url = upstream.start().url
        with Supervisor(toy(DECLARED + "args = ['{upstream}']", upstream=url), tmp_path, print) as gateway:
            assert about(gateway.start().url.replace("/v1", "/upstream"))["arguments"] == [url]
        stranger = toy(DECLARED + f"args = ['{url}']")
        with Supervisor(stranger, tmp_path, print) as supervisor, pytest.raises(httpx.TransportError):
            about(supervisor.start().url.replace("/v1", "/upstream"))


def test_a_child_that_listens_later_ends_the_run_and_is_no_crash(toy, tmp_path):
    with Supervisor(toy(), tmp_path, print) as supervisor:
        pids = about(supervisor.start().url.replace("/v1", "/listen"))["pids"]
        with pytest.raises(LaunchError, match=r"began to listen on 0\.0\.0\.0:.*all_interfaces = true"):
            Watch(tmp_path).crash(1, grace=30)
        assert all_end(pids)


def test_a_confined_server_has_time_to_stop(toy, tmp_path):
    launch = toy(DECLARED)
    script = f'trap "sleep 0.2; touch {tmp_path}/stopped" TERM; "$@" & wait'
    runner = launch.runner.model_copy(update={"command": ["sh", "-c", script, "sh", *launch.runner.command]})
    with Supervisor(replace(launch, runner=runner), tmp_path, print) as supervisor:
        supervisor.start()
    assert (tmp_path / "stopped").exists()


@pytest.mark.parametrize("platform", ["linux", "darwin"])
@pytest.mark.parametrize(
    ("host", "exposed"),
    [("0.0.0.0", True), ("::", True), ("127.0.0.1", False), ("::1", False), ("::ffff:127.0.0.1", False)],
)
def test_which_addresses_are_exposed(monkeypatch, platform, host, exposed):
    if platform == "darwin" and not shutil.which("lsof"):
        pytest.skip("lsof is not installed")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, 0), family=family, dualstack_ipv6="ffff" in host)
    except (OSError, ValueError):
        pytest.skip("this kernel has no IPv6")
    monkeypatch.setattr(listeners.sys, "platform", platform)
    with listener:
        assert bool(listeners.exposed_address(os.getpgrp(), 1)) == exposed
