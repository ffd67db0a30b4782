"""Patches a chat template that refuses a request.

A patch is a few lines before the vendor's text, so that servers still know the template and choose its parser.
It counts only if the patched template renders the conversation with every message in it.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dicts, parse_object
from conformance.scripted.dialects.renderer import TemplateRefusal, open_renderer
from conformance.tools.doctor.translate import written_for

MAX_PATCHES = 4
_PATCHES = Path(__file__).with_name("patches")
_ROLES = "one-system-message", "joins the opening system messages, and makes each later one a user's"
_CALLS = "one-call-a-turn", "gives each of several calls a turn of its own"
_CHECK = re.compile(r"""\braise_exception(?=\(\s*['"]([^'"\\]{8,}))""")
_MARK = re.compile(r"Mark\d+x")
# A shorter message could be anybody's.
_LEAST_ERROR = 12


@dataclass(frozen=True)
class PatchedTemplate:
    text: str
    changes: tuple[str, ...] = ()
    """Each completes the sentence "The patch ..."."""
    errors: tuple[str, ...] = ()
    """What the template raised on the way to this text."""


def patched_for(source: str, api: Api, body: Json, server_says: str) -> PatchedTemplate | None:
    """Gives None unless the template itself raises what the server says."""
    try:
        chat = written_for(APIS["chat"], api.read_request(body))
    except KeyError:  # A result comes before its call.
        return None
    for messages in _as_servers_pass(_marked(chat["messages"])):
        try:
            patched = _patched(PatchedTemplate(source), messages, chat.get("tools"))
        except InputError:  # It is no Jinja, or it takes too much time or memory.
            return None
        if patched and any(len(error) >= _LEAST_ERROR and error in server_says for error in patched.errors):
            return _for_later_turns(patched, chat.get("tools"))
    return None


def _marked(messages: Sequence[Json]) -> list[Json]:
    """Each text that has to reach the prompt becomes a mark. A template may leave out the model's own text."""
    marks = (f"Mark{number}x" for number in itertools.count())

    def call(given: Json) -> Json:
        arguments = (parse_object(given["function"]["arguments"]) or {}) | {"mark": next(marks)}
        return given | {"function": given["function"] | {"arguments": arguments}}

    def marked(message: Json) -> Json:
        calls = {"tool_calls": [*map(call, message["tool_calls"])]} if "tool_calls" in message else {}
        is_needed = message["content"] and message["role"] != "assistant"
        # Servers pass a null text as an empty one, and Mistral's templates cannot take a null.
        return message | calls | {"content": next(marks) if is_needed else message["content"] or ""}

    return [*map(marked, as_dicts(messages))]


def _as_servers_pass(messages: list[Json]) -> Iterator[list[Json]]:
    """llama-server makes `developer` into `system`, and hides that role from a template that refuses it."""
    renamed = [each | {"role": "system"} if each["role"] == "developer" else each for each in messages]
    forms = [renamed, messages, [each for each in renamed if each["role"] != "system"]]
    return (form for index, form in enumerate(forms) if form not in forms[:index])


def _patched(
    template: PatchedTemplate, messages: list[Json], tools: list[Json] | None
) -> PatchedTemplate | None:
    """Searches in depth. A patch is followed up only if it changes the error."""
    try:
        prompt = _render(template.text, messages, tools)
    except TemplateRefusal as refusal:
        error = str(refusal)
    else:
        # Some templates show the system prompt in some turns only.
        needed = _MARK.findall(
            str([each for index, each in enumerate(messages) if index or each["role"] != "system"])
        )
        return template if set(needed) <= set(_MARK.findall(prompt)) else None
    if error in template.errors or len(template.changes) == MAX_PATCHES:
        return None
    patches = _patches(replace(template, errors=(*template.errors, error)))
    return next(filter(None, (_patched(each, messages, tools) for each in patches)), None)


def _patches(template: PatchedTemplate) -> Iterator[PatchedTemplate]:
    def before(name: str, words: str, text: str) -> PatchedTemplate:
        lines = (_PATCHES / f"{name}.jinja").read_text("utf-8")
        text = lines + text.replace(lines, "", 1)
        return replace(template, text=text, changes=(*template.changes, words))

    for name, words in (_ROLES, _CALLS):
        if words not in template.changes:
            yield before(name, words, template.text)
    error = template.errors[-1]
    text = _CHECK.sub(lambda found: "patch_ignore" if error.startswith(found[1]) else found[0], template.text)
    # A server works around a template that takes no system message, but only while the template says so.
    if text != template.text and _refusal_of_the_plainest(template.text) != error:
        yield before("without-a-check", f'switches off the check that says "{error}"', text)


def _refusal_of_the_plainest(text: str) -> str | None:
    try:
        _render(text, [{"role": role, "content": "Text."} for role in ("system", "user")], None)
    except TemplateRefusal as refusal:
        return str(refusal)
    return None


def _render(text: str, messages: list[Json], tools: list[Json] | None) -> str:
    with open_renderer(Path("the chat template"), text, "", "") as renderer:
        return renderer.render(messages, tools, for_generation=True)


def _for_later_turns(template: PatchedTemplate, tools: list[Json] | None) -> PatchedTemplate:
    """An agent that sends a second system message sends more, after questions and after results."""
    if _ROLES[1] not in template.changes:
        return template
    call = {"id": "call00001", "type": "function", "function": {"name": "look", "arguments": "{}"}}
    roles = ("system", "user", "system", "assistant", "tool", "system")
    extra: Json = {"assistant": {"tool_calls": [call]}, "tool": {"tool_call_id": call["id"]}}
    later = _marked([{"role": role, "content": "Text.", **extra.get(role, {})} for role in roles])
    return _patched(replace(template, errors=()), later, tools) or template
