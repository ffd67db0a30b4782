"""The results file: what a run found, and on what."""

from typing import Annotated, Any, Literal

import pydantic
from pydantic import Field

from conformance.core.ids import case_name, family_of
from conformance.core.records.base import StoredModel, is_task_field, stored_as
from conformance.core.records.client import Need
from conformance.core.records.exchange import Request
from conformance.core.records.terms import Level, Mode, Outcome

CAPTURED_FAMILY = "proxy"


class Excerpt(StoredModel):
    """The bytes that a finding points at, with some on either side. Server text: escape it wherever it goes."""

    offset: int
    """Where `marked` starts in the body."""
    before: str
    marked: str
    after: str


class Finding(StoredModel):
    rule: str
    level: Level
    message: str
    cause: str = ""
    """Tells apart what one rule can find, such as which field is missing."""
    fault: str = ""
    """The key, where rule and cause do not make it, as when several rules see one fault."""
    own_fault: str = ""
    """The key that it has by itself, where the run counts it under a more general fault."""
    is_suspected: bool = False
    """The request was not sent again, so the feature in a failure's key is only the likeliest cause."""
    breaks: list[str] = []
    releases: list[str] = []
    """For those of `breaks` whose version is known: NAME@VERSION of each release that was seen to fail."""
    copes: list[str] = []
    """The clients that were seen to get by. Any client in neither list was never put to this fault."""
    measured_as: str = ""
    """For a `must`: the name of its fault in the clients' files. Older files do not say."""
    step: int = 0
    """Which request of the case, from 0."""
    count: int = 1
    """How often this cause was seen in the case."""
    excerpt: Excerpt | None = None

    @pydantic.computed_field  # type: ignore[prop-decorator]
    @property
    def key(self) -> str:
        """Names the fault: what went wrong, and what provoked it. It holds no wording or status of the server's."""
        return self.fault or self.symptom

    @property
    def form(self) -> str:
        """For the rules whose key can stand for several forms of one fault: the form that was seen."""
        return self.cause if self.rule in ("schema.enforced", "schema.valid-value", "prompt.content") else ""

    @property
    def provoked_by(self) -> str:
        """For a failed request: the feature that its own key names."""
        return (self.own_fault or self.fault).partition(": ")[2]

    @property
    def broken(self) -> list[str]:
        """The names and the releases together, which `labels` turns into words."""
        return sorted({*self.breaks, *self.releases})

    @property
    def symptom(self) -> str:
        """Says how the fault showed this time. It can hold the server's own words."""
        return f"{self.rule}: {self.cause}" if self.cause else self.rule


class SetAside(Finding):
    """What a rule found, and is not held against the server."""

    reason: str
    # Older files lack the field, and tell this only by the words of `reason`.
    client_coped: bool = Field(
        default_factory=lambda fields: (
            fields.get("reason") == "the installed SDK was not seen to fail on this"
        )
    )
    """It is set aside because the only client that it names was run on these bytes, and coped."""
    is_optional: bool = False
    """It is set aside because it is only the refusal of a feature that the server lacks."""


class Result(StoredModel):
    id: str
    outcome: Outcome
    sources: list[str] = []
    findings: list[Finding] = []
    set_aside: list[SetAside] = []
    reason: str = ""
    """Why the outcome is inconclusive, unsupported or error. On a failure, why it would be so without the faults."""
    agreed: bool | None = None
    """False where the case has no agreed answer, and is not scored. Older files do not say."""
    server_log: list[str] = []
    """The errors that a runner's server logged during a case that failed."""
    script: str = ""
    """For a wrong reply: the start of the text that the model was scripted to write, with its markers."""
    served_without: list[str] = []
    """The features that provoked a failure, and without which the same request was served."""
    unreachable: bool = False
    """The outcome is error, and a request found no server to connect to."""
    purpose: str = ""
    api: str | None = None
    needed_by: list[str] = []
    """Clients that cannot work unless this case holds."""
    is_task: bool = is_task_field()
    """A real client sent the requests."""
    needs: list[str] = []
    """The optional features that the case uses."""
    lacks: list[str] = []
    """Those of `needs` whose probe the server refused."""
    flaky: bool = False
    """The outcome changed between repeats; the worst one is kept."""
    attempt: Annotated[int, stored_as("trial")] = 0
    """Which repeat the findings are from."""
    input_tokens: int = 0
    output_tokens: int = 0
    record: str | None = None
    """The saved exchanges, relative to the results file."""

    @property
    def case(self) -> str:
        """The case's name, without its variant."""
        return case_name(self.id)

    @property
    def family(self) -> str:
        return family_of(self.id)

    @property
    def musts(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level is Level.MUST]

    @property
    def refusals(self) -> list[Finding]:
        """The faults that it would have if the features that the server lacks were not optional."""
        return [each for each in self.set_aside if each.is_optional and each.level is Level.MUST]

    @property
    def lacks_its_api(self) -> bool:
        return self.outcome is Outcome.UNSUPPORTED and not self.lacks

    @property
    def failed_rules(self) -> set[str]:
        return {finding.rule for finding in self.musts}


