"""The errors that a user can fix. Each is shown as its message, with no traceback."""

from collections.abc import Collection
from enum import IntEnum


class ExitCode(IntEnum):
    """These are the same numbers as pytest's."""

    OK = 0
    SERVER_FAILED = 1
    INTERRUPTED = 2
    COULD_NOT_JUDGE = 3
    BAD_INPUT = 4
    NOTHING_SELECTED = 5


def worst_exit_code(codes: Collection[int | None]) -> ExitCode:
    worst_first = (ExitCode.INTERRUPTED, ExitCode.SERVER_FAILED, ExitCode.COULD_NOT_JUDGE)
    return next((code for code in worst_first if code in codes), ExitCode.OK)


class ConformanceError(Exception):
    """The base of every error meant for the user."""

    exit_code = ExitCode.BAD_INPUT


class InputError(ConformanceError):
    """A file, URL or option cannot be used as given."""


class NothingSelectedError(InputError):
    """The options leave no case to run."""

    exit_code = ExitCode.NOTHING_SELECTED


class EndpointError(ConformanceError):
    """The endpoint cannot be judged: it is dead, refuses the key, or lacks the model."""


class OtherScriptsError(EndpointError):
    """The endpoint's scripted model was built from other cases."""


class ScriptError(ConformanceError):
    """The cases cannot be compiled into a scripted model."""


class LaunchError(ConformanceError):
    """A runner's server cannot be built or started."""


class CacheError(InputError, LaunchError):
    """The cache cannot be written."""


class RuleError(ConformanceError):
    """A rule or an API cannot be registered as it is written."""
