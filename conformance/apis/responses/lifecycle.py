"""The order of a stream's events."""

from conformance.apis.common.lifecycle import Lifecycle

RESPONSE = Lifecycle(
    start="new",
    legal={"new": {"created": "open"}, "open": {"terminal": "ended"}},
    illegal={
        "new": {"other": "open", "terminal": "ended"},
        "ended": dict.fromkeys(("created", "other", "terminal"), "ended"),
    },
)

# `delta` is any delta but one of output text, and `terminal` the end of the response.
ITEM = Lifecycle(
    start="new",
    legal={
        "new": {"output_item.added": "open"},
        "open": {"content_part.added": "has a part", "output_item.done": "done"},
        "has a part": {"output_item.done": "done"},
    },
    illegal={
        "new": {"delta": "new", "output_text.delta": "new", "output_item.done": "done", "terminal": "new"},
        "open": {"output_text.delta": "has a part", "terminal": "open"},
        "has a part": {"terminal": "has a part"},
    },
)
