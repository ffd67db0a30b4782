"""Build, start and stop what a runner describes."""

from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor

__all__ = ["Launch", "Supervisor", "load_runner"]
