"""Finds the reports of a context overflow on which an agent compacts and finishes its task."""

from conformance.core.records.overflow import BARE, EVENT, TRIED_FORMS, OverflowHandling
from scripts.measure.mock import scripted
from scripts.measure.session import Session
from tests.faults.fault import Visit
from tests.faults.reply import MESSAGES, Reply, frame
from tests.faults.writer import failed_stream, refusal
from tests.support.apis import Api

UNKNOWN = "Our shelf has no room for all of these words."
CODES = (
    "context_length_exceeded",
    "model_context_window_exceeded",
    "request_too_large",
    "exceed_context_size_error",
)
# What servers write, and what the agents' programs look for. A wording is not tried if a shorter one within it works.
WORDINGS = (
    *("context length", "context size", "context window", "too long"),
    *("maximum context length", "maximum context limit", "context limit reached", "input is too long"),
    *("prompt is too long", "prompt too long", "prompt too long; exceeded context length"),
    *("prompt too long; exceeded max context length", "prompt exceeds max length"),
    *("input is too long for requested model", "input is too long for the selected model"),
    *("exceeds the context window", "exceeds the available context size", "exceeds the limit of #"),
    *("exceeds maximum context length*#", "exceeds the maximum context length*#"),
    *("exceeds model's maximum context length*#", "exceeds the model's maximum context length*#"),
    *(
        "exceeds maximum allowed input length of # tokens",
        "exceeds the maximum allowed input length of # tokens",
    ),
    *("exceeds the maximum allowed length", "longer than the maximum model length"),
    *("maximum context length is # tokens", "maximum prompt length is #", "context length is only # tokens"),
    *("longer than the model's context length", "input is longer than the model's context length"),
    *(
        "input (# tokens) is longer than the model's context length (# tokens)",
        "greater than the context length",
    ),
    *("input token count*exceeds the maximum", "input length*exceeds*context length"),
    *(
        "requested input length # exceeds maximum input length",
        "number of input tokens exceeds maximum length",
    ),
    *("range of input length should be", "reduce the length of the messages"),
    *("tokens in request more than max tokens allowed", "too large for the model's configured input limit"),
    *("too large for model with # maximum context length", "`inputs` tokens + `max_new_tokens` must be <= #"),
    *(
        "prompt has # tokens, but the configured context size is # tokens",
        "exceeded this model context window limit",
    ),
    *("context window exceeds limit", "context window exceeded", "context length exceeded"),
    *("exceeded model token limit", "token limit exceeded", "too many tokens", "request entity too large"),
    *(
        "input token length too long",
        "input tokens exceed the configured limit",
        "context exceeds your deployment",
    ),
    *(
        "exceeds the maximum number of tokens allowed",
        "request too large for this upstream",
        "=input is too long",
    ),
    *("ContextWindowExceededError", "decoded body exceeds # bytes"),
    *CODES,
)
_EVERY_HINT = "prompt is too long: 40012 tokens > 32768 maximum. Its maximum context length is 32768 tokens."


def compacts(session: Session, form: str, message: str, code: str = "invalid") -> bool:
    def overflow(visit: Visit) -> Reply:
        if visit.memory["turn"] != 1:
            return visit.forward()
        if form == BARE:
            return Reply(visit.api, frame({"error": {"message": message, "code": code}}))
        reply = (
            failed_stream(visit.api, message, code)
            if form == EVENT
            else refusal(visit.api, message, int(form))
        )
        if visit.api == MESSAGES:
            reply = reply.swapping("type", "api_error", "invalid_request_error")
        if form == EVENT and visit.api != MESSAGES:
            return reply
        return reply.changing("error", lambda body: body["error"].update(code=code))

    return session.run(scripted(session.task, overflow)).fault is None


def measure_overflow(session: Session) -> OverflowHandling | None:
    """Gives None for a client that compacts on no report."""
    # On chat, a bare error is the API's own event.
    tried = [form for form in TRIED_FORMS if (form, session.launch.api) != (BARE, Api.CHAT)]
    forms = [form for form in tried if compacts(session, form, _EVERY_HINT, CODES[0])]
    if not forms:
        return None
    any_wording = [form for form in forms if compacts(session, form, UNKNOWN)]
    found = OverflowHandling(forms=forms, any_wording=any_wording)
    if form := next((each for each in forms if each not in any_wording), None):
        found.codes.extend(code for code in CODES if compacts(session, form, UNKNOWN, code))
        for wording in sorted(WORDINGS, key=len):
            sample = _sample(wording)
            if not found.compacts(form, [], sample) and compacts(session, form, sample):
                found.wordings.append(wording)
    return found


def _sample(wording: str) -> str:
    text = wording.replace("length*#", "length of # tokens").replace("#", "32768").replace("*", " ")
    return text[1:] if text.startswith("=") else f"Refused: {text} (see the manual)."
