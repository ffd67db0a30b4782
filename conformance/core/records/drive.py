"""The `drive` section of a client's file: how to install the real program and give it a task."""

import re
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from conformance.core.jsonvalues import places
from conformance.core.records.base import Spec

PLACEHOLDER = re.compile(r"\$\{(\w+)\}")
_OF_THE_MACHINE = ("version", "processor", "baseline", "libc")
_OF_THE_TASK = (
    *("program", "node", "prompt", "model", "base_url", "api"),
    *("mcp_command", "mcp_program", "mcp_arguments"),
)


def _stays_inside(path: str) -> str:
    if not PurePosixPath(path).parts or path.startswith("/") or ".." in PurePosixPath(path).parts:
        raise ValueError("should be a relative path without `..`")
    return path


def _is_no_option(package: str) -> str:
    if not re.fullmatch(r"[\w@]\S*", package):
        raise ValueError("should be the name of a package")
    return package


RelativePath = Annotated[str, AfterValidator(_stays_inside)]
Package = Annotated[str, AfterValidator(_is_no_option)]


class Output(Spec):
    """Finds a text in the lines of JSON that the program prints. A path has dots between its keys."""

    where: dict[str, Any] = {}
    """The values that such a line has, by path."""
    at: str
    """The path of the text. It goes through arrays, whose texts are joined."""


class Drive(Spec):
    registry: Literal["npm", "pypi"]
    package: Package
    """The package that has the client's version number."""
    build: Package | None = None
    """What npm installs in its place, where the package only wraps a build for each machine."""
    companions: dict[Package, str] = {}
    """More packages, with the versions that go with the pinned client. Any other release gets the newest."""
    node: int | None = Field(default=None, ge=1)
    """The oldest major version of Node.js that it runs on, if it needs one."""
    program: RelativePath | None = None
    """A glob that finds the program under node_modules."""
    command: list[str] = []
    """Does one task and ends."""
    loop: RelativePath | None = None
    """A .py or .mjs program beside this file that does a task for each line of its input.

    It stands in for `command` where there is none, and saves the measurements a start for each task.
    """
    variables: dict[str, str] = {}
    files: dict[RelativePath, Any] = {}
    """Settings, by their path under HOME. A .json or .toml file is given as data, and any other as text."""
    mcp_files: dict[RelativePath, dict[str, Any]] = {}
    """What is merged into `files` if the task has an MCP server."""
    api_names: dict[str, str] = {}
    """What `${api}` is for each API, where the client has its own names for them."""
    api_roots: list[str] = []
    """The APIs for which `${base_url}` has no `/v1`, because the client adds it."""
    answers: Output = Output(at="answer")
    errors: list[Output] = [Output(at="error")]
    fallbacks: int = Field(default=0, ge=0, le=10)
    """The client answers this many 400s with a simpler request, and does not tell its user."""

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if not (self.command or self.loop):
            raise ValueError("needs `command` or `loop`")
        if self.loop and not self.loop.endswith((".py", ".mjs")):
            raise ValueError("`loop` should be a .py or .mjs file")
        if self.loop and self.loop.endswith(".mjs") and not self.node:
            raise ValueError("a .mjs `loop` needs `node`")
        if self.command and not any("${prompt}" in word for word in self.command):
            raise ValueError("`command` needs ${prompt}")
        for path, content in (*self.files.items(), *self.mcp_files.items()):
            if isinstance(content, dict) != path.endswith((".json", ".toml")) or not isinstance(
                content, dict | str
            ):
                raise ValueError(f"give {path} as keys and values if it is .json or .toml, and else as text")
        task = {*_OF_THE_TASK} - {name for name in ("program", "node") if not getattr(self, name)}
        _check_placeholders(self.build, {*_OF_THE_MACHINE})
        _check_placeholders([self.command, self.variables, self.files, self.mcp_files], task)
        return self


def _check_placeholders(data: Any, known: set[str]) -> None:
    for _, value in places(data):
        if isinstance(value, str) and (unknown := set(PLACEHOLDER.findall(value)) - known):
            raise ValueError(
                f"${{{min(unknown)}}} stands for nothing here; there are: {', '.join(sorted(known))}"
            )
