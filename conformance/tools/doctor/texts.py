"""Which strings of a request are free text, which shrinking may replace, and what can stand in for each."""

import re
from collections.abc import Iterator

from conformance.apis.common.api import Api
from conformance.core.jsonvalues import Location, parse_object
from conformance.tools.doctor.edits import QUESTION, Edited, is_a_name

# Names, and words of the API or of JSON Schema. Another value would make another request.
_NOT_TEXT = {
    *(
        "type",
        "role",
        "name",
        "namespace",
        "model",
        "status",
        "detail",
        "media_type",
        "syntax",
        "phase",
        "ttl",
    ),
    *("format", "pattern", "$ref", "$schema", "required"),
}
_ABOUT_THE_USER = re.compile(r"user|meta|key|identifier|instructions|system|prompt|stop|header")
_SETTING = re.compile(r"[a-z][a-z0-9_.]{0,39}")
_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="


def free_texts(request: Edited) -> Iterator[tuple[Location, str]]:
    for location in request.descendants():
        text = None if request.children(location) else request.value_at(location)
        if isinstance(text, str) and text and _is_free_text(request.api, location, text):
            yield location, text


def stand_in(location: Location, text: str) -> str:
    """Of the same kind, so that the request stays valid."""
    if text.startswith("data:"):
        return f"data:image/png;base64,{_PIXEL}"
    if location[-1] == "data":
        return _PIXEL
    if re.fullmatch(r"https?://\S+", text):
        return "https://example.com/"
    if parse_object(text) is not None:
        return "{}"
    return QUESTION if _field(location) in ("content", "text", "input") else "text"


def _field(location: Location) -> str:
    return next(step for step in reversed(location) if isinstance(step, str))


def _is_free_text(api: Api, location: Location, text: str) -> bool:
    top, name = str(location[0]), _field(location)
    if top == api.history_field:
        is_an_argument = "input" in location[1:-1]
        return is_an_argument or not (name in _NOT_TEXT or name == "id" or name.endswith("_id"))
    if _ABOUT_THE_USER.search(top):
        return name not in ("type", "ttl") or "meta" in top
    if not {"default", "const", "enum", "examples", "description", "title"}.isdisjoint(
        step for end, step in enumerate(location, 1) if not is_a_name(location[:end])
    ):
        return True
    return name not in _NOT_TEXT and (top == "tools" or not _SETTING.fullmatch(text))