class Target(StoredModel):
    mode: Mode
    name: str = ""
    """The server: `--target-name`, else the runner, else the endpoint's host."""
    version: str | None = None
    released: str | None = None
    """The date of that version, as YYYY-MM-DD."""
    engine: str | None = None
    """The name and version of the program to which a runner's server hands the model."""
    setting: str | None = None
    """The variables that a runner sets and that can change a verdict, as `NAME=VALUE`."""
    url: str = ""
    runner: str | None = None
    model: str = ""
    dialect: str | None = None
    dialect_origin: str | None = None
    """`built-in`; `derived` from a template, which is an inference; or a user's `file`."""
    template: str | None = None
    """The name of the file that the chat template came from, unless it is built in."""
    is_gateway: bool = False
    """It stood in front of the suite's own upstream."""
    flags: str | None = None
    """For a runner: how its server was set up, without paths and ports."""
    backend: dict[str, Any] | None = None
    """backend, device, driver, layers_offloaded, layers and software, as the server's library reports them."""
    context_sizes: dict[str, int] | None = None
    """The fields of the model's entry in /v1/models that give its context size. Null if nobody looked."""


class Gate(StoredModel):
    """A run against its baseline. The numbers count pairs of a case and a rule."""

    fails_on: Literal["change", "regression", "nothing"] | None = None
    """It is `nothing` in a run that writes the baseline. Null without a baseline, and in older files."""
    new: int = 0
    fixed: int = 0
    known: int = 0
    first_seen: int = 0
    """Failures that are not listed and are no regression, since the baseline's run could not have seen them."""
    new_symptoms: dict[str, list[str]] = {}
    """The findings that `new` counts, by case."""
    losses: list[str] = []
    """What was judged or required, and now is not."""

    @property
    def failed(self) -> bool:
        return bool(self.new or self.losses or (self.fixed and self.fails_on != "regression"))


class StoredClient(StoredModel):
    """Only a user's own client has more than its versions, as its file gave them."""

    versions: list[str]
    title: str | None = None
    kind: str | None = None
    apis: list[str] = []
    always_streams: bool = False
    needs: list[Need] = []
    gets_by_without: list[str] = []


class Run(StoredModel):
    format: Literal[1] = 1
    target: Target
    started: str = ""
    """ISO 8601, UTC."""
    suite_version: str = ""
    sdk_versions: dict[str, str] = {}
    """The version of each package that streams were replayed through. Verdicts can depend on it."""
    clients: dict[str, StoredClient] | None = None
    """The clients that the suite gave verdicts on. Older files do not say."""
    catalog_digest: str = ""
    rerun: str = ""
    """The command that runs this target again; add `--case ID` for one case."""
    api_key_env: str | None = None
    """The name of the variable that held the key."""
    serve: str = ""
    """For a runner: the command that brings its server up where the saved requests went."""
    model_command: str = ""
    """For a runner: the command that writes its model; add `--case ID` for that case's alone."""
    server_script: str = ""
    """For a runner: shell lines that start its server on scripted.gguf, with nothing of ours."""
    partial: bool = False
    """The run stopped before every selected case had a result."""
    for_verdicts: bool = False
    """The run has the cases that `--for` selects, and no others."""
    not_run: list[str] = []
    """Cases that apply to this target and have no result: not selected, costly, or never reached."""
    needed_not_run: dict[str, list[str]] = {}
    """Those of `not_run` that a client needs."""
    left_out: dict[str, str] = {}
    """Cases that the dialect cannot express, with the reason."""
    problems: list[str] = []
    """What went wrong outside any one case, such as a crash that no case reproduces."""
    gate: Gate | None = None
    """Null without a baseline, unless an API that `--api` asks for is absent."""
    exit_code: int | None = None
    """As the command's; null while the run lasts, and if it was killed."""
    results: list[Result]

    @property
    def is_captured(self) -> bool:
        """Says whether these are a proxy's results, whose exchanges are a user's own traffic."""
        ran_cases = self.catalog_digest or self.rerun
        return not ran_cases and all(result.family == CAPTURED_FAMILY for result in self.results)

    @property
    def title(self) -> str:
        name, version = self.target.name, self.target.version or ""
        return f"{name} ({version})" if " " in version and "(" not in version else f"{name} {version}".strip()


class Sent(StoredModel):
    request: Request
    status: int | None = None
    answer: str | None = None
    """The whole body, where it is small and a `must` is about it."""
    smallest: "Sent | None" = None
    """A smaller request that showed the same faults."""
    compared_with: Request | None = None
    """The earlier request, where a finding is about how two answers differ."""
    after: "Sent | None" = None
    """The exchange before, where this request has ids from its answer."""


class Report(Run):
    """A run with the requests that its pages show. A compact file holds one."""

    requests: dict[str, dict[int, Sent]] = {}
    """By case id, then by step."""
