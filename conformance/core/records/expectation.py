"""What a case expects of one answer. It is saved with the exchange, so a run can be judged again."""

from typing import Annotated, Any, Literal

from pydantic import Field

from conformance.core.records.base import StoredModel, stored_as
from conformance.core.records.prompt import PromptExpectation
from conformance.core.records.schema_forms import SentForm


class ExpectedCall(StoredModel):
    name: str
    namespace: str | None = None
    arguments: dict[str, Any] = {}


class SlipMade(StoredModel):
    """A script's slip, in the dialect that was run."""

    mistake: str
    """What the model does, as in: left out "</think>"."""
    argument_forms: list[str] = []
    """How the dialect writes one `$key` and `$value`. It has none if the arguments are JSON."""


class Departure(StoredModel):
    """The first token that a server kept the scripted model from writing, as its logprobs show."""

    after: str
    wanted: str
    taken: str


class Expectation(StoredModel):
    turn: int | None = None
    """Which turn of the case this is, from 0."""
    answer: Literal["served", "cut", "refused", "served-or-refused", "overflow"] = "served"
    reasoning: str = ""
    text: str = ""
    calls: list[ExpectedCall] = []
    whole_text: str = ""
    """What the model goes on to write, where the client is to get less."""
    exact_reasoning: bool = False
    exact_text: bool = False
    any_reply: bool = False
    """The turn has no script, so any reply will do."""
    prompt: PromptExpectation | None = None
    """The scripted model reads its prompt back, and that has to be one of these."""
    fails_only_mirrored: bool = False
    """The request failed, and was then served without the mirror's cue and limit."""
    history_as: Literal["whole", "ids"] | None = None
    """The request repeats a turn that names stored replies, with the history in this form, to compare the prompts."""
    captured: bool = False
    """The request is a user's own, and no case's."""
    agreed: bool = True
    keeps: list[str] = []
    gradual: bool = False
    draws: bool = False
    default_temperature: float | None = None
    """What the runner has set for a request that names no temperature."""
    cached: bool = False
    wanted_by: str | None = None
    violates_request: Annotated[bool, stored_as("contrary")] = False
    """The model tries to violate the request, so only the request's demands are judged."""
    needs_script: bool = False
    tripwire_messages: Annotated[dict[str, str], stored_as("alarms")] = {}
    """What the scripted model says when its prompt is wrong, and what that means."""
    # Older files lack the field. There, one message is for the cue and any other for a tripwire.
    has_tripwire: bool = Field(default_factory=lambda fields: len(fields.get("tripwire_messages", ())) > 1)
    lost_phrases: dict[str, list[str]] = {}
    """For each of those messages, the phrases whose loss makes the model say it."""
    provoked_by: str | None = None
    """If the request failed: the feature without which it did not, as found by sending it again."""
    served_without: bool = False
    """The request was sent again without that feature alone, and was served."""
    departure: Departure | None = None
    """It is added where a reply is wrong, and the server was seen to forbid a token of the script."""
    form: str | None = None
    """The request form at fault, if the request failed and was served without it."""
    form_level: str | None = None
    """The level of the request forms that the request holds, in a case that sends them."""
    schema_forms: list[SentForm] = []
    """The forms of JSON Schema that this request is about."""
    more_input: int | None = None
    tokens_an_image: int | None = None
    """For a check of images: the input tokens that the probe's image added. Null unless it reached the model."""
    least_input: int = 0
    """The prompt has at least this many tokens."""
    capped: bool = False
    """The case is about its output limit, and ours was sent in its place."""
    script: str = ""
    """The text that the model is scripted to write. It is added where a reply is wrong."""
    script_tokens: list[int] = []
    """The output tokens that the server counts if the model stays on its script; empty where that is not known."""
    written_tokens: list[int] = []
    """How many tokens each version of the script has, with its end token."""
    unusual_spelling: bool = False
    unsorted_keys: bool = False
    """The script's keys are not in alphabetical order, so it depends on the order of the schema's."""
    spells_a_marker: bool = False
    """The script writes a marker as plain text, not as its token."""
    slip: SlipMade | None = None
    grouping: Literal["control", "joined"] | None = None
    """`joined`: a token holds several, markers among them. `control`: each marker is plain text, and no more."""
    is_parity_request: Annotated[bool, stored_as("twin")] = False
    """This is the request before, with streaming switched."""
