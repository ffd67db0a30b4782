"""A runner file: how to build, start and recognise one server."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from conformance.errors import InputError
from conformance.files import MIB, read_text
from conformance.paths import RUNNERS

# `{{end}}` and `${name}` belong to other languages, and are left alone.
_PLACEHOLDER = re.compile(r"(?<![{$])\{([a-z_]+)\}")
_PLACEHOLDERS = frozenset(
    {"binary", "context", "dialect", "folder", "gguf", "here", "model", "port", "python", "threads"}
)

_TEXT, _NAME, _URL_PATH = r"^[^\x00]*$", r"^\w[\w.-]*$", r"^/[!-~]*$"
_GLOB = r"^\w[\w.-]*(/(\*|\w[\w.-]*))*$"
_PATTERN_IN_WORDS = {
    _GLOB: "must be a path inside the cache, where * stands for one folder",
    _TEXT: "must hold no NUL character",
    _NAME: "must be a name of letters, digits, _, . and -",
    _URL_PATH: "must start with / and hold no spaces",
}

Text = Annotated[str, StringConstraints(pattern=_TEXT)]
Name = Annotated[str, StringConstraints(pattern=_NAME)]
UrlPath = Annotated[str, StringConstraints(pattern=_URL_PATH)]
Command = Annotated[list[Text], Field(min_length=1)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Binary(_Table):
    name: Text
    cached: Annotated[str, StringConstraints(pattern=_GLOB)] | None = None
    install: str | None = None


class Need(_Table):
    program: Text
    install: str


class Build(_Table):
    llama_cpp_python: Name
    cmake_args: list[Text] = []
    needs: list[Need] = []


class Device(_Table):
    backend: Literal["cpu", "cuda", "vulkan", "rocm", "metal", "sycl"]
    system: Literal["Darwin", "Linux"] | None = None
    probe: Command | None = None
    pattern: re.Pattern[str] = re.compile(".+")


class Runner(_Table):
    name: str
    here: Path
    description: str = ""
    command: Command
    args: list[Text] = []
    ready: UrlPath = "/v1/models"
    base: UrlPath = "/v1"
    model: Text = "scripted"
    start_timeout: int = Field(default=300, ge=1, le=86400)
    setup: list[Command] = []
    version: Command | None = None
    env: dict[Name, Text] = {}
    files: dict[Name, str] = {}
    dialects: dict[str, dict[Name, str]] = {}
    binary: Binary | None = None
    requirements: list[Text] = []
    build: Build | None = None
    device: Device | None = None

    @property
    def is_reference(self) -> bool:
        return "conformance.reference" in self.command

    def _templates(self) -> Iterator[str]:
        for command in (self.command, self.args, self.version or [], *self.setup):
            yield from command
        for table in (self.env, self.files, *self.dialects.values()):
            yield from table.values()

    @model_validator(mode="after")
    def _check_placeholders(self) -> Self:
        used = {name for text in self._templates() for name in _PLACEHOLDER.findall(text)}
        if unknown := sorted(used - _PLACEHOLDERS):
            raise ValueError(
                f"unknown placeholder {{{unknown[0]}}}; known: {', '.join(sorted(_PLACEHOLDERS))}"
            )
        if "port" not in used:
            raise ValueError("nothing tells the server its {port}")
        if ("binary" in used) != (self.binary is not None):
            raise ValueError("{binary} and the [binary] table go together")
        return self


def fill(template: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: values[match[1]], template)


def shipped_runners() -> list[str]:
    return sorted(path.stem for path in RUNNERS.glob("*.toml"))


def load_runner(name_or_toml_path: str) -> Runner:
    """A shipped runner by name, or the user's own by path."""
    if name_or_toml_path.lower().endswith(".toml") or "/" in name_or_toml_path:
        path = Path(name_or_toml_path).expanduser()
    else:
        path = _shipped(name_or_toml_path)
    table = _read(path)
    for derived in ("name", "here"):
        if derived in table:
            raise InputError(f"{path}: {derived}: this comes from the file's path; remove it")
    try:
        return Runner.model_validate(table | {"name": path.stem, "here": path.parent.absolute()})
    except ValidationError as error:
        # A misspelt key is also a missing one; the misspelling is the cause.
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        field = ".".join(map(str, problem["loc"]))
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "string_pattern_mismatch":
            message = _PATTERN_IN_WORDS[problem["ctx"]["pattern"]]
        if problem["type"] == "extra_forbidden":
            message = "unknown key"
        raise InputError(": ".join(filter(None, [str(path), field, message]))) from None


def _shipped(name: object) -> Path:
    known = shipped_runners()
    if str(name).strip().lower() not in known:
        raise InputError(f"no runner is named {name!r}; give a .toml file or one of: {', '.join(known)}")
    return RUNNERS / f"{str(name).strip().lower()}.toml"


def _read(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path, MIB))
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply") from None
    if "extends" not in table:
        return table
    try:
        merged = _read(_shipped(table.pop("extends")))
    except InputError:
        raise InputError(f"{path}: extends: must be one of {', '.join(shipped_runners())}") from None
    for key, value in table.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merged[key] | value if both_tables else value
    return merged
