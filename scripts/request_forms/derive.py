"""Walks an SDK's request type, and makes a form of each key, union member, enum value, null and empty value."""

import importlib
import json
import pkgutil
import typing
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from conformance.apis.common.api import Api
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, compact
from conformance.core.records.request_forms import ID, TEXT, Form, FormLevel
from conformance.core.yamlfile import load_yaml
from scripts.request_forms.notes import ANY_VALUE, BELOW, BELOW_OR_NULL, HERE, Notes, patterns_of
from scripts.request_forms.sdk_types import Array, Constant, Member, Object, Scalar, members

_LEVELS: tuple[FormLevel, ...] = typing.get_args(FormLevel)
_USUAL: dict[type, Any] = {str: "sample", int: 1, float: 0.5, dict: {"topic": "tides"}}
_UNCHECKED_TEXT = "Some words."
_LONGEST_IN_A_NAME = 24


@dataclass(frozen=True)
class _Variant:
    """A form, as the value of the key or the list that the walk has come back to."""

    name: str
    value: Any
    parent: str | None = None
    is_enum: bool = False


def notes_path(api: Api) -> Path:
    return Path(__file__).with_name(f"{api.name}.yaml")


def forms_file(api: Api) -> str:
    """It has one form on each line, so that a diff shows what a new SDK brings."""
    notes = load_yaml(notes_path(api)).parse(Notes)
    package = notes.root.partition(".")[0]
    head = {
        "source": f"{package} {importlib.import_module(package).__version__}",
        "stop_field": notes.stop_field,
    }
    forms = derive(api, notes, pkgutil.resolve_name(notes.root))
    lines = (json.dumps(form.model_dump(exclude_defaults=True), ensure_ascii=False) for form in forms)
    return json.dumps(head)[:-1] + ', "forms": [\n' + ",\n".join(lines) + "\n]}\n"


def derive(api: Api, notes: Notes, root: Any) -> list[Form]:
    """Raises InputError if the notes say nothing of a form, or name one that is gone."""
    walk, (request,) = _Walk(notes), members(root)
    assert isinstance(request, Object)
    forms: dict[str, Form] = {}
    unknown = []
    for key, hint in request.keys.items():
        for variant in walk.variants(hint, key):
            if variant.name in forms or (variant.parent and variant.parent not in forms):
                continue
            if (level := walk.level(variant)) is None:
                unknown.append(variant.name)
            elif level != "left out":
                least = forms[variant.parent].level if variant.parent else "served"
                forms[variant.name] = _form(api, notes, key, variant, max(level, least, key=_LEVELS.index))
    # An SDK sends a None that it is given, whatever its type says. That may be refused, but not with a 5xx.
    for key in sorted({key for form in forms.values() for key in form.fields} - request.required):
        forms.setdefault(name := _name(key, None), Form(name=name, level="refusable", fields={key: None}))
    problems = [f"say whether a server may refuse {name}" for name in unknown]
    problems += [f"no form matches {pattern}" for pattern in notes.unused()]
    if problems:
        raise InputError("\n".join(f"{notes_path(api)}: {problem}" for problem in problems))
    return [*forms.values(), *notes.more]


def _form(api: Api, notes: Notes, key: str, variant: _Variant, level: FormLevel) -> Form:
    needs: Json = {}
    for pattern, more in notes.needs.items():
        needs = more | needs if notes.first([pattern], variant.name, BELOW) else needs
    # A server may skip what it need not serve, so only then does a text have to reach the model.
    value = variant.value if level == "served" else _unchecked(variant.value)
    if key == api.history_field:
        needs["history"] = [
            each for entry in needs["history"] for each in (value if entry == HERE else [entry])
        ]
    elif key == "tools" and value:
        needs["tools"] = value
    else:
        needs["fields"] = {**needs.get("fields", {}), key: value}
    known_as = notes.known_as.get(notes.first(notes.known_as, variant.name) or "")
    return Form(name=variant.name, level=level, parent=variant.parent, known_as=known_as, **needs)


