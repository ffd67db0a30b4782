from conformance.core.records.terms import Mode
from tests.faults.planted import errors
from tests.faults.reply import DONE, MESSAGES, Reply, frame
from tests.faults.writer import failed_stream, failure_event, refusal
from tests.rules.build import CHAT, RESPONSES, WANTS_TEXT, Examples, case, record, says, step

TOO_LONG = errors.TOO_LONG
REFUSED, OVERFLOW = {"answer": "refused"}, {"answer": "overflow", "least_input": 40_000}
SLIP = WANTS_TEXT | {"agreed": False, "needs_script": True}
NO = refusal(CHAT, "no")


def overflow(api, message):
    return case(refusal(api, message), OVERFLOW, stream=True)


def fails_mid_answer(api, message="broken"):
    begun = says(api).first_half()
    return begun.with_body(begun.body + failure_event(api, message))


def after_one_served(reply, words):
    return record(step(says(CHAT), input="word " * 100), step(reply, input="word " * words))


def closed_as(reason):
    chunk = says(CHAT).swapping("finish_reason", "stop", reason).payloads()[-2]
    return Reply(CHAT, fails_mid_answer(CHAT).body + frame(chunk) + DONE)


EXAMPLES = {
    "error.late-overflow": Examples(
        fires=[case(failed_stream(CHAT, TOO_LONG), OVERFLOW)],
        quiet=[case(failed_stream(RESPONSES, TOO_LONG), OVERFLOW), case(refusal(CHAT, TOO_LONG), OVERFLOW)],
    ),
    "error.unknown-overflow": Examples(
        fires=[
            overflow(CHAT, "The prompt has 40012 tokens and does not fit the context window of 32768."),
            overflow(MESSAGES, "There is no room for so many words."),
        ],
        quiet=[
            *(
                overflow(api, "The maximum context length is 32768 tokens.")
                for api in (CHAT, RESPONSES, MESSAGES)
            ),
            overflow(CHAT, "the request exceeds the available context size, try increasing it"),
            case(refusal(CHAT, "Context size has been exceeded."), stream=True),
        ],
    ),
    "error.strict": Examples(
        fires=[case(NO, {"answer": "served-or-refused", "wanted_by": "Qwen Code"})],
        quiet=[
            case(NO, {"answer": "served-or-refused"}),
            case(says(CHAT), WANTS_TEXT | {"wanted_by": "Qwen Code"}),
        ],
    ),
    "error.ignorable": Examples(
        fires=[case(NO, {"answer": "served-or-refused", "form_level": "ignorable"})],
        quiet=[
            case(NO, {"answer": "served-or-refused"}),
            case(says(CHAT), WANTS_TEXT | {"form_level": "ignorable"}),
        ],
    ),
    "error.status-5xx": Examples(
        fires=[case(refusal(CHAT, "no", 500), REFUSED), case(refusal(CHAT, TOO_LONG, 500), OVERFLOW)],
        quiet=[case(NO), case(refusal(CHAT, "overloaded", 503)), case(refusal(CHAT, "bad call", 500), SLIP)],
    ),
    "error.refused": Examples(
        fires=[case(NO), case(NO, mode=Mode.ANY_MODEL), after_one_served(refusal(CHAT, TOO_LONG), 100)],
        quiet=[
            case(NO, {"answer": "served-or-refused"}),
            case(NO, {"agreed": False}),
            case(refusal(CHAT, "slow down", 429)),
            case(refusal(CHAT, "this model does not support tools"), mode=Mode.ANY_MODEL),
            after_one_served(refusal(CHAT, TOO_LONG), 200),
        ],
    ),
    "error.body": Examples(
        fires=[case(NO.with_body(body), REFUSED) for body in (b"Bad", b'{"error": "no"}', b'{"detail": []}')],
        quiet=[case(NO, REFUSED)],
    ),
    "error.late": Examples(
        fires=[case(failed_stream(CHAT, "no"), REFUSED), case(failed_stream(RESPONSES, "no"))],
        quiet=[
            case(failed_stream(RESPONSES, TOO_LONG), OVERFLOW),
            case(failed_stream(CHAT, "bad call"), SLIP),
            case(fails_mid_answer(CHAT)),
        ],
    ),
    "error.mid-answer": Examples(
        fires=[
            case(fails_mid_answer(RESPONSES)),
            case(fails_mid_answer(CHAT, TOO_LONG)),
            case(closed_as("error")),
        ],
        quiet=[case(fails_mid_answer(CHAT), mode=Mode.ANY_MODEL), case(fails_mid_answer(CHAT), SLIP)],
    ),
    "error.chat-frame": Examples(
        fires=[case(errors.error_as_a_string(NO)), case(errors.error_event_in_a_chat_stream(NO))],
        quiet=[case(failed_stream(CHAT, "no", code=500))],
    ),
    "error.responses-frame": Examples(
        fires=[
            case(errors.bare_error_event(says(RESPONSES))),
            case(failed_stream(RESPONSES, "no", code=500)),
            case(failed_stream(RESPONSES, "")),
        ],
        quiet=[
            case(failed_stream(RESPONSES, "no")),
            case(
                Reply(
                    RESPONSES, errors.bare_error_event(says(RESPONSES)).body + failure_event(RESPONSES, "no")
                )
            ),
        ],
    ),
    "error.false-success": Examples(
        fires=[case(closed_as("stop")), case(errors.success_made_up_after_an_error(says(RESPONSES)))],
        quiet=[case(closed_as("error")), case(failed_stream(CHAT, "no"))],
    ),
    "error.accepted": Examples(
        fires=[case(says(CHAT), REFUSED)],
        quiet=[case(NO, REFUSED), case(says(CHAT), REFUSED | {"agreed": False})],
    ),
    "error.silent-overflow": Examples(
        fires=[case(says(CHAT, input_tokens=4096), OVERFLOW), case(says(CHAT, "", input_tokens=0), OVERFLOW)],
        quiet=[case(says(CHAT, input_tokens=40_020), OVERFLOW), case(says(CHAT).dropping("usage"), OVERFLOW)],
    ),
}
