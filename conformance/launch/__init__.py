"""Build, start and stop what a runner describes."""

from conformance.launch.runner import load_runner
from conformance.launch.start import Launch
from conformance.launch.state import Server, Watch
from conformance.launch.supervisor import Supervisor
from conformance.records.runner import Runner

__all__ = ["Launch", "Runner", "Server", "Supervisor", "Watch", "load_runner"]
