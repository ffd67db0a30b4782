"""Whether the model gets the same prompt when a request names stored replies in place of holding them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.request import NeutralRequest, texts_in
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step, Subject
from conformance.apis.common.turn import ToolCall
from conformance.core.jsonvalues import places
from conformance.core.mirror_reply import MirroredPrompt, Unreadable
from conformance.core.records.terms import Level
from conformance.rules.prompt import MirroredResponse

# The markup of one item, and the way that two texts are joined, can differ by this many tokens.
SLACK_TOKENS = 4
REASONING_MARKUP_TOKENS = 16
_SAME_SERVER = "the same server's prompt for the whole history"


@dataclass(frozen=True)
class ComparedResponse(Subject):
    """The response to a request that names stored replies, and that to the same request with the whole history."""

    step: Step
    whole: Step

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        if not (step and response.served and step.history and step.history[-1][1].history_as == "whole"):
            return None
        return cls(response, step, Step(*step.history[-1], step.mode))

    def problems(self, level: Level) -> Iterator[Problem]:
        """What the server does to any prompt is the `prompt` rules' to report, so it is left out here."""
        if not (self.step.expected.prompt and self.whole.expected.prompt):
            return
        named = MirroredResponse(self.response, self.step, self.step.expected.prompt)
        whole = MirroredResponse(self.whole.response, self.whole, self.whole.expected.prompt)
        if isinstance(whole.prompt, Unreadable):
            yield Problem(
                f"the whole history gives no prompt to compare with: {whole.prompt.value}", inconclusive=True
            )
            return
        if self._has_no_history(named.prompt, whole.prompt):
            if level is Level.MUST:
                yield Problem(f"{self.how}, the prompt has none of the earlier turns", cause="history lost")
            return
        usual = {(each.kind, each.count) for each in whole.differences}
        for each in named.differences:
            if each.level is level and (each.kind, each.count) not in usual:
                sentence = each.sentence[:1].lower() + each.sentence[1:].removesuffix(".")
                yield Problem(f"{self.how}, {sentence}\n{each.diff}", cause=each.kind)

    def _has_no_history(self, prompt: MirroredPrompt | Unreadable, whole: MirroredPrompt) -> bool:
        """This is one fault. A diff would report each part, and pair the rest with what only looks like it."""
        sent, all_of_it = self.response.request, self.whole.response.request
        if isinstance(prompt, Unreadable) or not sent.body.get("previous_response_id"):
            return False
        earlier = [text for text in _words_of(all_of_it) - _words_of(sent) if text in whole.text]
        return bool(earlier) and not any(text in prompt.text for text in earlier)

    @property
    def how(self) -> str:
        is_by_id = self.response.request.body.get("previous_response_id")
        return "with previous_response_id" if is_by_id else "with item references"


def _words_of(request: NeutralRequest) -> set[str]:
    """The texts of its messages, and the strings in the arguments of its calls."""
    calls = [part.values for part in request.parts if isinstance(part, ToolCall)]
    return {*texts_in(request.parts), *(value for _, value in places(calls) if isinstance(value, str))} - {""}


@rule("stored.prompt", Level.MUST, source=_SAME_SERVER, excuses={Excuse.UNAGREED})
def stored_history_is_whole(compared: ComparedResponse) -> Iterator[Problem]:
    """With `previous_response_id` or item references, the prompt loses, repeats and gains nothing.

    The scripted model reads the prompt back. A difference from the template's rendering counts only if the
    server's prompt for the whole history does not have it.
    """
    yield from compared.problems(Level.MUST)


@rule("stored.spelling", Level.SHOULD, source=_SAME_SERVER, excuses={Excuse.UNAGREED})
def stored_history_is_spelt_alike(compared: ComparedResponse) -> Iterator[Problem]:
    """With `previous_response_id` or item references, the prompt keeps its spacing, escapes and markup."""
    yield from (each for each in compared.problems(Level.SHOULD) if not each.inconclusive)


@rule("stored.input-tokens", Level.MUST, source=_SAME_SERVER, excuses={Excuse.UNAGREED})
def stored_history_counts_alike(compared: ComparedResponse) -> Iterator[Problem]:
    """With `previous_response_id` or item references, a request has as many input tokens as with the whole history.

    This is for a model that cannot read its prompt back. Earlier reasoning may be kept or dropped.
    """
    if compared.step.expected.prompt:
        return
    named, whole = compared.response.turn.usage, compared.whole.response.turn.usage
    if not (named and named.input and whole and whole.input):
        yield Problem("the server gave no count of input tokens to compare with", inconclusive=True)
    elif abs(named.input - whole.input) > SLACK_TOKENS + _reasoning_tokens(compared):
        cause = "fewer" if named.input < whole.input else "more"
        meaning = "lost, or not counted" if cause == "fewer" else "repeated or added"
        message = (
            f"{compared.how}, the request has {named.input:,} input tokens, "
            f"and with the whole history {whole.input:,}: something was {meaning}"
        )
        yield Problem(message, at=named.span, cause=cause)


def _reasoning_tokens(compared: ComparedResponse) -> int:
    """The most that the earlier replies' reasoning can add to a prompt, whether or not the client saw it."""
    most = 0
    for response, expected in compared.step.history:
        turn, usage = response.turn, response.turn.usage
        has_item = any(item.get("type") == "reasoning" for item in turn.items)
        if not (expected.history_as or response.exchange.request.side) and (
            has_item or (usage and usage.reasoning)
        ):
            counted = (usage and (usage.reasoning or usage.output)) or 0
            most += REASONING_MARKUP_TOKENS + max(counted, len(turn.reasoning.encode()) // 2)
    return most
