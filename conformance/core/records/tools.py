"""Tools, toolsets, and the request shapes of real clients."""

from typing import Annotated, Any, Literal

from pydantic import Field

from conformance.core.records.base import Spec

MAX_PADDING = 1_000_000
Rewrite = Literal[
    "booleans-to-strings",
    "const-to-enum",
    "infer-type",
    "add-items",
    "add-properties",
    "add-root-properties",
    "close-objects",
    "close-root",
    "close-unless-set",
    "open-bare-objects",
    "open-bare-arguments",
    "drop-root-description",
    "drop-root-title",
    "add-root-required",
    "require-all",
    "one-of-to-any-of",
    "sort-properties",
    "inline-references",
    "prune-definitions",
    "empty-references",
]


class Tool(Spec):
    type: Literal["function", "custom", "namespace", "hosted"] = "function"
    """Not every API has every type. A `hosted` tool is sent as {"type": name}."""
    name: str
    description: str | None = None
    parameters: dict[str, Any] | None = None
    strict: bool | None = None
    tools: list["Tool"] = []
    """A namespace's functions."""
    extra: dict[str, Any] = {}
    """More fields for the tool's object, sent as they are."""
    pad_to: int = Field(default=0, ge=0, le=MAX_PADDING)
    """Lengthen the description with neutral prose until the tool is about this many bytes of JSON."""


class Toolset(Spec):
    purpose: str
    server: str | None = None
    """The MCP server's name in tool names, where it is not the file's."""
    tools: list[Tool]


class Passage(Spec):
    text: str
    pad_to: int = Field(default=0, ge=0, le=MAX_PADDING)
    """Lengthen the text with neutral prose to this many bytes."""


class Opening(Spec):
    role: Literal["system", "developer", "user"]
    parts: list[Passage]


class ToolHandling(Spec):
    """What a client does to the tools of an MCP server before it sends them."""

    name: str = Field(default="{server}_{tool}", pattern=r"\{tool\}")
    namespace: str | None = None
    """The tools go into one namespace of this name."""
    name_keeps: str | None = "_-"
    """Beside ASCII letters and digits, a name keeps these characters; any other becomes `_`. Null keeps all."""
    name_limit: int | None = Field(default=None, ge=16)
    keeps: list[str] | None = None
    """The only keywords of a schema that are sent."""
    drops: list[str] = []
    rewrites: list[Rewrite] = []
    """These steps are taken in order, before any keyword is dropped."""
    shrinks_past: int | None = Field(default=None, ge=1)
    """A schema of more bytes than this loses its descriptions, then its definitions, its depth and its unions."""
    strict: bool | None = None


class HistoryEdit(Spec):
    """A change to each message or item of the history that has the values of `where`."""

    where: dict[str, Any] = Field(min_length=1)
    """Values by path, with dots between a path's keys. Null also fits an absent key."""
    omit: bool = False
    """Leave the entry out."""
    drop: list[str] = []
    """Keys to take out."""
    set: dict[str, Any] = {}
    """Keys to put in. A string `$PATH` stands for that value of the entry."""


class RequestShape(Spec):
    """What a real client puts around every task."""

    purpose: str
    api: str
    version: str | None = None
    """The release that sends this, if it is not the newest."""
    headers: dict[
        Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")],
        Annotated[str, Field(pattern=r"^[!-~]([ -~]*[!-~])?$")],
    ] = {}
    query: Annotated[str, Field(pattern=r"^[\w=&.-]*$")] = ""
    """The text after the `?` of every request's URL."""
    fields: dict[str, Any] = {}
    """Top-level fields of every request."""
    omit: list[str] = []
    """Top-level fields that the suite sends, and this client does not. `tools.strict` is that key of each tool."""
    history: list[HistoryEdit] = []
    """How its messages differ from those that the suite writes."""
    size: int = Field(default=0, ge=0, le=MAX_PADDING)
    """The bytes of its real first request, where the texts and tools here are shorter."""
    instructions: Passage | None = None
    opening: list[Opening] = []
    tools: list[Tool] = []
    tool_fields: dict[str, Any] = {}
    """More fields for each of a case's own tools, which stand for those that a framework's user writes."""
    mcp_tools: list[Tool] = []
    """Tools that the client adds once any MCP server is configured."""
    mcp_style: Literal["flat", "prefixed", "namespace"] | None = None
    """In place of its client's way: `flat` is SERVER_tool, `prefixed` mcp__SERVER__tool, and `namespace` Codex's."""
    item_ids: bool = False
    """Every input item has an `id`, and replayed ones keep their `status`."""
    cache_control: bool = False
    """The system text and the last message are marked as places to cache up to."""
    mcp_result_parts: bool = False
    """The result of an MCP call is an array of `input_text` parts."""


class ClientShape(RequestShape):
    """A shape with the name of its client. A user may write one as a file of its own."""

    client: str
