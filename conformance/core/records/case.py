"""A case file, as its author writes it."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from conformance.core.images import WRITTEN
from conformance.core.records.base import Spec
from conformance.core.records.request_forms import FormLevel
from conformance.core.records.schema_forms import SchemaFormsUse
from conformance.core.records.script import Part, Phrase, Raw, Tripwire, Write
from conformance.core.records.tools import Tool
from conformance.core.records.upstream import Behaviour

# Templates may escape these, so a cue that held one could miss the rendered prompt.
_UNSAFE_IN_A_CUE = re.compile(r"[^ -~]|[\"'\\<>&]")
MIN_CUE = 8
# Fixed for format 1, so that a new API never adds ids to cases that users already have.
DEFAULT_APIS = ["chat", "responses"]


class _WithApiKeys(Spec):
    """Also takes a key for each API. The names of the APIs come as the validation's context."""

    model_config = ConfigDict(extra="allow")

    @property
    def by_api(self) -> dict[str, Any]:
        return {api: value for api, value in (self.model_extra or {}).items() if value is not None}

    def _check_api_keys(self, apis: Collection[str] | None, kind: Literal["list_type", "dict_type"]) -> None:
        for key, value in (self.model_extra or {}).items():
            if key not in (apis or DEFAULT_APIS):
                error: Literal["extra_forbidden", "list_type", "dict_type"] = "extra_forbidden"
            elif value is not None and not isinstance(value, list if kind == "list_type" else dict):
                error = kind
            else:
                continue
            raise ValidationError.from_exception_data(
                "case", [{"type": error, "loc": (key,), "input": value}]
            )


class Message(_WithApiKeys):
    """Made-up history: one neutral message, or under each API's name a list of raw ones."""

    system: str | None = None
    developer: str | None = None
    user: str | None = None
    assistant: list[Part] | None = None
    results: list[str] | None = None
    """Answers to the calls of the assistant message before, in order."""

    @model_validator(mode="after")
    def _one_kind(self, info: ValidationInfo) -> Self:
        self._check_api_keys(info.context, "list_type")
        kinds = {"raw" if key in self.by_api else key for key, value in self if value is not None}
        if len(kinds) != 1:
            raise ValueError("needs exactly one role, or a list of raw messages for each API")
        return self


class NamedChoice(Spec):
    name: str


class Settings(_WithApiKeys):
    """Request parameters, each written in its API's own form. Under an API's name go `fields` for it alone."""

    tool_choice: Literal["auto", "none", "required"] | NamedChoice | None = None
    parallel_tool_calls: bool | None = None
    max_tokens: int | None = Field(default=None, ge=1)
    json_output: Literal["object"] | dict[str, Any] | None = None
    """`object` for JSON mode, or a strict JSON Schema."""
    fields: dict[str, Any] = {}
    """Top-level fields for every API, sent as they are."""
    omit: list[str] = []
    """Top-level fields to leave out."""
    key_header: str | None = None
    """Send the key only in this header, one of those in which the API takes it."""
    body: str | None = None
    """The whole body, for what is not even JSON."""

    @model_validator(mode="after")
    def _known_apis(self, info: ValidationInfo) -> Self:
        self._check_api_keys(info.context, "dict_type")
        return self

    def raw_fields(self, api: str) -> dict[str, Any]:
        return {**self.fields, **self.by_api.get(api, {})}


class Expect(Spec):
    answer: Literal["served", "cut", "refused", "served-or-refused", "overflow"] = "served"
    """`cut`: the output limit ends it. `refused`: a 4xx. `overflow`: a 4xx or a failure event."""
    reply: list[Part] | None = None
    """What the client should get, where that is not what the model says."""
    agreed: bool = True
    """Set it to false where servers may differ: another reply, or a refusal, is then only a note."""
    more_input: int | None = Field(default=None, ge=1)
    """At least this many more input tokens are reported than for the turn before."""
    keeps: list[Phrase] = []
    """Words of an irregular script that have to reach the client in some form, unless it gets an error."""
    gradual: bool = False
    """This long answer, and those before it, arrive as they are generated. The first turn is a short one."""
    draws: bool = False
    """The message holds the cue for drawing tokens, and the draws have to fit the request's sampling settings."""
    cached: bool = False
    """This turn reuses the prompt of the turn before, if the server reported cached tokens for a repeated request."""
    wanted_by: str | None = None
    """A real client that sends this request, though the specification lets a server refuse it."""


