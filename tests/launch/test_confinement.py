import subprocess
import sys
from pathlib import Path

import pytest

from conformance.servers.confinement import obstacle


def test_servers_that_listen_widely(tmp_path):
    """The tests of wide_servers.py open every interface, so they run where loopback is the only one."""
    if problem := obstacle():
        pytest.skip(problem)
    namespace = ["bwrap", "--unshare-net", "--dev-bind", "/", "/"]
    tests = [
        sys.executable,
        "-m",
        "pytest",
        f"--basetemp={tmp_path}",
        Path(__file__).with_name("wide_servers.py"),
    ]
    done = subprocess.run([*namespace, *tests], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
