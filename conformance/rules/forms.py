"""The ways in which an API allows a request to be written."""

from collections.abc import Iterator

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step
from conformance.core.jsonvalues import show
from conformance.core.records.terms import Level
from conformance.rules.errors import ERROR_WIDTH


@rule("error.ignorable", Level.SHOULD, excuses={Excuse.CONTEXT_TOO_SMALL, Excuse.MODEL_BLAMED})
def ignorable_form_is_served(step: Step) -> Iterator[Problem]:
    """A valid field that changes no answer is ignored, not refused, even if it is newer than the server."""
    response = step.response
    if step.expected.form_level == "ignorable" and 400 <= response.status < 500:
        message = (
            f"a request was refused with HTTP {response.status} for something that a server can ignore: "
            f"{show(response.error_text, ERROR_WIDTH)}"
        )
        yield Problem(message, at=response.whole)
