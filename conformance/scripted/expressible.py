"""Finds the cases that a dialect cannot say, and gives the reason."""

from collections.abc import Iterator, Sequence

from conformance.catalog.case import Case
from conformance.catalog.conversation import Conversation
from conformance.core.jsonvalues import compact
from conformance.core.records.case import TurnSpec
from conformance.core.records.script import END_OF_TURN, Call, Part, Raw, Reasoning, Text
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.features import FEATURES
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.renderer import BUILT_IN
from conformance.scripted.dialects.template import Template
from conformance.scripted.dialects.values import argument_form, spelling
from conformance.scripted.dialects.writing import write_part
from conformance.scripted.irregular import idle_slip
from conformance.scripted.unseen import UNSEEN, is_unseen


def left_out(case: Case, dialect: Dialect, reasoning: bool, template: Template | None = None) -> str | None:
    """Why the model has no script for `case`, or None if it has.

    `reasoning` is the handshake's, and so is `template` where the dialect's own may not be on this machine.
    """
    if case.spec.dialects is not None and dialect.name not in case.spec.dialects:
        return f"the case is only for {', '.join(case.spec.dialects)}"
    if case.spec.schema_forms and case.spec.schema_forms.use == "strict-call" and dialect.calls.nested:
        return f"{dialect.name} does not write an object as JSON"
    for turn, tools in zip(case.spec.turns, case.tools, strict=True):
        if _needs_reasoning(turn) and not (reasoning and dialect.reasoning):
            return f"{'this template' if dialect.reasoning else dialect.name} has no reasoning"
        if template and _needs_reasoning(turn) and (effort := _effort_among(case, template.other_efforts)):
            return (
                f"under the effort {effort}, the template's prompt leaves no place for the script's reasoning"
            )
        for reason in _limits_met(turn, dialect, bool(tools)):
            return f"{dialect.name} {reason}"
        if why := idle_slip(turn.model, dialect, template):
            return why
    return UNSEEN if dialect.template.parent == BUILT_IN and is_unseen(case, dialect) else None


def _effort_among(case: Case, efforts: Sequence[str]) -> str | None:
    if not efforts:
        return None
    # A client's own settings show only in a whole request.
    sent = [Conversation(case, "").request(0).body]
    sent += (compact(case.settings(index).raw_fields(case.api)) for index in range(len(case.spec.turns)))
    return next((each for each in efforts if any(f'effort":"{each}"' in text for text in sent)), None)


def _needs_reasoning(turn: TurnSpec) -> bool:
    parts = [*turn.model, *(turn.contrary or ()), *turn.expected_reply]
    if turn.tripwire or turn.expect.more_input:
        parts += [part for message in turn.history for part in message.assistant or ()]
    return any(isinstance(part, Reasoning) for part in parts)


def _limits_met(turn: TurnSpec, dialect: Dialect, has_tools: bool) -> Iterator[str]:
    if turn.tripwire and END_OF_TURN in (turn.tripwire.found or "") and not dialect.closers:
        yield "closes a preamble as it closes a turn"
    after_result = turn.user is None and (turn.results or turn.history)
    if dialect.answers_after and after_result and _needs_reasoning(turn):
        yield "does not reason after a tool's result"
    if dialect.answers_after and turn.user is None and turn.history and all(m.system for m in turn.history):
        yield "opens no answer after a system message"
    for script in (turn.model, turn.contrary or []):
        yield from _unwritable(script, dialect)
    for script in (turn.model, turn.contrary or [], *(m.assistant or [] for m in turn.history)):
        calls = sum(isinstance(part, Call) for part in script)
        if calls > 1 and not dialect.calls.parallel:
            yield "has one call a turn"
        if calls and not dialect.calls.with_text and any(isinstance(part, Text) for part in script):
            yield "has no text beside a call"
    for call in (part for part in (*turn.model, *(turn.contrary or ())) if isinstance(part, Call)):
        lacking = (name for name in dialect.calls.cannot_write if FEATURES[name].is_in(call.arguments))
        yield from (f"is not known to write {name} as its template does" for name in lacking)
    if turn.expect.agreed:
        for part in turn.model:
            for marker, text in _delimited(part, dialect, has_tools):
                if marker and marker in text:
                    yield f"cannot tell {marker} in a value from its own marker"


def _unwritable(script: Sequence[Part], dialect: Dialect) -> Iterator[str]:
    for index, part in enumerate(script):
        if isinstance(part, Raw):
            if dialect.name not in part.raw:
                yield "is not among the dialects of the raw script"
        elif (cut := part.write.cut) and cut.inside.encode() not in joined(
            write_part(script, index, dialect)
        ):
            yield f"does not write {cut.inside!r}, where the case cuts"
        elif (
            dialect.calls.end
            and dialect.calls.call.endswith("$arguments")
            and not isinstance(part, Call)
            and any(isinstance(p, Call) for p in script[:index])
        ):
            yield "ends its turn with a call"


def _delimited(part: Part, dialect: Dialect, has_tools: bool) -> Iterator[tuple[str, str]]:
    """Each text of `part` that is written unescaped, with a marker that would end it."""
    form = dialect.calls
    if isinstance(part, Reasoning) and dialect.reasoning:
        yield dialect.split(dialect.reasoning.close.strip())[0], part.reasoning
    elif isinstance(part, Text) and has_tools:
        opener = dialect.split((form.open + form.call).lstrip())[0]
        yield opener if opener in dialect.special else "", part.text
    elif isinstance(part, Call) and form.argument:
        for value in part.arguments.values():
            if form.escape == "none" or not isinstance(value, str):
                closer = argument_form(value, form).partition("$value")[2].partition("$key")[0].strip()
                texts = spelling(value, form, part.write)
                yield closer, "".join(text for text, own in texts if not own)
