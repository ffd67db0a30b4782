"""A runner file: how to build, start and recognise one server."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from conformance.core.records.base import Spec

# `{{end}}` and `${name}` belong to other languages, and are left alone.
PLACEHOLDER = re.compile(r"(?<![{$])\{([a-z_]+)\}")
_PLACEHOLDERS = frozenset(
    {
        "binary",
        "context",
        "dialect",
        "folder",
        "gguf",
        "here",
        "hf",
        "key",
        "mmproj",
        "model",
        "port",
        "python",
        "threads",
        "upstream",
    }
)

_MMPROJ = "{mmproj}"

_TEXT, _NAME, _URL_PATH = r"^[^\x00]*$", r"^\w[\w.-]*$", r"^/[!-~]*$"
_GLOB = r"^\w[\w.-]*\*?(/(\*|\w[\w.-]*))*$"
PATTERN_IN_WORDS = {
    _GLOB: "must be a path inside the cache, where * stands for one folder, or ends the first",
    r"^\d+(\.\d+)*$": "must be a version, such as 0.30",
    _TEXT: "must hold no NUL character",
    _NAME: "must be a name of letters, digits, _, . and -",
    _URL_PATH: "must start with / and hold no spaces",
}

Word = Annotated[str, StringConstraints(pattern=_TEXT)]
Name = Annotated[str, StringConstraints(pattern=_NAME)]
UrlPath = Annotated[str, StringConstraints(pattern=_URL_PATH)]
Command = Annotated[list[Word], Field(min_length=1)]


class _Table(Spec):
    model_config = ConfigDict(strict=True)


class Binary(_Table):
    name: Word
    cached: Annotated[str, StringConstraints(pattern=_GLOB)] | None = None
    install: str | None = None


class Engine(Binary):
    """A second program, to which the server hands the model."""

    bundled: list[Word] = []
    """Where the server keeps its own copy, from its program's folder. Without this it looks on PATH."""


class Need(_Table):
    program: Word
    install: str


class Build(_Table):
    llama_cpp_python: Name
    cmake_args: list[Word] = []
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
    args: list[Word] = []
    ready: UrlPath = "/v1/models"
    base: UrlPath = "/v1"
    model: Word = "scripted"
    start_timeout: int = Field(default=300, ge=1, le=86400)
    setup: list[Command] = []
    version: Command | None = None
    env: dict[Name, Word] = {}
    named_env: list[Name] = []
    files: dict[Name, str] = {}
    dialects: dict[str, dict[Name, str]] = {}
    dialect_args: dict[str, list[Word]] = {}
    reasoning_args: dict[str, list[Word]] = {}
    setup_notes: dict[str, str] = {}
    min_version: Annotated[str, StringConstraints(pattern=r"^\d+(\.\d+)*$")] = "0"
    default_temperature: float | None = Field(default=None, ge=0, le=2)
    never_run: bool = False
    all_interfaces: bool = False
    binary: Binary | None = None
    engine: Engine | None = None
    requirements: list[Word] = []
    build: Build | None = None
    device: Device | None = None

    @property
    def is_reference(self) -> bool:
        return "conformance.reference" in self.command

    @property
    def served_dialects(self) -> list[str]:
        """The list is empty if the runner can serve any dialect."""
        return [*(self.dialects | self.dialect_args)]

    def words_for(self, dialect: str) -> list[str]:
        """Gives the server's command line, with its placeholders still in it."""
        return [*self.command, *self.args, *self.dialect_args.get(dialect, [])]

    def with_reasoning_args(self, dialect: str) -> Self:
        """Puts the dialect's to use. They come first, so a file that extends this one can overrule them."""
        unused = dict(self.reasoning_args)
        words = [*self.args, *unused.pop(dialect, [])]
        return self.model_copy(update={"args": words, "reasoning_args": unused})

    def uses(self, placeholder: str) -> bool:
        return any(placeholder in PLACEHOLDER.findall(text) for text in self._templates())

    def without_projector(self) -> Self:
        """Leaves out each word, variable and line of a file that has `{mmproj}`, and the option before such a word."""

        def words(command: list[str]) -> list[str]:
            pairs = zip(command, [*command, ""][1:], strict=True)
            return [
                word
                for word, value in pairs
                if _MMPROJ not in word and not (word[:1] == "-" and value[:1] != "-" and _MMPROJ in value)
            ]

        def lines(files: dict[str, str]) -> dict[str, str]:
            return {name: re.sub(f".*{re.escape(_MMPROJ)}.*\n?", "", text) for name, text in files.items()}

        return self.model_copy(
            update={
                "command": words(self.command),
                "args": words(self.args),
                "setup": [*map(words, self.setup)],
                "dialect_args": {name: words(each) for name, each in self.dialect_args.items()},
                "env": {name: text for name, text in self.env.items() if _MMPROJ not in text},
                "files": lines(self.files),
                "dialects": {name: lines(each) for name, each in self.dialects.items()},
            }
        )

    def _templates(self) -> Iterator[str]:
        for command in (
            self.command,
            self.args,
            self.version or [],
            *self.setup,
            *self.dialect_args.values(),
            *self.reasoning_args.values(),
        ):
            yield from command
        for table in (self.env, self.files, *self.dialects.values()):
            yield from table.values()

    @model_validator(mode="after")
    def _check_placeholders(self) -> Self:
        used = {name for text in self._templates() for name in PLACEHOLDER.findall(text)}
        if unknown := sorted(used - _PLACEHOLDERS):
            raise ValueError(
                f"unknown placeholder {{{unknown[0]}}}; known: {', '.join(sorted(_PLACEHOLDERS))}"
            )
        if "port" not in used:
            raise ValueError("nothing tells the server its {port}")
        if ("binary" in used) != (self.binary is not None):
            raise ValueError("{binary} and the [binary] table go together")
        if self.engine and self.engine.bundled and not self.binary:
            raise ValueError("a bundled engine needs the [binary] table")
        if unset := [name for name in self.named_env if name not in self.env]:
            raise ValueError(f"named_env: {unset[0]} is not in [env]")
        return self
