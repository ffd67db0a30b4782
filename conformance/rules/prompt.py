"""What reached the model, seen from outside."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from conformance.apis.common.api import Api
from conformance.apis.common.excuses import Excuse
from conformance.apis.common.features import LATER_SYSTEM_MESSAGE, unusual_features
from conformance.apis.common.request import NeutralRequest, ReasoningPart, texts_in
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import ScriptedResponse, Step, Subject
from conformance.core.jsonvalues import compact
from conformance.core.mirror_reply import MirroredPrompt, Unreadable, read_mirror
from conformance.core.records.prompt import PromptExpectation
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff import Difference, compare_prompt, moved_prefix

NAMESPACE_LOST = "the functions of a namespace were dropped"
# A tripwire has this key of itself, also in the results of earlier releases.
NAMESPACE_KEY = f"prompt.tripwire: {NAMESPACE_LOST}"
_DEVELOPER_LOST = "developer message lost"
_KEYWORD_DROPPED = "schema keyword dropped"
_TEMPLATE = "the model's chat template"


@rule("prompt.tripwire", Level.MUST, source=CASE, excuses={Excuse.UNAGREED})
def prompt_is_whole_and_well_formed(reply: ScriptedResponse) -> Iterator[Problem]:
    """The prompt has each phrase that the case looks for, and none that only a wrong rendering makes.

    The scripted model names the phrase in place of its script.
    """
    for phrase, meaning in reply.expected.tripwire_messages.items():
        if phrase in reply.turn.text or phrase in reply.turn.reasoning:
            fault = loss_key(reply.response.request, reply.expected.lost_phrases.get(phrase, []))
            message = f"the prompt was wrong: {meaning}{'' if meaning.endswith('?') else '.'} The model says: {phrase}"
            yield Problem(message, at=reply.turn.text_span, cause=meaning, fault=fault)


@rule(
    "prompt.input-tokens",
    Level.MUST,
    measured_as="prompt.tripwire",
    source=CASE,
    excuses={Excuse.UNAGREED},
    explained_by={"prompt.tripwire"},
)
def more_input_counts_more_tokens(step: Step) -> Iterator[Problem]:
    """What a request adds shows in its input tokens; if not, it never reached the model."""
    growth, least = step.input_growth, step.expected.more_input
    if least and growth is not None and growth < least and step.response.turn.usage:
        now = step.response.turn.usage.input or 0
        lost = "a part of the prompt" if growth < 0 else "what it adds"
        message = (
            f"this request adds at least {least} tokens to the one before, and the server counts {now} input tokens "
            f"for it and {now - growth} for that one: {lost} was dropped, or not counted"
        )
        fault = uncounted_key(step.response.decoded_by, step.response.request)
        yield Problem(message, at=step.response.turn.usage.span, fault=fault)


@dataclass(frozen=True)
class MirroredResponse(Subject):
    """A successful response in which the scripted model was to read its prompt back."""

    step: Step
    expected: PromptExpectation

    @classmethod
    def of(cls, response: DecodedResponse, step: Step | None) -> Self | None:
        return (
            cls(response, step, step.expected.prompt)
            if step and step.expected.prompt and response.served and not step.expected.history_as
            else None
        )

    @functools.cached_property
    def prompt(self) -> MirroredPrompt | Unreadable:
        return read_prompt(self.response, self.expected)

    @functools.cached_property
    def differences(self) -> list[Difference]:
        if isinstance(self.prompt, Unreadable):
            return []
        starts = itertools.accumulate((len(part.text) for part in self.prompt.parts), initial=0)
        control_at = [
            start for start, part in zip(starts, self.prompt.parts, strict=False) if part.is_special
        ]
        # The scripted model's tokenizer adds no start token, where a real model's may.
        return compare_prompt(self.expected, self.prompt.text, control_at=control_at, shows_start=False)

    def problems(self, level: Level) -> Iterator[Problem]:
        for each in self.differences:
            if each.level is level:
                is_namespace = each.kind in ("tool lost", "tool list lost") and self._lacks_only_namespaces()
                yield replace(_problem(each), fault=NAMESPACE_KEY) if is_namespace else _problem(each)

    def _lacks_only_namespaces(self) -> bool:
        assert isinstance(self.prompt, MirroredPrompt)
        ours, theirs = self.expected.text_of(self.expected.renderings[0]), self.prompt.text
        lost = [
            tool for tool in self.response.request.tools if theirs.count(tool.name) < ours.count(tool.name)
        ]
        return bool(lost) and all(tool.namespace for tool in lost)


@rule("prompt.content", Level.MUST, source=_TEMPLATE, excuses={Excuse.UNAGREED})
def prompt_has_the_conversation(mirrored: MirroredResponse) -> Iterator[Problem]:
    """The prompt has what the request sent: nothing is lost, added, cut, repeated, changed or moved.

    The scripted model reads its prompt back, and that is compared with the chat template's own rendering.
    """
    if isinstance(mirrored.prompt, Unreadable):
        yield Problem(mirrored.prompt.value, inconclusive=True)
    yield from mirrored.problems(Level.MUST)


@rule("prompt.spelling", Level.SHOULD, source=_TEMPLATE, excuses={Excuse.UNAGREED})
def prompt_is_spelt_as_trained(mirrored: MirroredResponse) -> Iterator[Problem]:
    """The prompt has the template's own escapes, spacing, order of keys and markup, as the model was trained on."""
    yield from mirrored.problems(Level.SHOULD)


