"""`conformance proxy`."""

import contextlib
import shlex
import time
from pathlib import Path

import click
import httpx

from conformance.apis import APIS
from conformance.core.errors import ExitCode, InputError
from conformance.core.outputs import keep_new_files_private
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, one_line, say
from conformance.tools.proxy.report import ProxyReport
from conformance.tools.proxy.traffic import Traffic
from conformance.wire.address import parse_address
from conformance.wire.client import Limits
from conformance.wire.relay.server import LOOPBACK, listen_on_loopback, serving

# The agents wait this long in silence.
STALL_SECONDS = 300
MAX_LISTED = 10


@click.command("proxy")
@click.argument("url")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="on loopback (default: any free one)")
@click.option(
    "--report", "folder", type=Path, metavar="DIR", required=True, help="where to save the exchanges"
)
@click.option(
    "--stall-timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    metavar="SECONDS",
    help="how long your agent waits, in silence or on keep-alives (default: each agent's own limits)",
)
def command(url: str, port: int, folder: Path, stall_timeout: float | None) -> None:
    """Stand between an agent and its server at URL, and judge what passes. Stop it with Ctrl-C.

    It saves every prompt and answer, and no key. Exits with 1 if it saw a `must`.
    """
    address = parse_address(url, [api.path for api in APIS.values()])
    if address.login or address.query:
        raise InputError("give the URL without a login or a query; the agent's own key is passed on")
    base = httpx.URL(address.bases[0])
    limits = Limits(stall_timeout or STALL_SECONDS, stall_is_given=stall_timeout is not None)
    if port and base.port == port and base.host in (LOOPBACK, "localhost", "0.0.0.0"):
        raise InputError(f"port {port} is the server's own; choose another for the proxy")
    keep_new_files_private()
    listener = listen_on_loopback(port)
    report = ProxyReport(folder.expanduser(), str(base), limits, _tell)
    here = f"http://{LOOPBACK}:{listener.getsockname()[1]}{base.path.rstrip('/')}"
    traffic = Traffic(str(base), limits, report.add)
    with stopping_on_signals(), contextlib.suppress(KeyboardInterrupt), serving(traffic, listener):
        say(f"Point your agent at {here} in place of {base}")
        say(
            f"Warning: every prompt and answer is saved in {folder}, where only you can read it. Keys are not saved."
        )
        while True:
            time.sleep(3600)
    report.finish()
    outcomes = "".join(f", {count} {outcome}" for outcome, count in report.outcomes.items())
    _tell(f"\n{counted(report.outcomes.total(), 'exchange')}{outcomes}")
    for key, count in report.faults.most_common():
        _tell(one_line(f"  {key} ({counted(count, 'exchange')})"))
    for request, count in report.passed_on.most_common(MAX_LISTED):
        _tell(one_line(f"Not judged: {request} ({counted(count, 'time')})"))
    if report.cache.misses:
        _tell(f"The prefix cache was missed in {counted(report.cache.misses, 'turn')}.")
    if report.not_saved:
        _tell(f"Not saved or judged: {counted(report.not_saved, 'exchange')}")
    if report.faults:
        _tell(one_line(f"To find the cause: {shlex.join(['conformance', 'doctor', str(base), str(folder)])}"))
        raise SystemExit(ExitCode.SERVER_FAILED)
    if report.not_saved:
        raise SystemExit(ExitCode.COULD_NOT_JUDGE)


def _tell(text: str) -> None:
    # A closed pipe must not stop the saving.
    with contextlib.suppress(OSError):
        click.echo(text)
