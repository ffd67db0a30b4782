import contextlib
import json
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace

import httpx
import pytest

from conformance.core.errors import LaunchError
from conformance.servers.state import Watch
from conformance.servers.supervisor import Supervisor


def about(url):
    return httpx.get(url, trust_env=False).json()


def crash(server):
    with contextlib.suppress(httpx.HTTPError):
        httpx.get(server.url.replace("/v1", "/crash"), trust_env=False)


def all_end(pids):
    def runs(pid):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
        return state.strip()[:1] not in ("", "Z")

    for _ in range(300):
        if not any(map(runs, pids)):
            return True
        time.sleep(0.1)
    return False


def refusal(launch, folder):
    with Supervisor(launch, folder, print) as supervisor, pytest.raises(LaunchError) as error:
        supervisor.start()
    return str(error.value)


def test_a_server_gets_its_arguments_and_ends_with_its_children(toy, gguf, tmp_path):
    launch = toy('args = ["{gguf}", "{threads}", "{context}", "${HOME}"]', extra_args=("{port}",))
    with Supervisor(launch, tmp_path, print) as supervisor:
        server = supervisor.start()
        seen = about(server.url)
        assert Watch(tmp_path).current() == server
    assert seen["arguments"] == [str(gguf), "1", "32768", "${HOME}", "{port}"]
    assert all_end(seen["pids"])
    assert Watch(tmp_path).crash(1) is None
    with pytest.raises(LaunchError, match="stopped"):
        Watch(tmp_path).current()


def test_a_death_is_recorded_and_a_new_server_takes_over(toy, tmp_path):
    watch = Watch(tmp_path)
    with Supervisor(toy(), tmp_path, print) as supervisor:
        first = supervisor.start()
        pids = about(first.url)["pids"]
        crash(first)
        death = watch.crash(1, grace=30)
        second = watch.current()
        assert "exited with status 7" in death
        assert death.endswith("last words")
        assert "\x1b" not in death
        assert second.generation == 2
        assert about(second.url)["pids"] != pids
        assert all_end(pids)
        assert watch.crash(2) is None


def test_a_server_that_cannot_come_back_is_an_error_for_watchers(toy, tmp_path):
    with Supervisor(toy(f"env.TOY_REFUSES_IF = '{tmp_path}/broken'"), tmp_path, print) as supervisor:
        server = supervisor.start()
        (tmp_path / "broken").touch()
        crash(server)
        assert Watch(tmp_path).crash(1, grace=30)
        with pytest.raises(LaunchError, match=r"(?s)did not come back.*cannot load the model"):
            Watch(tmp_path).current()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_conformance_serve(toy, gguf, tmp_path, monkeypatch, number):
    toy()
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    # A shell starts background jobs with SIGINT ignored.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from conformance.cli.commands.serve import command; command()"
    )
    options = ["--runner", tmp_path / "toy.toml", "--gguf", gguf, "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-c", program, *options], stdout=subprocess.PIPE, text=True
    ) as serve:
        try:
            pids = about(serve.stdout.readline().strip())["pids"]
        finally:
            serve.send_signal(number)
    assert all_end(pids)
    assert serve.returncode == (-number if number == signal.SIGKILL else 0)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("env.TOY_REFUSES_IF = '/'", "status 1 before it was ready; its log ends:\ncannot load the model"),
        ("env.TOY_STATUS = '503'\nstart_timeout = 1", "was not ready within 1 s"),
        ("setup = [['sh', '-c', 'echo no room; exit 3']]", "status 3; its log ends:\nno room"),
        ("setup = [['no-such-program']]", "cannot run no-such-program"),
        ("dialects.glm.Modelfile = ''", "cannot serve the dialect hermes; it has glm"),
        ("device.backend = 'cuda'", "does not say at /backend"),
    ],
)
def test_a_failed_start_names_its_cause(toy, tmp_path, more, message):
    assert message in refusal(toy(more), tmp_path)


def test_a_taken_port_is_refused(toy, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        assert "already in use" in refusal(toy(port=stranger.getsockname()[1]), tmp_path)


def test_bad_options_are_refused(toy, tmp_path):
    assert "No such file" in refusal(replace(toy(), gguf=tmp_path / "absent.gguf"), tmp_path)
    assert "not a GGUF" in refusal(replace(toy(), gguf=tmp_path / "toy.toml"), tmp_path)
    assert "takes no --server-binary" in refusal(toy(server_binary=tmp_path), tmp_path)


def on_device(toy, **backend):
    answer = json.dumps({"backend": "vulkan", "device": "llvmpipe", "layers": 2} | backend)
    return toy(f"device.backend = 'vulkan'\nenv.TOY_BACKEND = '{answer}'")


@pytest.mark.parametrize(
    ("backend", "message"),
    [
        ({"backend": "cpu", "layers_offloaded": 0}, "fell back to the CPU"),
        ({"layers_offloaded": 1}, "1 of 2 layers"),
        ({"layers_offloaded": 0, "layers": 0}, "0 of 0 layers"),
        ({"layers_offloaded": 2, "graph_splits": 9}, "into 9 parts"),
        ({"layers_offloaded": 2, "graph_splits": None}, "does not say how much"),
        ({"backend": "cuda", "layers_offloaded": 2}, "not on vulkan"),
    ],
)
def test_a_gpu_run_must_prove_that_it_is_one(toy, tmp_path, backend, message):
    assert message in refusal(on_device(toy, **backend), tmp_path)


def test_a_software_device_is_labelled(toy, tmp_path):
    said = []
    with Supervisor(on_device(toy, layers_offloaded=2, software=True), tmp_path, said.append) as supervisor:
        assert supervisor.start().backend["software"] is True
    assert said[-1] == "toy runs on vulkan: llvmpipe, a software device"
