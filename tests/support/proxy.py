"""`conformance proxy`, in a process of its own."""

import contextlib
import re
import subprocess
from types import SimpleNamespace

from tests.support.command import CONFORMANCE, clean_environment


@contextlib.contextmanager
def proxy(url, folder, *flags):
    """Gives its `url` and `process`; after it has stopped, also its `output`."""
    command = [*CONFORMANCE, "proxy", url, "--report", folder, *flags]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=clean_environment(),
        process_group=0,
    ) as process:
        try:
            running = SimpleNamespace(
                process=process, url=re.search(r"http://\S+", process.stdout.readline())[0]
            )
            yield running
        finally:
            process.terminate()
        running.output = process.stdout.read()
    assert "Traceback" not in running.output, running.output
