"""Build, start and stop what a runner describes."""

from conformance.launch.plan import Launch
from conformance.launch.runner import Runner, load_runner
from conformance.launch.state import Server, Watch
from conformance.launch.supervisor import Supervisor

__all__ = ["Launch", "Runner", "Server", "Supervisor", "Watch", "load_runner"]