class TurnSpec(Spec):
    """One request, and what the model says to it."""

    fresh: bool = False
    """Start a new conversation."""
    after: int | None = Field(default=None, ge=1)
    """Continue from the reply to this turn, counted from 1, in place of the turn before."""
    tools: list[str | Tool] | None = None
    """This turn's tools, in place of the case's."""
    results: list[str] | None = None
    """Answers to the calls that the server made in the turn before, in order."""
    history: list[Message] = []
    """Made-up messages, between `results` and `user`."""
    user: str | None = None
    filler: int = Field(default=0, ge=0, le=2_000_000)
    """Words appended to `user`, each at least one token."""
    filler_first: bool = False
    """Put those words before `user`."""
    cue: str | None = Field(default=None, min_length=MIN_CUE)
    """The phrase that picks this script. By default, the longest plain run of the last message."""
    request: Settings = Settings()
    model: list[Part] = []
    """What the model says. Without it, the request only has to succeed."""
    contrary: list[Part] | None = None
    """What the model tries first, against the request. It falls back on `model` where the server forbids it."""
    tripwire: Tripwire | None = None
    mirror: bool = False
    """Compare the prompt with the template's rendering. With `model`, this is a request of its own."""
    expect: Expect = Expect()
    twin: bool = False
    """Also send the request with streaming switched; both answers have to agree."""
    also: list[str] = []
    """Side requests of the API to make from this turn's, such as `count_tokens`."""
    hang_up_after: int | None = Field(default=None, ge=1)
    """Close the connection after this many bytes of the body. The answer is not judged."""

    upstream: Behaviour | None = None
    """What our upstream does behind a gateway. The case then runs only where there is one."""

    @property
    def cue_phrase(self) -> str | None:
        """The cue, or None if the turn has no message to take one from."""
        if self.cue:
            return self.cue
        said = [*(self.results or ())]
        for message in self.history:
            said += message.results or ([message.user] if message.user else [])
        said += [self.user] if self.user else []
        said = [WRITTEN.sub("\n", text) for text in said if not text or WRITTEN.sub("", text).strip()]
        runs = [run.strip() for run in _UNSAFE_IN_A_CUE.split(said[-1])] if said else []
        return max(runs, key=len, default=None)

    @property
    def expected_reply(self) -> list[Part]:
        return self.model if self.expect.reply is None else self.expect.reply

    @property
    def only_mirrors(self) -> bool:
        return self.mirror and "model" not in self.model_fields_set

    @property
    def has_slip(self) -> bool:
        return any(not isinstance(part, Raw) and part.write.slip for part in self.model)

    @property
    def needs_script(self) -> bool:
        """Whether the turn is about something that no other model can be seen to do."""
        spelt = any(isinstance(part, Raw) or part.write != Write() for part in self.model)
        seen_only_there = self.expect.keeps or (self.tripwire and self.tripwire.found)
        return spelt or self.expect.reply is not None or bool(seen_only_there)

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if any(isinstance(part, Raw) for part in self.expected_reply):
            raise ValueError("a `raw` script needs an `expect.reply` of reasoning, text and calls")
        about_the_reply = self.contrary or self.tripwire or self.expect.reply or self.expect.keeps
        if "model" not in self.model_fields_set and (about_the_reply or self.expect.answer == "cut"):
            raise ValueError("needs `model`: what the model says")
        if self.expect.agreed and self.has_slip:
            raise ValueError("a `slip` needs `expect: {agreed: false}`")
        if "model" in self.model_fields_set and len(self.cue_phrase or "") < MIN_CUE:
            raise ValueError(
                f"needs a `cue`, or a last message with {MIN_CUE} plain ASCII characters in a row"
            )
        if self.fresh and self.after:
            raise ValueError("`fresh` and `after` exclude each other")
        if self.filler and self.user is None:
            raise ValueError("`filler` needs `user`")
        return self


class CaseSpec(Spec):
    """One case. Its name is its path in the catalogue, and its family the first folder."""

    purpose: str = Field(min_length=1)
    sources: list[Annotated[str, Field(pattern=r"^[\w.-]+/[\w.-]+#\d+$")]] = []
    """The reports behind it, as owner/repo#N."""
    parameters: dict[str, list[Any] | dict[str, Any]] = {}
    """Values, or labels with values, for `${name}` and `${name.field}`. The case runs for each combination."""
    apis: list[str] = Field(default=DEFAULT_APIS, min_length=1)
    """The APIs to run on. Without it, a shipped case runs on every API, and any other on chat and responses."""
    not_on: dict[str, str] = {}
    """APIs to leave out of that default, each with the reason."""
    stream: list[bool] = Field([True, False], min_length=1)
    dialects: list[str] | None = None
    """Only these dialects can say the script."""
    tags: list[Literal["costly", "arithmetic", "smoke"]] = []
    """pytest marks. `costly` cases are opt-in on any model."""
    client: str | None = None
    """A request shape of a client. It decides the API, and streams."""
    abridged: bool = False
    """Send the client's texts without their padding, and only the tools that the model calls."""
    driver: str | None = Field(default=None, pattern=r"^[a-z0-9._-]+@[0-9A-Za-z_.+-]+$")
    """A real CLI, as NAME@VERSION, that makes the requests itself. Runs only with `--client`."""
    needed_by: list[str] = []
    """Clients that cannot work unless this case holds, besides `client`."""
    needs: list[str] = []
    """Optional features. Where the server refuses one, the case is `unsupported`."""
    sent_by: list[str] = []
    """Clients that are known to send such a request, where its settings or its history suggest otherwise."""
    delivery: Literal["in-turn", "overlap", "one-connection", "stored", "item-references"] = "in-turn"
    """`overlap` sends all turns at once, each a conversation of its own. The last two name earlier replies by id."""
    alone: bool = False
    """No other case runs meanwhile. Implied by `overlap`, `one-connection` and `hang_up_after`."""
    forms: FormLevel | None = None
    """Send the API's request forms of this level, each in the turn that gives the answer it needs."""
    system: str | None = None
    tools: list[str | Tool] = []
    """Tools, names from toolsets/common.yaml, or `NAME/*` for a whole toolset."""
    mcp: list[str] = []
    """Files of toolsets/, offered as a client offers an MCP server."""
    request: Settings = Settings()
    """The settings of every turn; a turn's own `request` overrides them field by field."""
    schema_forms: SchemaFormsUse | None = None
    """Forms of JSON Schema to pack into the request of the case's one turn."""
    turns: list[TurnSpec] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_a_turn_for_its_forms(self) -> Self:
        turn, *others = self.turns
        if forms := self.schema_forms:
            known = {"user", "cue", *(("model", "contrary") if forms.use == "offered" else ())}
            if others or not turn.user or turn.model_fields_set - known:
                raise ValueError(f"`schema_forms` needs one turn, with only: {', '.join(sorted(known))}")
            if len(turn.cue_phrase or "") < MIN_CUE:
                raise ValueError(
                    f"`schema_forms` needs a `user` with {MIN_CUE} plain ASCII characters in a row"
                )
        return self
