"""What can go wrong that a user can mend. Each is shown as its message, with no traceback."""


class ConformanceError(Exception):
    """The base of every error meant for the user."""


class InputError(ConformanceError):
    """A file, URL or option cannot be used as given."""


class EndpointError(ConformanceError):
    """The endpoint cannot be judged: it is dead, refuses the key, or lacks the model."""


class ScriptError(ConformanceError):
    """The cases cannot be compiled into a scripted model."""


class LaunchError(ConformanceError):
    """A runner's server cannot be built or started."""
