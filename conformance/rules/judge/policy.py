"""The one place that decides which findings are set aside, and why.

A rule lists the excuses that it admits. The table at the end says when each holds, in the order they are tried.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from conformance.apis.common.compare import is_as_written
from conformance.apis.common.error_classes import blames_the_model, is_context_overflow
from conformance.apis.common.excuses import Excuse
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.subjects import Step
from conformance.core.jsonvalues import parse_object
from conformance.core.records.exchange import Ending
from conformance.core.records.expectation import Expectation
from conformance.core.records.results import SetAside
from conformance.core.records.terms import Mode, Outcome
from conformance.rules.judge.candidate import Candidate
from conformance.wire.stalls import Awaited, stalls_in

# Two requests that differ by this many characters, a word or two, count as equally large.
SAME_SIZE = 16
# From this many tokens, even the scripted model can keep a slow machine silent for minutes.
LONG_PROMPT = 8000
LONG_REQUEST = 16_000
"""A request of this many characters is long. Agents' requests are longer."""
BUSY_LOAD = 3
"""A machine with this many runnable processes for each core is busy."""


@dataclass(frozen=True)
class Situation:
    step: Step
    crashed: bool = False
    earlier: Sequence[Candidate] = ()
    """The findings that are reported for the case's earlier responses."""


@dataclass
class FilterResult:
    reported: list[Candidate]
    set_aside: list[SetAside] = field(default_factory=list)
    unjudged: dict[Outcome, str] = field(default_factory=dict)
    """Why the response does not pass, keyed by the outcome that it gets instead."""

    def remove(self, suppressed: Sequence[tuple[Candidate, str]], client_coped: bool = False) -> None:
        for candidate, reason in suppressed:
            self.reported.remove(candidate)
            self.set_aside.append(
                SetAside(**dict(candidate.finding), reason=reason, client_coped=client_coped)
            )


@dataclass(frozen=True)
class _Row:
    excuse: Excuse | None
    """A row without an excuse applies to every rule."""
    holds: Callable[[Situation], bool]
    reason: str
    outcome: Outcome | None = None


def apply_policy(candidates: Sequence[Candidate], situation: Situation | None) -> FilterResult:
    """Without a situation, as for a bare stream, a finding can only be explained by another."""
    filtered = FilterResult([each for each in candidates if not each.inconclusive])
    if undecided := [each for each in candidates if each.inconclusive]:
        filtered.unjudged[Outcome.INCONCLUSIVE] = undecided[0].finding.message
    harmless = [each for each in candidates if each.client_coped and Excuse.CLIENT_COPES in each.rule.excuses]
    filtered.remove(
        [(each, "the installed SDK was not seen to fail on this") for each in harmless], client_coped=True
    )
    if situation:
        _apply_rows(_CANNOT_BE_A_CAUSE, filtered, situation)
    _apply_explanations(filtered, list(filtered.reported))
    if situation:
        _apply_rows(_MAY_STILL_BE_A_CAUSE, filtered, situation)
        if situation.step.expected.is_parity_request:
            _apply_explanations(filtered, situation.earlier)
    return filtered


def _apply_rows(rows: Sequence[_Row], filtered: FilterResult, situation: Situation) -> None:
    for row in rows:
        suppressible = [
            each for each in filtered.reported if row.excuse is None or row.excuse in each.rule.excuses
        ]
        if suppressible and row.holds(situation):
            filtered.remove([(each, row.reason) for each in suppressible])
            if row.outcome:
                detail = situation.step.response.exchange.detail
                why = (
                    detail
                    if row.outcome is Outcome.ERROR
                    else f"{row.reason}: {suppressible[0].finding.message}"
                )
                filtered.unjudged.setdefault(row.outcome, why)


def _apply_explanations(filtered: FilterResult, causes: Sequence[Candidate]) -> None:
    explained = [
        (candidate, f"explained by {cause.rule.id}")
        for candidate in filtered.reported
        if (cause := next((each for each in causes if each.explains(candidate.rule)), None))
    ]
    filtered.remove(explained)
    for seen, _ in explained:
        if seen.rule.runs_client:
            filtered.reported = _with_clients_of(seen, filtered.reported)


