"""Real clients, run against the scripted model."""

from conformance.engine.real_clients.driver import drive

__all__ = ["drive"]
