"""Faults in when an error comes, and in what form."""

from dataclasses import replace

from conformance.core.clients.profiles import Client
from tests.faults.fault import Visit, both, fault
from tests.faults.reply import DONE, EVENTS, Reply, frame
from tests.faults.writer import Said, failed_stream, failure_event, opening, refusal, write
from tests.support.apis import Api

TEXT = both("basics/text-answer")
CHAT_TEXT, RESPONSES_TEXT = TEXT
# OpenAI itself reports an overflow as an event, so here only the form of the event can be at fault.
OVERFLOW = both("errors/context-overflow")
CHAT_OVERFLOW, RESPONSES_OVERFLOW = OVERFLOW
TOO_LONG = "the request exceeds the available context size"
AGENTS = [Client.CODEX, Client.OPENCODE]


@fault(
    "error.late",
    "codex/answer[responses-stream-0.144]",
    reports=["lemonade-sdk/lemonade#2674"],
    breaks=[Client.CODEX],
)
def backends_refusal_after_200(visit: Visit) -> Reply:
    return failed_stream(visit.api, "System message must be at the beginning.")


@fault(
    "responses.terminal",
    "codex/answer[responses-stream-0.144]",
    "codex/instructions-and-developer[responses-stream]",
    breaks=[Client.CODEX],
)
def silence_after_200(visit: Visit) -> Reply | None:
    """The backend's template refuses a second system message, when the headers have already gone out."""
    roles = [item.get("role") for item in visit.history]
    return (
        Reply(visit.api, DONE) if roles.count("developer") + ("instructions" in visit.request) > 1 else None
    )


@fault(
    "error.status-5xx",
    *both("zero-arguments/all-optional"),
    *both("zero-arguments/all-optional", "plain"),
    reports=["ggml-org/llama.cpp#20650"],
    breaks=AGENTS,
)
def call_without_arguments_is_a_500(reply: Reply) -> Reply:
    return refusal(reply.api, "Failed to parse input at pos 0", 500) if b'"{}"' in reply.body else reply


@fault("responses.terminal", RESPONSES_TEXT, reports=["ollama/ollama#17531"], breaks=[Client.CODEX])
def response_ends_mid_answer(reply: Reply) -> Reply:
    return reply.first_half()


@fault("chat.finish-reason", CHAT_TEXT, breaks=[Client.OPENCODE])
def completion_ends_mid_answer(reply: Reply) -> Reply:
    return reply.first_half()


@fault("chat.finish-reason", CHAT_TEXT, reports=["lemonade-sdk/lemonade#3448"], breaks=[Client.OPENCODE])
def nothing_but_done(reply: Reply) -> Reply:
    return reply.with_body(DONE)


@fault("reply.text", *TEXT, reports=["BerriAI/litellm#40578"])
def error_replaced_by_an_empty_success(reply: Reply) -> Reply:
    return write(reply.api, Said())


@fault("error.false-success", *OVERFLOW)
def success_made_up_after_an_error(reply: Reply) -> Reply:
    error = {"message": TOO_LONG}
    event = {"error": error} if reply.api == Api.CHAT else {"type": "error", **error}
    start, *rest = write(reply.api, Said()).payloads()
    return Reply(reply.api, b"").holding([start, event, *rest])


@fault("error.mid-answer", *TEXT, breaks=AGENTS)
def failure_mid_answer(reply: Reply) -> Reply:
    return reply.with_body(reply.first_half().body + failure_event(reply.api, "the worker crashed"))


@fault("error.late", *both("errors/tool-without-name"))
def refusal_sent_as_an_event(reply: Reply) -> Reply:
    return failed_stream(reply.api, reply.payloads()[0]["error"]["message"])


@fault("error.late", *OVERFLOW, reports=["lemonade-sdk/lemonade#2826", "sgl-project/sglang#21900"])
def error_body_under_200(reply: Reply) -> Reply:
    return replace(reply, status=200, content_type=EVENTS)


