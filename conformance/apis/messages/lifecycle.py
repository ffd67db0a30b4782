"""The order of a stream's events."""

from conformance.apis.common.lifecycle import Lifecycle

MESSAGE = Lifecycle(
    start="new",
    legal={"new": {"message_start": "open"}, "open": {"message_stop": "ended"}},
    illegal={
        "new": {"block": "open", "message_delta": "open", "message_stop": "ended"},
        "open": {"message_start": "open"},
        "ended": dict.fromkeys(("message_start", "block", "message_delta", "message_stop"), "ended"),
    },
)

# `end` is the end of the message.
BLOCK = Lifecycle(
    start="new",
    legal={"new": {"start": "open"}, "open": {"stop": "closed"}},
    illegal={
        "new": {"delta": "open", "stop": "closed"},
        "open": {"end": "open"},
        "closed": {"delta": "closed", "stop": "closed"},
    },
)
