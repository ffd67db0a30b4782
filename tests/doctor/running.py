"""Runs the doctor in this process, since starting another takes longer than most diagnoses."""

import contextlib
import json
import os

from click.testing import CliRunner

from conformance.cli import main
from tests.support import mock


def doctor(folder, origin, body, *flags):
    """Gives the exit code and all that it printed."""
    (folder / "request.json").write_text(json.dumps(body))
    os.umask(mask := os.umask(0))
    try:
        with contextlib.chdir(folder):
            done = CliRunner().invoke(
                main, ["doctor", origin, "request.json", *flags], catch_exceptions=False
            )
    finally:
        os.umask(mask)
    return done.exit_code, done.output


def diagnose(folder, handle, body, *flags):
    with mock.serve(handle) as origin:
        status, printed = doctor(folder, origin, body, "--json", *flags)
    assert printed.endswith("}\n"), printed
    return status, json.loads(printed.splitlines()[-1])
