"""Earlier import paths, kept for users' programs."""

from conformance.core.errors import ConformanceError, EndpointError, InputError, LaunchError, ScriptError

__all__ = ["ConformanceError", "EndpointError", "InputError", "LaunchError", "ScriptError"]
