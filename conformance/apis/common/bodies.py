"""What the readers and writers of all APIs share."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from conformance.apis.common.request import NeutralRequest, RawPart, RequestMessage, RequestPart, TextPart
from conformance.core.jsonvalues import Json, as_dict

SettingPaths = Mapping[str, tuple[str, ...]]
"""The path at which an API keeps each setting, keyed by the setting's neutral name."""
_IN_EVERY_API = ("model", "stream", "tools", "tool_choice")


def read_parts(content: Any, read_own: Callable[[Json], RequestPart | None]) -> list[RequestPart]:
    """Reads a string or a list of parts. `read_own` knows the API's parts other than text."""

    def read(part: Any) -> RequestPart:
        text = as_dict(part).get("text")
        return read_own(as_dict(part)) or (TextPart(text) if isinstance(text, str) else RawPart(part))

    if isinstance(content, str):
        return [TextPart(content)]
    if isinstance(content, list):
        return [*map(read, content)]
    return [] if content is None else [RawPart(content)]


def raw_message(entry: Any) -> RequestMessage:
    return RequestMessage("", [RawPart(entry)])


def read_settings(body: Json, paths: SettingPaths, read_elsewhere: Collection[str]) -> Json:
    known = {*_IN_EVERY_API, *read_elsewhere, *(path[0] for path in paths.values())}
    settings = {name: value for name, value in body.items() if name not in known}
    for name, path in paths.items():
        value: Any = body
        for step in path:
            value = as_dict(value).get(step)
        settings[name] = value
    return {name: value for name, value in settings.items() if value is not None}


def read_thinking(settings: Json) -> bool | None:
    """Servers take each other's switches on any API. Where several are sent, the nearest to the template counts."""
    variables = as_dict(settings.get("chat_template_kwargs"))
    kind = as_dict(settings.get("thinking")).get("type")
    effort = settings.get("reasoning_effort")
    switches = (
        variables.get("enable_thinking"),
        variables.get("thinking"),
        settings.get("enable_thinking"),
        settings.get("think"),
        kind and kind != "disabled",
        as_dict(settings.get("reasoning")).get("enabled"),
        effort and effort != "none",
    )
    return next((each for each in switches if isinstance(each, bool)), None)


def with_settings(body: Json, request: NeutralRequest, limit_field: str, paths: SettingPaths) -> Json:
    """Adds the output limit and the other settings, which come last in a body."""
    body = body | ({limit_field: request.max_tokens} if request.max_tokens else {})
    for name, value in request.settings.items():
        top, *inner = paths.get(name, (name,))
        body[top] = as_dict(body.get(top)) | {inner[0]: value} if inner else value
    return body


def write_probe(history_field: str, model: str, question: str, stream: bool) -> Json:
    return {"model": model, history_field: [{"role": "user", "content": question}], "stream": stream}
