"""Packs an API's request forms into requests, and writes them into a turn."""

import functools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from conformance.apis import APIS, api_named
from conformance.catalog.case import Case
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json
from conformance.core.records.case import Message
from conformance.core.records.request_forms import ID, TEXT, Answer, Form, RequestForms
from conformance.core.records.script import MAX_PHRASES, Call

# These keep a request within a small context.
MAX_MESSAGES, MAX_TOOLS = 48, 16
_TURN_FIELDS = {"cue", "fresh", "model", "request", "tools", "tripwire", "user"}


@functools.cache
def forms_of(api: str) -> RequestForms:
    if not (path := api_named(api).request_forms):
        raise InputError(f"the {api} API has no list of request forms")
    return RequestForms.model_validate_json(path.read_bytes())


def forms_sent_by(case: Case) -> list[Form]:
    return [
        form
        for form in forms_of(case.api).forms
        if form.level == case.spec.forms and _has_its_feature(case, form) and _is_in_its_mode(case, form)
    ]


def _has_its_feature(case: Case, form: Form) -> bool:
    """The forms of an optional feature are demanded only by a case that `needs` it."""
    if case.spec.needs:
        return form.feature in case.spec.needs
    return form.feature is None or form.level == "refusable"


def _is_in_its_mode(case: Case, form: Form) -> bool:
    """Where a case runs in both modes, only the fields that have to be served are sent in both."""
    if form.stream is not None:
        return form.stream == case.stream
    if len(case.spec.stream) == 1:
        return True
    return not case.stream if form.history else case.stream or form.level == "served"


def next_pack(waiting: Iterable[Form], limit: int | None = None) -> list[Form]:
    """Takes each form that fits into one valid request with those before it."""
    pack: list[Form] = []
    for form in waiting:
        if len(pack) != limit and _fit_together([*pack, form]):
            pack.append(form)
    return pack


def _fit_together(forms: Sequence[Form]) -> bool:
    places = [place for form in forms for place in _places(form)]
    keys = [place[0] for place in places]
    answers = {_answer_needed(form) for form in forms} - {None}
    has_tools = any(form.tools for form in forms)
    return len(forms) == 1 or (
        len(places) == len(set(places))
        and all(keys.count(place[0]) == 1 for place in places if len(place) == 1)
        and len(answers) <= 1
        and len({form.stream for form in forms} - {None}) <= 1
        # A server may refuse a JSON answer beside tools.
        and not (has_tools and ("tools" in keys or "json" in answers))
        and not ("tools" in keys and "call" in answers)
        and not any(form.any_reply for form in forms)
        and sum(form.opens for form in forms) <= 1
        and sum(form.cache_share for form in forms) <= 1
        and sum(len(form.history) for form in forms) <= MAX_MESSAGES
        and sum(ID in str(form.tools) for form in forms) <= MAX_TOOLS
        and sum(map(_checked_texts, forms)) <= MAX_PHRASES
    )


def _places(form: Form) -> Iterator[tuple[str, ...]]:
    """A form that has to be served keeps its whole field, since the absence of other keys is part of it."""
    yield from ((key,) for key in form.omit)
    for key, value in form.fields.items():
        is_one_key = form.name.startswith(f"{key}.") and len(value) == 1 and form.level != "served"
        yield (key, *value) if is_one_key else (key,)


def _checked_texts(form: Form) -> int:
    return str((form.fields, form.tools, form.history)).count(TEXT)


def _answer_needed(form: Form) -> Answer | None:
    """Only in a text can the scripted model say that a phrase is missing."""
    return form.answer or ("text" if _checked_texts(form) else None)


def answer_to(forms: Iterable[Form]) -> Answer:
    return next(filter(None, map(_answer_needed, forms)), "text")


def written_out(forms: Sequence[Form], new_text: Callable[[], str]) -> tuple[list[list[Json]], Json]:
    """Gives each form's raw messages, the system prompt first, and the top-level fields of all."""
    history: list[list[Json]] = []
    fields: Json = {}
    for number, form in enumerate(sorted(forms, key=lambda form: not form.opens), 1):
        # Mistral's templates demand ids of nine letters and digits.
        text = json.dumps([form.history, form.fields, form.tools]).replace(ID, f"form{number:05}")
        messages, own_fields, tools = json.loads(re.sub(re.escape(TEXT), lambda _: new_text(), text))
        history += [messages] if messages else []
        fields |= {key: fields[key] | value if key in fields else value for key, value in own_fields.items()}
        if tools := [tool for tool in tools if tool not in fields.get("tools", ())]:
            fields["tools"] = [*fields.get("tools", ()), *tools]
    return history, fields


def turn_for(case: Case, answer: Answer) -> int | None:
    """The first turn in which the model gives this kind of answer."""
    kinds = (
        "call"
        if any(isinstance(part, Call) for part in turn.model)
        else "json"
        if any(getattr(part, "text", "").startswith("{") for part in turn.model)
        else "text"
        for turn in case.spec.turns
    )
    return next((index for index, kind in enumerate(kinds) if kind == answer), None)


def cannot_hold_forms(case: Case) -> str | None:
    spec = case.spec
    if not api_named(case.api).request_forms:
        return f"the {case.api} API has no list of request forms"
    if spec.client or spec.driver or spec.system or spec.delivery != "in-turn":
        return "does not go with `client`, `driver`, `system` or `delivery`"
    if any(turn.model_fields_set - _TURN_FIELDS for turn in spec.turns):
        return f"its turns can have only {', '.join(f'`{name}`' for name in sorted(_TURN_FIELDS))}"
    if None in (turn_for(case, answer) for answer in get_args(Answer)):
        return "needs a turn whose `model` is a text, one with a call, and one with a JSON object as its text"
    return None


def with_forms(case: Case, index: int, forms: Sequence[Form]) -> Case:
    """A case of that one turn, with the forms in its request. The tripwire's phrases move into their texts."""
    turn, settings = case.spec.turns[index], case.settings(index)
    phrases, user = list(turn.tripwire.phrases if turn.tripwire else ()), turn.user or ""

    def move_a_phrase() -> str:
        nonlocal user
        phrase = phrases.pop(0) if phrases else "Some words"
        user = user.replace(phrase, "")
        return phrase

    history, fields = written_out(forms, move_a_phrase)
    omit = [*settings.omit, *(key for form in forms for key in form.omit)]
    changes = {
        "history": [Message.model_validate({case.api: each}, context=APIS) for each in history],
        "user": user,
        "request": settings.model_copy(update={"fields": settings.fields | fields, "omit": omit}),
    }
    spec = case.spec.model_copy(update={"turns": [turn.model_copy(update=changes)], "forms": None})
    return replace(case, spec=spec, tools=(case.tools[index],))