@dataclass(frozen=True)
class _Walk:
    notes: Notes

    def level(self, variant: _Variant) -> FormLevel | typing.Literal["left out"] | None:
        notes, name = self.notes, variant.name
        if level := self._level_by_whole_name(name):
            return level
        if notes.first(patterns_of(notes.left_out), name, BELOW):
            return "left out"
        if not self._enters(name) or notes.first(patterns_of(notes.refusable), name, BELOW):
            return "refusable"
        if name.endswith((': ""', ": []")):
            return "refusable"
        if notes.first(patterns_of(notes.ignorable), name, BELOW_OR_NULL):
            return "ignorable"
        is_listed = notes.first(notes.served, name, "" if variant.is_enum else ANY_VALUE)
        return "served" if is_listed or name.endswith(": null") else None

    def _level_by_whole_name(self, name: str) -> FormLevel | typing.Literal["left out"] | None:
        notes = self.notes
        sections: dict[FormLevel | typing.Literal["left out"], list[str]] = {
            "left out": [*patterns_of(notes.left_out)],
            "refusable": [*patterns_of(notes.refusable)],
            "ignorable": [*patterns_of(notes.ignorable)],
            "served": notes.served,
        }
        named = (level for level, patterns in sections.items() if notes.first({name} & {*patterns}, name))
        return next(named, None)

    def _enters(self, name: str) -> bool:
        closed = patterns_of(self.notes.not_entered)
        return bool(self._level_by_whole_name(name)) or not self.notes.first(closed, name)

    def variants(self, hint: Any, path: str) -> Iterator[_Variant]:
        for member in members(hint):
            match member:
                case Constant(value):
                    yield _Variant(_name(path, value), value, is_enum=isinstance(value, str))
                case Scalar(kind):
                    empty: list[Any] = [kind()] if kind in (str, dict) and not path.endswith("[]") else []
                    yield from (
                        _Variant(_name(path, each), each) for each in (*self._values(kind, path), *empty)
                    )
                case Array(items):
                    yield from self._in_array(items, path)
                case Object():
                    yield from self._in_object(member, path)

    def _in_array(self, items: Any, path: str) -> Iterator[_Variant]:
        for variant in self.variants(items, f"{path}[]"):
            yield replace(variant, value=[variant.value])
            is_a_part = isinstance(variant.value, dict) and variant.value.get("text") == TEXT
            if is_a_part and variant.parent is None:
                yield _Variant(f"{variant.name}: twice", [variant.value] * 2, variant.name)
        yield _Variant(_name(path, []), [])

    def _in_object(self, member: Object, outer: str) -> Iterator[_Variant]:
        path = _labelled(outer, member)
        smallest = self._smallest(member, outer)
        name = path if path.endswith("]") else _name(path, smallest)
        yield _Variant(name, smallest)
        if not self._enters(name):
            return
        rest = _unchecked(smallest)
        for key, hint in member.keys.items():
            if key in smallest and key not in member.required:
                yield _Variant(f"{path}.{key}: absent", {k: v for k, v in rest.items() if k != key}, name)
            same_as_the_smallest: set[str | None] = {None}
            for variant in self.variants(hint, f"{path}.{key}"):
                if key in smallest and variant.value == smallest[key]:
                    same_as_the_smallest.add(variant.name)
                else:
                    parent = name if variant.parent in same_as_the_smallest else variant.parent
                    yield replace(variant, value=rest | {key: variant.value}, parent=parent)

    def _smallest(self, member: Member, path: str) -> Any:
        match member:
            case Constant(value):
                return value
            case Scalar(kind):
                return self._values(kind, path)[0]
            case Array(items):
                return [self._smallest(next(members(items)), f"{path}[]")]
        path = _labelled(path, member)
        given: Json = self.notes.always.get(self.notes.first(self.notes.always, path) or "", {})
        needed = (key for key in member.keys if key in member.required - {*given, *member.constants})
        inner = {key: self._smallest(next(members(member.keys[key])), f"{path}.{key}") for key in needed}
        return member.constants | inner | given

    def _values(self, kind: type, path: str) -> list[Any]:
        listed = self.notes.values.get(self.notes.first(self.notes.values, path) or "", [])
        fitting = [each for each in listed if isinstance(each, (int, float) if kind is float else kind)]
        return fitting or [_USUAL[kind]]


def _labelled(path: str, member: Object) -> str:
    label = ",".join(f"{key}={value}" for key, value in member.constants.items())
    return f"{path.removesuffix('[]')}[{label}]" if label else path


def _name(path: str, value: Any) -> str:
    """A value that is only a sample is named by its type."""
    written = compact(value)
    if isinstance(value, dict) and value:
        written = "an object"
    elif TEXT in written or ID in written or (len(written) > _LONGEST_IN_A_NAME and " " in written):
        written = "a string"
    return f"{path}: {written}"


def _unchecked(value: Any) -> Any:
    return json.loads(json.dumps(value).replace(TEXT, _UNCHECKED_TEXT))
