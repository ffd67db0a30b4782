"""Why a finding is suppressed: another rule explains it, or an `Excuse` holds, as `rules/judge/policy.py` decides."""

from enum import Enum, auto

# Whatever is missing from the turn after lost or mangled events is the same fault.
LOST_EVENT_RULES = ("sse.data-json", "sse.stray-line")
CORRUPT_STREAM_RULES = ("http.utf8", *LOST_EVENT_RULES)
# After a wrong prompt, too, the model says something other than its script.
ROOT_CAUSE_RULES = (*CORRUPT_STREAM_RULES, "prompt.tripwire")
# These rules report what the SDK did. A rule that names the fault in the bytes explains them.
SDK_RULES = ("sdk.raises", "sdk.same-turn")


class Excuse(Enum):
    UNAGREED = auto()
    """The right answer to the case is unspecified."""
    CONTEXT_TOO_SMALL = auto()
    """The error says that the prompt does not fit, which may be true."""
    MODEL_BLAMED = auto()
    """The error says that a real model failed or lacks a feature."""
    TWINS_DIVERGED = auto()
    """The model left its script, and may have written different things for the streamed and the plain request."""
    MALFORMED_OUTPUT = auto()
    """The script breaks the model's format on purpose, which no server can foresee."""
    MODEL_OUTPUT = auto()
    """A model that is not scripted, or a script that is malformed, could have caused it."""
    FORCED_CALL = auto()
    """To force a call, the server may have held the model to a format that its script is not in."""
    UNUSUAL_SCRIPT = auto()
    """The model left its script, and the server may only have held it to what a real model would write."""
    SCRIPT_UNPROVEN = auto()
    """The server's count of tokens does not show that the model wrote all of its script."""
    CRASH = auto()
    """The server died, and this is how that looks to a client."""
    CLIENT_COPES = auto()
    """The only client that the finding names was run on these bytes, and was not seen to fail on this."""
