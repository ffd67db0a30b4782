"""Build, start and stop what a runner describes."""

from conformance.core.records.runner import Runner
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.state import Server, Watch
from conformance.servers.supervisor import Supervisor

__all__ = ["Launch", "Runner", "Server", "Supervisor", "Watch", "load_runner"]
