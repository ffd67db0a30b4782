"""Schemas with a value that fits each: the forms of cases/schema-forms, nested as generators of schemas nest them."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conformance.catalog.schema_forms import Form, all_forms, with_top
from conformance.core.jsonvalues import Json
from conformance.core.userschema import violation
from conformance.tools.fuzz.draw import WORDS, Draw

NO_BREACH = object()
_AWKWARD_NAMES = (
    "type",
    "properties",
    "required",
    "items",
    "name",
    "arguments",
    "_id",
    "-n",
    "dry-run",
    "a.b",
    "pageSize",
    "größe",
)
_ANNOTATIONS: tuple[Json, ...] = (
    {"title": "Setting"},
    {"description": 'Use "quotes", <tags> & a\nline break.'},
    {"description": ""},
    {"$comment": "Generated."},
    {"deprecated": True},
    {"readOnly": False},
    {"x-order": 1},
)
_DRAFTS = ("http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema")


@dataclass(frozen=True)
class Sample:
    about: str
    schema: Any
    value: Any
    breach: Any
    """The value with one keyword broken, or NO_BREACH."""
    is_core: bool


@functools.cache
def _forms() -> list[Form]:
    """The forms that an ordinary tool may have, and that can stand anywhere in any schema."""
    return [
        form
        for form in all_forms().values()
        if form.support in ("strict", "ordinary") and form.spec.top.keys() <= {"$defs", "definitions"}
    ]


class SchemaDrawer:
    """Draws one whole schema. A strict one requires every property, and allows no other."""

    def __init__(self, draw: Draw, strict: bool) -> None:
        self._draw, self._strict = draw, strict
        self._section = "$defs" if strict or draw.chance(0.7) else "definitions"
        self._definitions: Json = {}
        self._tops: list[Json] = []
        self._annotates = draw.chance(0.4)

    def whole(self, with_breach: bool = False) -> Sample:
        draw = self._draw
        first = self._property(draw.choice((0, 0, 0, 1, 1, 2)), with_breach, in_json=False)
        others = [
            self._property(0, False, in_json=False)
            for _ in range(0 if with_breach else draw.choice((0, 0, 1, 2)))
        ]
        sample = self._object([first, *others])
        own = [{self._section: self._definitions}] if self._definitions else []
        schema = with_top(sample.schema, [*self._tops, *own])
        if not self._strict and draw.chance(0.2):
            declared = schema | {"$schema": draw.choice(_DRAFTS)}
            # Draft 7 reads some forms differently.
            schema = schema if violation(sample.value, declared) else declared
        return replace(sample, schema=schema)

    def _property(self, depth: int, with_breach: bool, in_json: bool) -> Sample:
        """A format that writes each argument as raw text has JSON only inside arrays and objects."""
        draw = self._draw
        if depth == 0:
            return self._keyword(with_breach, in_json)
        nesting = draw.choice(("array", "object", "reference", "nullable", "allOf", "recursion"))
        inner = self._property(depth - 1, with_breach, in_json or nesting in ("array", "object", "recursion"))
        about = f"{inner.about} in {nesting}"
        if nesting == "array":
            copies = [inner.value] * draw.choice((0, 0, 1))
            return _inside(
                inner, about, {"type": "array", "items": inner.schema}, lambda value: [*copies, value]
            )
        if nesting == "object":
            return replace(self._object([inner]), about=about)
        if nesting == "nullable":
            return replace(inner, about=about, schema={"anyOf": [inner.schema, {"type": "null"}]})
        name = f"Part{len(self._definitions)}"
        reference = {"$ref": f"#/{self._section}/{name}"}
        if nesting == "recursion":
            self._definitions[name] = {
                "type": "object",
                "properties": {"below": {"type": "array", "items": reference}, "here": inner.schema},
                "required": ["below", "here"],
                "additionalProperties": False,
            }
            return _inside(
                inner,
                about,
                reference,
                lambda value: {"below": [{"below": [], "here": value}], "here": inner.value},
            )
        self._definitions[name] = inner.schema
        if nesting == "allOf":  # This is how pydantic 1 describes a reference.
            return replace(
                inner, about=about, schema={"allOf": [reference], "description": "A part."}, is_core=False
            )
        return replace(inner, about=about, schema=reference)

    def _keyword(self, with_breach: bool, in_json: bool) -> Sample:
        draw = self._draw
        forms = [
            each
            for each in _forms()
            if (each.spec.breaks or not with_breach) and (in_json or not each.spec.nested)
        ]
        # Half of the draws take the keyword first, so that those with few forms come up too.
        keyword = draw.choice(sorted({each.keyword for each in forms}))
        form = draw.choice([each for each in forms if each.keyword == keyword] if draw.chance(0.5) else forms)
        self._tops.append(form.spec.top)
        schema, value = form.spec.subschema, draw.choice(form.spec.fits)
        is_annotated = self._annotates and isinstance(schema, dict) and draw.chance(0.6)
        if is_annotated:
            schema = schema | draw.choice(
                (*_ANNOTATIONS, {"default": value}, {"default": None}, {"examples": [value]})
            )
        breach = draw.choice(form.spec.breaks) if with_breach else NO_BREACH
        return Sample(form.name, schema, value, breach, form.spec.core and not is_annotated)

    def _object(self, members: Sequence[Sample]) -> Sample:
        """Only the first member's breach is kept."""
        draw = self._draw
        names = draw.sample([*WORDS, *_AWKWARD_NAMES] if draw.chance(0.3) else WORDS, len(members))
        named = dict(sorted(zip(names, members, strict=True), key=lambda pair: pair[0]))
        required = list(named)[: len(named) if self._strict else draw.randint(0, len(named))]
        given = [name for name in named if name in required or name == names[0] or draw.chance(0.6)]
        schema: Json = {"type": "object", "properties": {name: each.schema for name, each in named.items()}}
        if required or draw.chance(0.3):
            schema["required"] = required
        if self._strict or draw.chance(0.4):
            schema["additionalProperties"] = False
        values = {name: named[name].value for name in given}
        about = ", ".join(each.about for each in members)
        sample = _inside(members[0], about, schema, lambda value: values | {names[0]: value})
        return replace(sample, is_core=all(each.is_core for each in members))


def _inside(inner: Sample, about: str, schema: Json, wrap: Callable[[Any], Any]) -> Sample:
    breach = NO_BREACH if inner.breach is NO_BREACH else wrap(inner.breach)
    return Sample(about, schema, wrap(inner.value), breach, inner.is_core)