def _with_clients_of(seen: Candidate, reported: list[Candidate]) -> list[Candidate]:
    """A client was seen to break, so a finding that explains this has to name it."""
    causes = [each for each in reported if each.explains(seen.rule)]
    if any(seen.clients <= each.clients for each in causes):
        return reported
    return [
        each.breaking(each.clients | seen.clients, seen.finding.releases) if each in causes else each
        for each in reported
    ]


def _may_be_computing(situation: Situation) -> bool:
    return explains_stall(situation.step.response, situation.step.mode, situation.step.expected)


def explains_stall(response: DecodedResponse, mode: Mode, expected: Expectation) -> bool:
    """A server that can send keep-alives could send ones that count, unless a run's own limit was too short."""
    exchange = response.exchange
    if exchange.ending is not Ending.STALLED:
        return False
    awaited = {each.awaited for each in stalls_in(exchange, response.request.stream)}
    if awaited == {Awaited.EVENT} and (expected.captured or not exchange.stall_timeout):
        return False
    return may_be_busy(response, mode, expected, had_output=not response.turn.is_empty)


def may_be_busy(response: DecodedResponse, mode: Mode, expected: Expectation, had_output: bool) -> bool:
    """Silence may come from a real model, a long prompt, or a machine that is busy with other work."""
    exchange = response.exchange
    is_long = expected.least_input >= LONG_PROMPT or len(exchange.request.body) >= LONG_REQUEST
    # A user's own request is judged by what the user saw, once the server has answered at all.
    may_think = mode is Mode.ANY_MODEL and not (expected.captured and response.status)
    return may_think or (is_long and not had_output) or (exchange.load or 0) >= BUSY_LOAD


def _is_unspecified(situation: Situation) -> bool:
    return not situation.step.expected.agreed


def _is_real_model(situation: Situation) -> bool:
    return situation.step.mode is Mode.ANY_MODEL


def _may_be_the_models_output(situation: Situation) -> bool:
    """An error ends a user's turn, whatever led to it."""
    step = situation.step
    return _is_real_model(situation) and not (step.expected.captured and step.response.turn.failure)


def _context_is_too_small(situation: Situation) -> bool:
    step = situation.step
    return (
        _could_be_a_refusal(step.response)
        and is_context_overflow(step.response)
        and not _is_known_to_fit(step)
    )


def _model_is_blamed(situation: Situation) -> bool:
    response = situation.step.response
    return _is_real_model(situation) and _could_be_a_refusal(response) and blames_the_model(response)


def _could_be_a_refusal(response: DecodedResponse) -> bool:
    """Nothing excuses a plain body that holds only an error under HTTP 200."""
    return response.streamed or not response.ok or not response.turn.is_empty


def _is_known_to_fit(step: Step) -> bool:
    """Output has begun, or the server has just served a request of this size."""
    response, before = step.response, step.previous
    if step.expected.answer == "overflow" or step.mode is not Mode.SCRIPTED:
        return False
    size_served = len(before.exchange.request.body) + SAME_SIZE if before and before.served else 0
    return not response.turn.is_empty or len(response.exchange.request.body) <= size_served


def _parity_requests_diverged(situation: Situation) -> bool:
    step = situation.step
    if step.expected.agreed or step.previous is None:
        return False
    turns = (step.response.turn, step.previous.turn)
    counts = {turn.usage.output for turn in turns if turn.usage}
    on_script = step.left_script is False or any(is_as_written(turn, step.expected) for turn in turns)
    return len(counts) > 1 or not on_script


def _output_is_malformed(situation: Situation) -> bool:
    return (
        not _is_real_model(situation) and situation.step.expected.needs_script and _is_unspecified(situation)
    )


def _call_was_forced(situation: Situation) -> bool:
    response = situation.step.response
    return bool(response.turn.calls) and response.request.forces_a_call


def _order_may_differ(situation: Situation) -> bool:
    return situation.step.expected.unsorted_keys and situation.step.left_script is True


def _custom_input_is_wrapped(situation: Situation) -> bool:
    """The name is the server's to choose, and a real model would have read it in the prompt."""
    step = situation.step
    pairs = zip(step.response.turn.calls, step.expected.calls, strict=False)
    return any(call.custom and parse_object(call.arguments) == written.arguments for call, written in pairs)


