"""The results file: what a run found, and on what."""

from typing import Any, Literal

from conformance.terms import Api, Client, Level, Mode, Outcome
from conformance.wire.exchange import Record


class Excerpt(Record):
    """The bytes that a finding points at, with some on either side. Server text: escape it wherever it goes."""

    offset: int
    """Where `marked` starts in the body."""
    before: str
    marked: str
    after: str


class Finding(Record):
    rule: str
    level: Level
    message: str
    cause: str = ""
    """Tells apart the faults that one rule can find, such as which field is missing. The same across cases."""
    breaks: list[Client] = []
    step: int = 0
    """Which request of the case, from 0."""
    count: int = 1
    """How often this cause was seen in the case."""
    excerpt: Excerpt | None = None


class Result(Record):
    id: str
    outcome: Outcome
    sources: list[str] = []
    findings: list[Finding] = []
    reason: str = ""
    """Why the outcome is inconclusive, unsupported or error."""
    unreachable: bool = False
    """The outcome is error, and a request found no server to connect to."""
    purpose: str = ""
    api: Api | None = None
    needed_by: list[Client] = []
    """Clients that cannot work unless this case holds."""
    flaky: bool = False
    """The outcome changed between repeats; the worst one is kept."""
    trial: int = 0
    """Which repeat the findings are from."""
    input_tokens: int = 0
    output_tokens: int = 0
    record: str | None = None
    """The saved exchanges, relative to the results file."""

    @property
    def case(self) -> str:
        """The name before expansion."""
        return self.id.partition("[")[0]

    @property
    def family(self) -> str:
        return self.case.partition("/")[0]


class Target(Record):
    mode: Mode
    name: str = ""
    """The server: `--name`, else the runner, else the endpoint's host."""
    version: str | None = None
    url: str = ""
    runner: str | None = None
    model: str = ""
    dialect: str | None = None
    backend: dict[str, Any] | None = None
    """backend, device, driver, layers_offloaded, layers and software, as the server's library reports them."""


class Run(Record):
    format: Literal[1] = 1
    target: Target
    started: str = ""
    """ISO 8601, UTC."""
    suite_version: str = ""
    catalog_digest: str = ""
    rerun: str = ""
    """The command that runs this target again; add `--case ID` for one case."""
    serve: str = ""
    """For a runner: the command that brings its server up where the saved requests went."""
    partial: bool = False
    """The run stopped before every selected case had a result."""
    not_run: list[str] = []
    """Cases that apply to this target and have no result: not selected, costly, or never reached."""
    needed_not_run: dict[str, list[Client]] = {}
    """Those of `not_run` that a client needs."""
    left_out: dict[str, str] = {}
    """Cases that the dialect cannot express, with the reason."""
    problems: list[str] = []
    """What went wrong outside any one case, such as a crash that no case reproduces."""
    results: list[Result]
