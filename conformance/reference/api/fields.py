"""Typed access to a request's JSON. Every complaint names the field."""

from collections.abc import Iterator
from typing import Any, TypeVar

from ..conversation import Json
from ..errors import RequestError

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
_KINDS = {str: "a string", bool: "a boolean", int: "an integer", list: "an array", dict: "an object"}


class Fields:
    """One JSON object. Null counts as absent, since clients write both; unknown keys are ignored."""

    def __init__(self, value: Any, path: str = "") -> None:
        if not isinstance(value, dict):
            raise RequestError("must be an object" if path else "The body must be an object.", path or None)
        self.raw: Json = value
        self._path = path

    def error(self, key: str, message: str, code: str = "invalid_value") -> RequestError:
        return RequestError(message, self._at(key), code)

    def has(self, key: str, kind: type = object) -> bool:
        return self.raw.get(key) is not None and isinstance(self.raw[key], kind)

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self.raw.get(key)
        if kind is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        if value is not None and type(value) is not kind:
            raise self.error(key, f"must be {_KINDS[kind]}", "invalid_type")
        return value

    def require(self, key: str, kind: type[T]) -> T:
        value = self.get(key, kind)
        if value is None:
            raise self.error(key, "is required", "missing_required_parameter")
        return value

    def require_items(self, key: str) -> Iterator["Fields"]:
        if not self.require(key, list):
            raise self.error(key, "must not be empty", "empty_array")
        return self.children(key)

    def require_present(self, key: str) -> None:
        if not self.has(key):
            raise self.error(key, "is required", "missing_required_parameter")

    def text(self, key: str) -> str:
        return self.get(key, str) or ""

    def one_of(self, key: str, options: tuple[Word, ...], default: Word | None = None) -> Word:
        value = self.require(key, str) if default is None or self.has(key) else default
        if value not in options:
            raise self.error(key, f"{value[:80]!r} is not supported; use one of {', '.join(options)}")
        return value

    def number(self, key: str, least: float, most: float, default: float) -> float:
        value = self.raw.get(key)
        if value is None:
            return default
        if type(value) not in (int, float) or not least <= value <= most:
            raise self.error(key, f"must be a number from {least} to {most}")
        return float(value)

    def integer(self, key: str, least: int, most: int = 2**63 - 1) -> int | None:
        value = self.get(key, int)
        if value is not None and not least <= value <= most:
            raise self.error(key, f"must be at least {least}" if value < least else f"must be at most {most}")
        return value

    def child(self, key: str) -> "Fields":
        return Fields(self.get(key, dict) or {}, self._at(key))

    def children(self, key: str) -> Iterator["Fields"]:
        for index, item in enumerate(self.get(key, list) or []):
            yield Fields(item, f"{self._at(key)}[{index}]")

    def refuse(self, harmless: dict[str, tuple[Any, ...]]) -> None:
        """Refuse parameters that would change the answer, unless they hold a value that does not."""
        for key, values in harmless.items():
            if self.has(key) and self.raw[key] not in values:
                raise self.error(key, "is not supported by this server", "unsupported_parameter")

    def _at(self, key: str) -> str:
        return f"{self._path}.{key}" if self._path else key
