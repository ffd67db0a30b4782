"""scripts/strictness imports this name from here."""

from conformance.engine.real_clients.sandbox import OUTPUT

__all__ = ["OUTPUT"]