def _joined_tokens_went_wrong(step: Step) -> bool:
    return step.expected.grouping == "joined" and not _is_read_right(step.response, step.expected)


def _is_read_right(response: DecodedResponse, expected: Expectation) -> bool:
    turn = response.turn
    same_reasoning = turn.reasoning.strip() in ("", expected.reasoning.strip())
    return response.served and is_as_written(turn, expected) and same_reasoning


def _may_know_markers_by_id(situation: Situation) -> bool:
    step = situation.step
    controls = [(response, expected) for response, expected in step.history if expected.grouping == "control"]
    reads_text = bool(controls) and all(_is_read_right(*each) for each in controls)
    return _joined_tokens_went_wrong(step) and not reads_text


def _joined_tokens_may_be_forbidden(situation: Situation) -> bool:
    return _joined_tokens_went_wrong(situation.step) and situation.step.left_script is not False


# A finding that these rows set aside is no fault at all, so it cannot explain another finding.
_CANNOT_BE_A_CAUSE = (
    _Row(None, _may_be_computing, "the server may still have been computing", Outcome.ERROR),
    _Row(
        None,
        lambda situation: situation.step.expected.fails_only_mirrored,
        "the server serves this request, and failed only when the model was to read its prompt back",
        Outcome.INCONCLUSIVE,
    ),
    _Row(
        None,
        _may_know_markers_by_id,
        "the server was not seen to read markers that are spelt as plain text, so it may know them by their token ids",
        Outcome.INCONCLUSIVE,
    ),
    _Row(
        None,
        _joined_tokens_may_be_forbidden,
        "the server's grammar may forbid a token that holds a marker and more, which speculative decoding never makes",
        Outcome.INCONCLUSIVE,
    ),
    _Row(Excuse.UNAGREED, _is_unspecified, "the case has no agreed answer"),
    _Row(Excuse.CONTEXT_TOO_SMALL, _context_is_too_small, "the prompt may not fit the server's context"),
    _Row(Excuse.MODEL_BLAMED, _model_is_blamed, "the server says that its model is the cause"),
    _Row(
        Excuse.SCRIPT_UNPROVEN,
        lambda situation: situation.step.left_script is not False,
        "the server's grammar may have kept the model from writing it",
    ),
    _Row(
        Excuse.TWINS_DIVERGED,
        _parity_requests_diverged,
        "the model left its script, and need not repeat itself",
    ),
)
_MAY_STILL_BE_A_CAUSE = (
    _Row(Excuse.MALFORMED_OUTPUT, _output_is_malformed, "the script breaks the model's format on purpose"),
    _Row(Excuse.MODEL_OUTPUT, _may_be_the_models_output, "the model may be the cause", Outcome.INCONCLUSIVE),
    _Row(Excuse.MODEL_OUTPUT, _is_unspecified, "the script may be the cause"),
    _Row(
        Excuse.FORCED_CALL,
        _call_was_forced,
        "to force a call, the server may hold the model to a format that its script is not in",
        Outcome.INCONCLUSIVE,
    ),
    _Row(
        Excuse.UNUSUAL_SCRIPT,
        _order_may_differ,
        "the server may hold the model to another order of keys; write the case's in alphabetical order",
        Outcome.INCONCLUSIVE,
    ),
    _Row(
        Excuse.UNUSUAL_SCRIPT,
        lambda situation: situation.step.expected.spells_a_marker and situation.step.left_script is not False,
        "so many calls are alike that the script spells a marker as plain text, which a grammar may forbid",
        Outcome.INCONCLUSIVE,
    ),
    _Row(
        Excuse.UNUSUAL_SCRIPT,
        lambda situation: situation.step.expected.unusual_spelling and situation.step.left_script is True,
        "the server may hold the model to another spelling of the same value",
        Outcome.INCONCLUSIVE,
    ),
    _Row(
        Excuse.UNUSUAL_SCRIPT,
        _custom_input_is_wrapped,
        "the server shows a custom tool to the model with a parameter that is not the script's `input`",
        Outcome.INCONCLUSIVE,
    ),
    _Row(Excuse.CRASH, lambda situation: situation.crashed, "the server died"),
)
