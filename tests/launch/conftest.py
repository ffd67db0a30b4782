import json
from pathlib import Path

import pytest

from conformance.servers.runner import load_runner
from conformance.servers.start import Launch


@pytest.fixture
def gguf(tmp_path):
    path = tmp_path / "a model.gguf"
    path.write_bytes(b"GGUF")
    return path


@pytest.fixture
def toy(tmp_path, gguf):
    """Makes the launch of a user's runner for the toy server, with more TOML and more options."""

    def make(more="", **options):
        command = ["{python}", "-S", str(Path(__file__).with_name("toy_server.py")), "{port}"]
        path = tmp_path / "toy.toml"
        path.write_text(f"command = {json.dumps(command)}\n{more}")
        return Launch(load_runner(str(path)), gguf, "hermes", **options)

    return make
