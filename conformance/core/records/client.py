"""A client's file: what it sends, which cases it needs, and what it was seen to make of each fault."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveFloat, PrivateAttr, model_validator

from conformance.core.ids import case_name
from conformance.core.records.base import Spec
from conformance.core.records.drive import Drive
from conformance.core.records.overflow import OverflowHandling
from conformance.core.records.tools import RequestShape, ToolHandling

Version = Annotated[str, Field(pattern=r"^[0-9A-Za-z][0-9A-Za-z_.+-]{0,39}$")]
Words = Annotated[str, Field(pattern=r"^\S.{0,59}$")]
Feature = Literal[
    "anything valid",
    "a doubtful request",
    "a JSON answer",
    "a tool choice",
    "custom tools",
    "developer messages",
    "hosted tools",
    "JSON mode",
    "namespaces",
    "one call at a time",
    "raw fields",
    "raw messages",
    "stored responses",
    "strict tools",
]
BySiteAndPath = dict[str, dict[str, str]]
"""Each value lists classes of value, with commas between them."""


class Need(Spec):
    name: Words
    """What a user loses when one of its cases fails."""
    cases: list[str] = Field(min_length=1)
    """Names or ids of cases, in which `*` is any text."""
    core: bool = False
    """Without it, an ordinary task fails."""
    rule: str | None = None
    """Only this rule's findings count against it."""
    only_if_failed: bool = False
    """Its cases cannot be judged on every server, so they count only where one breaks the client."""


class FieldEffects(Spec):
    """What came of changing one field at a time in a good exchange. Only the changes with an effect are listed."""

    classes: list[str] | None = None
    """The classes of value that were tried, if not all were."""
    breaks: BySiteAndPath = {}
    loses_reasoning: BySiteAndPath = {}


class Measurement(Spec):
    """What one release was seen to do on one API. A fault is a rule's id, or ID/CIRCUMSTANCE."""

    breaks: list[str] = []
    copes: list[str] = []
    tools: ToolHandling | None = None
    overflow: OverflowHandling | None = None
    fields: FieldEffects | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if both := set(self.breaks) & set(self.copes):
            raise ValueError(f"{min(both)} is in both `breaks` and `copes`")
        return self


Measured = dict[Version, dict[str, Measurement]]
"""By version, and then by API. `chat-stream` and `chat-plain` hold for one mode, and come before `chat`."""


class Timeouts(Spec):
    """The seconds that it waits, with its default settings."""

    headers: PositiveFloat | None = None
    """For the headers of an answer. Without this, it waits for ever."""
    silence: PositiveFloat
    """For the next byte."""
    keep_alives: PositiveFloat | None = None
    """For the next event of a stream, while only keep-alives come. Without this, any byte will do."""
    counted_events: list[str] = ["*"]
    """The names of the events that are no keep-alives to it, with `*` for any text. A comment is never one."""


class ClientFile(Spec):
    title: Words
    """Its name in a table."""
    label: Words = Field(default_factory=lambda fields: fields.get("title", ""))
    """Its name in a sentence."""
    kind: Literal["agent", "framework", "sdk"] = "agent"
    position: int = 100
    """Tables list the shipped clients by this, and then by name."""
    versions: list[Version] = Field(min_length=1)
    """The releases that the file describes, newest first."""
    apis: list[str] = Field(min_length=1)
    always_streams: bool = False
    sends: list[Feature] = []
    """What its requests can hold beyond messages and function tools."""
    timeouts: Timeouts | None = None
    needs: list[Need] = []
    """A finding counts against the first need that it fits. A client with no needs gets no verdict."""
    gets_by_without: list[str] = []
    """Cases that it also sends, and whose failure does not decide its verdict."""
    stream_helper_cases: list[str] = []
    """For a vendor's SDK: variants beyond its needs in which a server was seen to break its stream helper."""
    breaks: dict[str, str] = {}
    """Faults that were seen to break every version outside the measuring command, each with how it was seen."""
    copes: dict[str, str] = {}
    """Likewise, the faults that every version was seen to cope with."""
    requests: dict[str, RequestShape] = {}
    """By the name that a case gives as its `client`."""
    drive: Drive | None = None
    """How to install and run the real program."""
    measured: Measured = {}
    _path: Path = PrivateAttr(Path())

    @property
    def name(self) -> str:
        return self._path.stem.lower()

    @property
    def path(self) -> Path:
        """The file that it was read from. The programs that `drive` names lie beside it."""
        return self._path

    def read_from(self, path: Path) -> Self:
        self._path = path
        return self

    def may_need(self, case: str) -> bool:
        """It is false only if no need can list a variant of the case with this name."""
        return self._needed_names is None or case in self._needed_names

    @functools.cached_property
    def _needed_names(self) -> set[str] | None:
        names = {case_name(each) for need in self.needs for each in need.cases}
        return None if any("*" in each for each in names) else names

    def can_send(self, api: str, stream: bool) -> bool:
        return api in self.apis and (stream or not self.always_streams)

    def measurements(self, version: str, api: str, stream: bool) -> Iterator[Measurement]:
        """The one for this mode comes first."""
        sections = self.measured.get(version, {})
        yield from (
            sections[key] for key in (f"{api}-{'stream' if stream else 'plain'}", api) if key in sections
        )

    def tool_handling(self, api: str, version: str | None = None) -> ToolHandling:
        measured = (each.tools for each in self.measurements(version or self.versions[0], api, stream=True))
        return next(filter(None, measured), ToolHandling())

    def usual_request(self, api: str) -> str:
        """Names its first request shape on this API. It is empty if there is none."""
        return next((name for name, shape in self.requests.items() if shape.api == api), "")

    def is_broken_by(self, fault: str, version: str, api: str, stream: bool) -> bool | None:
        """None says that the fault was never put to this version."""
        seen: list[Measurement | ClientFile] = [*self.measurements(version, api, stream), self]
        for each in seen:
            if fault in each.breaks or fault in each.copes:
                return fault in each.breaks
        return None