@fault("sse.stray-line", CHAT_OVERFLOW, reports=["ggml-org/llama.cpp#16109"])
def error_in_a_field_named_error(reply: Reply) -> Reply:
    return Reply(reply.api, b"error: " + reply.body + b"\n\n" + DONE)


@fault("error.chat-frame", CHAT_OVERFLOW, reports=["sgl-project/sglang#21900"], breaks=[Client.OPENCODE])
def error_as_a_string(reply: Reply) -> Reply:
    return Reply(reply.api, frame({"error": TOO_LONG}) + DONE)


@fault("error.chat-frame", CHAT_OVERFLOW, breaks=[Client.OPENCODE])
def error_event_in_a_chat_stream(reply: Reply) -> Reply:
    return Reply(reply.api, frame({"type": "error", "code": "server_error", "message": TOO_LONG}))


@fault("error.responses-frame", RESPONSES_OVERFLOW, breaks=[Client.CODEX])
def bare_error_event(reply: Reply) -> Reply:
    return Reply(reply.api, opening(reply.api) + frame({"type": "error", "code": "big", "message": TOO_LONG}))


@fault("error.responses-frame", RESPONSES_OVERFLOW, breaks=[Client.CODEX])
def nested_error_event(reply: Reply) -> Reply:
    return Reply(reply.api, opening(reply.api) + frame({"type": "error", "error": {"message": TOO_LONG}}))


@fault("error.responses-frame", RESPONSES_OVERFLOW, breaks=[Client.CODEX])
def chat_error_in_a_response(reply: Reply) -> Reply:
    return Reply(reply.api, opening(reply.api) + failure_event(Api.CHAT, TOO_LONG))


@fault("error.responses-frame", RESPONSES_OVERFLOW, breaks=[Client.CODEX])
def integer_error_code(reply: Reply) -> Reply:
    return failed_stream(reply.api, TOO_LONG, code=500)


@fault("error.status-5xx", *both("errors/no-user-message"), reports=["ollama/ollama#18107"])
def no_user_message_is_a_500(visit: Visit) -> Reply | None:
    if not any(message.get("role") == "user" for message in visit.history):
        return refusal(visit.api, "no user query found in messages", 500)
    return None


@fault("error.body", *both("errors/tool-without-name"))
def refusal_in_plain_text(reply: Reply) -> Reply:
    return replace(reply, body=b"Bad Request", content_type="text/plain")


@fault("error.silent-overflow", *OVERFLOW, reports=["lmstudio-ai/lmstudio-bug-tracker#2339"])
def overflow_is_an_empty_success(reply: Reply) -> Reply:
    return write(reply.api, Said(input_tokens=0, output_tokens=0))


@fault("error.silent-overflow", *OVERFLOW)
def overflow_is_trimmed_to_fit(reply: Reply) -> Reply:
    return write(reply.api, Said("Oak.", input_tokens=4096))


@fault("error.strict", "history/reasoning-with-null-content[chat-stream]", reports=["QwenLM/qwen-code#3421"])
def null_content_refused(visit: Visit) -> Reply | None:
    is_null = any(message.get("content") is None for message in visit.history)
    return refusal(visit.api, "invalid message content type: <nil>") if is_null else None


@fault(
    "error.unknown-overflow",
    CHAT_OVERFLOW,
    reports=["anomalyco/opencode#27519", "earendil-works/pi#2626"],
    breaks=[Client.OPENCODE],
)
def overflow_in_words_of_its_own(reply: Reply) -> Reply:
    return refusal(reply.api, "The prompt has 40012 tokens and does not fit the context window of 32768.")


@fault("error.late-overflow", CHAT_OVERFLOW, reports=["ggml-org/llama.cpp#14566"], breaks=[Client.OPENCODE])
def overflow_sent_as_an_event(reply: Reply) -> Reply:
    return failed_stream(reply.api, TOO_LONG)
