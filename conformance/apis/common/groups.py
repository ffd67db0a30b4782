"""Groups of rules whose finding explains many others."""

# Whatever is missing from the turn after lost or mangled events is the same fault.
LOST_EVENT_RULES = ("sse.data-json", "sse.stray-line")
CORRUPT_STREAM_RULES = ("http.utf8", *LOST_EVENT_RULES)
# After a wrong prompt, too, the model says something other than its script.
ROOT_CAUSE_RULES = (*CORRUPT_STREAM_RULES, "prompt.tripwire")
# These report what the SDK did. A rule that names the fault in the bytes explains them.
SDK_RULES = ("sdk.raises", "sdk.same-turn")
