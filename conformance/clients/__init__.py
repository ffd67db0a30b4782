"""Real clients, run against the scripted model."""

from conformance.clients.driver import drive

__all__ = ["drive"]
