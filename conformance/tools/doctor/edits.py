"""A request with parts removed or replaced. A part keeps the location that it has in the user's request."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from conformance.apis.common.api import Api
from conformance.apis.common.features import MAPS_OF_SCHEMAS, QUESTION
from conformance.apis.common.request import NeutralRequest
from conformance.core.jsonvalues import (
    REMOVED,
    Json,
    Location,
    as_dicts,
    as_list,
    edited,
    parse_object,
    value_at,
)
from conformance.tools.doctor.rewrites import INSTRUCTION_ROLES, Rewrite

_ESSENTIAL = ("type", "role", "name", "id", "text")
# These fields hold names, or words of the API or of JSON Schema. Another value would make another request.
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


@dataclass(frozen=True)
class Edited:
    api: Api
    original: Json
    removed: frozenset[Location] = frozenset()
    replaced: Mapping[Location, Any] = field(default_factory=dict)
    rewrites: tuple[Rewrite, ...] = ()
    """These are applied last, since they may move parts."""

    def rewritten(self, rewrite: Rewrite) -> Self:
        return replace(self, rewrites=(*self.rewrites, rewrite))

    def merged(self, other: Self) -> Self:
        """Adds the edits that `other` makes of the same request."""
        edits = self.without(other.removed).replacing(other.replaced)
        return replace(edits, rewrites=(*self.rewrites, *other.rewrites))

    def unedited(self) -> Self:
        return type(self)(self.api, self.original)

    def without(self, locations: Iterable[Location]) -> Self:
        return replace(self, removed=self.removed.union(locations))

    def replacing(self, values: Mapping[Location, Any]) -> Self:
        return replace(self, replaced={**self.replaced, **values})

    def body(self) -> Json:
        body: Json = self.value_at(())
        history = body.get(self.api.history_field)
        lost_its_question = self._has_a_question(self.original) and not self._has_a_question(body)
        is_emptied = history == [] and self.original[self.api.history_field]
        if isinstance(history, list) and (lost_its_question or is_emptied):
            # Most templates raise an error without one, which would be another failure.
            opening = next((i for i, entry in enumerate(history) if not self._is_system(entry)), len(history))
            history[opening:opening] = self.plain_history()
        if self._ends_with_an_answer(body) and not self._ends_with_an_answer(self.original):
            # A server would take that answer for the start of the next.
            body[self.api.history_field] += self.plain_history()
        for rewrite in self.rewrites:
            body = rewrite.apply(self.api, body)
        return body

    def plain_history(self) -> list[Any]:
        return as_list(self.api.write_probe("", QUESTION, False)[self.api.history_field]) or [
            {"role": "user", "content": QUESTION}
        ]

    def value_at(self, location: Location) -> Any:
        edits = {**copy.deepcopy(self.replaced), **dict.fromkeys(self.removed - {location}, REMOVED)}
        for at in self.removed:
            if is_a_name(at) and at[-2] == "properties":  # A property that is gone cannot stay required.
                required = as_list(self.original_at(at[:-2]).get("required"))
                edits |= {
                    (*at[:-2], "required", i): REMOVED for i, name in enumerate(required) if name == at[-1]
                }
        return edited(self.original_at(location), edits, location)

    def original_at(self, location: Location) -> Any:
        return value_at(self.original, location)

    def children(self, location: Location) -> list[Location]:
        value = None if location in self.replaced else self.original_at(location)
        steps = value if isinstance(value, dict) else range(len(as_list(value)))
        return [child for step in steps if (child := (*location, step)) not in self.removed]

    def descendants(self, location: Location = ()) -> Iterator[Location]:
        for child in self.children(location):
            yield child
            yield from self.descendants(child)

    def is_essential(self, location: Location) -> bool:
        name = location[-1]
        if len(location) == 1:
            return name in ("model", "stream", self.api.history_field, *self.api.limit_fields)
        return not is_a_name(location) and name in (*_ESSENTIAL, *self.api.essential_fields)

    def groups(self, location: Location) -> list[list[Location]]:
        """Groups the children that may be removed. A call and its result go or stay together."""
        children = [child for child in self.children(location) if not self.is_essential(child)]
        if location != (self.api.history_field,):
            return [[child] for child in children]
        ids = [
            (each.call_ids | each.result_ids) - {""}
            for each in map(self.read, map(self.original_at, children))
        ]
        last_seen = {call_id: index for index, some in enumerate(ids) for call_id in some}
        groups: list[list[Location]] = []
        end = -1
        for index, child in enumerate(children):
            if index > end:
                groups.append([])
            groups[-1].append(child)
            end = max([end, *(last_seen[call_id] for call_id in ids[index])])
        return groups

    def read(self, entry: Any) -> NeutralRequest:
        return self.api.read_request({self.api.history_field: [entry]})

    def _is_system(self, entry: Any) -> bool:
        return any(message.role in INSTRUCTION_ROLES for message in self.read(entry).messages)

    def _ends_with_an_answer(self, body: Json) -> bool:
        last = as_list(body.get(self.api.history_field))[-1:]
        return any(message.role == "assistant" for entry in last for message in self.read(entry).messages)

    def _has_a_question(self, body: Json) -> bool:
        return any(entry.get("role") == "user" for entry in as_dicts(body.get(self.api.history_field)))


def is_a_name(location: Location) -> bool:
    """Says whether its last step is the name of a property or a definition."""
    return len(location) > 1 and location[-2] in MAPS_OF_SCHEMAS and not is_a_name(location[:-1])


def free_texts(request: Edited) -> Iterator[tuple[Location, str]]:
    """Yields the strings that shrinking may replace."""
    for location in request.descendants():
        text = None if request.children(location) else request.value_at(location)
        if isinstance(text, str) and text and _is_free_text(request.api, location, text):
            yield location, text


def stand_in(location: Location, text: str) -> str:
    """Gives other text of the same kind, so that the request stays valid."""
    if text.startswith("data:") or "image_url" in location[-2:]:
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