@rule("prompt.wording", Level.NOTE, source=_TEMPLATE)
def other_wording_is_reported(mirrored: MirroredResponse) -> Iterator[Problem]:
    """A server may follow another version of the template, or ignore a field that no specification has."""
    yield from mirrored.problems(Level.NOTE)


@rule("prompt.prefix", Level.SHOULD, source=_TEMPLATE, excuses={Excuse.UNAGREED})
def prompt_keeps_its_prefix(mirrored: MirroredResponse) -> Iterator[Problem]:
    """As far as the template keeps one turn's prompt as the start of the next, the server does too.

    A prefix cache holds only up to the first byte that differs.
    """
    earlier = [
        (response, each.prompt)
        for response, each in mirrored.step.history
        if each.prompt and not each.history_as
    ]
    for response, expected in earlier[-1:]:
        before, now = read_prompt(response, expected), mirrored.prompt
        if isinstance(before, Unreadable) or isinstance(now, Unreadable):
            return
        if moved := moved_prefix(expected, before.text, mirrored.expected, now.text):
            yield _problem(moved)


def read_prompt(response: DecodedResponse, expected: PromptExpectation) -> MirroredPrompt | Unreadable:
    turn, ending = response.turn, expected.text_of(expected.renderings[0])
    prompt = read_mirror(turn.text, ending)
    if prompt is Unreadable.ABSENT:
        # A parser may take the answer for reasoning.
        prompt = read_mirror(turn.reasoning, ending)
    # Tokens that a grammar forced before the answer look like the end of the prompt, but are not counted as input.
    counted = turn.usage and turn.usage.input
    return (
        Unreadable.MISCOUNTED
        if isinstance(prompt, MirroredPrompt) and counted and prompt.tokens > counted
        else prompt
    )


def _problem(difference: Difference) -> Problem:
    sentence = difference.sentence[:1].lower() + difference.sentence[1:].removesuffix(".")
    return Problem(f"{sentence}\n{difference.diff}", cause=difference.kind, fault=_key(difference.kind))


def _key(kind: str) -> str:
    # A server that reads schemas into a type of its own drops every keyword that the type lacks.
    return f"prompt: {_KEYWORD_DROPPED if re.fullmatch(r'.*schema keyword.* dropped', kind) else kind}"


def loss_key(request: NeutralRequest, phrases: Sequence[str]) -> str:
    """Gives the mirror's key for the same loss. Any other loss is known by what its case calls it."""

    def holds(*texts: str) -> bool:
        return any(phrase in text for phrase in phrases for text in texts)

    holders = [
        (each.role, index) for index, each in enumerate(request.messages) if holds(*texts_in(each.parts))
    ]
    roles = {role for role, _ in holders}
    if "developer" in roles:
        return _key(_DEVELOPER_LOST)
    if systems := [index for role, index in holders if role == "system"]:
        return _key("later system message lost" if max(systems) else "system message lost")
    if holds(*(part.text for part in request.parts if isinstance(part, ReasoningPart))):
        return _key("reasoning lost")
    if not roles and holds(*(compact(tool.schema) for tool in request.tools)):
        return _key(_KEYWORD_DROPPED)
    return _key("assistant text lost") if roles == {"assistant"} else ""


def uncounted_key(api: Api, request: NeutralRequest) -> str:
    if any(tool.namespace for tool in request.tools):
        return NAMESPACE_KEY
    if any(message.role == "developer" for message in request.messages):
        return _key(_DEVELOPER_LOST)
    suspects = [name for name in unusual_features(api, request.body) if name != LATER_SYSTEM_MESSAGE]
    return f"prompt.input-tokens: {suspects[0]}" if suspects else ""
