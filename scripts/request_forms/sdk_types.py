"""Reads the type annotations of an SDK's request parameters."""

import os
import types
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from typing_extensions import get_type_hints, is_typeddict

_DISCRIMINATORS = ("type", "role")


@dataclass(frozen=True)
class Constant:
    """An enum's value, a boolean or null."""

    value: Any


@dataclass(frozen=True)
class Scalar:
    """A string, a number, or an object with keys of the user's own."""

    kind: type


@dataclass(frozen=True)
class Array:
    items: Any


@dataclass(frozen=True)
class Object:
    constants: dict[str, str]
    """The keys that tell it from the other members of a union."""
    keys: dict[str, Any]
    required: frozenset[str]


Member = Constant | Scalar | Array | Object


def members(hint: Any) -> Iterator[Member]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hasattr(hint, "__value__"):  # It is a type alias.
        yield from members(hint.__value__)
    elif origin in (typing.Required, typing.NotRequired, typing.Annotated):
        yield from members(arguments[0])
    elif origin in (typing.Union, types.UnionType):
        yield from (member for each in arguments for member in members(each))
    elif origin is typing.Literal:
        yield from map(Constant, arguments)
    elif hint is types.NoneType:
        yield Constant(None)
    elif hint is bool:
        yield from (Constant(True), Constant(False))
    elif hint in (str, int, float):
        yield Scalar(hint)
    elif hint is object or origin is dict:
        yield Scalar(dict)
    elif is_typeddict(hint):
        yield from _objects(hint)
    elif (origin or hint) in (typing.IO, os.PathLike):
        return  # The SDK sends such a file as a string.
    elif origin is not None and len(arguments) == 1:
        yield Array(arguments[0])
    elif not (
        isinstance(hint, type) and issubclass(hint, BaseModel)
    ):  # A reply's class repeats a parameter's.
        raise TypeError(f"no JSON form is known for the type {hint}")


def _objects(hint: Any) -> Iterator[Object]:
    """A class of several roles is one object for each, since servers treat each role in its own way."""
    keys = get_type_hints(hint, include_extras=True)
    origins: dict[str, object] = {key: typing.get_origin(inner) for key, inner in keys.items()}
    required = frozenset(key for key in keys if origins[key] is typing.Required)
    values = {
        key: [each.value for each in members(keys[key]) if isinstance(each, Constant)]
        for key in _DISCRIMINATORS
        if key in required
    }
    for role in values.get("role") or [None]:
        kind = {"type": values["type"][0]} if values.get("type") else {}
        constants = kind | ({"role": role} if role else {})
        is_fixed = {key for key in constants if key == "role" or len(values[key]) == 1}
        yield Object(constants, {key: inner for key, inner in keys.items() if key not in is_fixed}, required)
