"""A fault as a bug report that can be published: its request is masked, and then sent once to see what it does."""

import re
from dataclasses import dataclass

from conformance import __version__
from conformance.core.clients.profiles import labels
from conformance.core.jsonvalues import Json, compact
from conformance.reports.markdown import block, code, inline
from conformance.reports.masking import MODEL, masked_error
from conformance.reports.masking.report import PUBLIC_URL, public_headers
from conformance.reports.text import curl_line
from conformance.rules import RULES
from conformance.tools.doctor.replay import CannotGoOn, Failure, Replayer

MAX_ERROR = 2000


@dataclass(frozen=True)
class MaskedRequest:
    body: Json
    fails: bool | None = None
    """Whether it fails as the user's request does. None if it was not sent."""
    error: str = ""
    """What the server says to it, masked too."""


def try_masked(replayer: Replayer, masked: Json, original: Json, failure: Failure) -> MaskedRequest:
    try:
        failures = replayer.failures(masked | {"model": original.get("model")})
    except CannotGoOn:
        return MaskedRequest(masked)
    if failure not in failures:
        return MaskedRequest(masked, fails=False)
    # This error cannot repeat the user's text, unless the server remembers it from an earlier request.
    users_words = set(re.findall(r"[a-z0-9]+", re.sub(r"\\[nrt]", " ", compact(original)).lower()))
    said = failures[failures.index(failure)].server_says[:MAX_ERROR]
    return MaskedRequest(masked, True, masked_error(said, lambda word: word.lower() not in users_words))


def bug_report(failure: Failure, masked: MaskedRequest, cause: str, replayer: Replayer) -> str:
    """It quotes no output of the model, which can repeat the prompt."""
    api, rule = replayer.api, failure.finding.rule
    request = replayer.request_for(masked.body)
    request = request.model_copy(
        update={"url": PUBLIC_URL + api.path, "headers": public_headers(request.headers)}
    )
    seen = f"HTTP {failure.status}" if failure.status else "no answer"
    error = masked.error or masked_error(failure.server_says[:MAX_ERROR])
    outcome = {
        True: "It fails in the same way as the real one.",
        False: "It did not fail as the real one does, so the failure needs something that is masked.",
        None: "It was not sent, so it may not fail as the real one does.",
    }
    lines = [
        f"# {inline(f'POST {api.path}: {rule} ({seen})')}",
        f"**Request.** Its text, names and numbers are masked, and {MODEL} stands for the model. "
        + outcome[masked.fails],
        block(curl_line(request), "sh"),
        f"**What happens:** {seen}" + (", with this error:" if error else "."),
        *([block(error, "text")] if error else []),
        f"**What is expected** ({code(rule)}): {inline(RULES[rule].summary)}",
        block(cause, "text"),
    ]
    if failure.finding.breaks:
        lines.append(f"**It breaks:** {labels(failure.finding.breaks)}")
    lines.append(f"Found with llm-conformance {__version__}. Server, version and model: (please fill in)")
    return "\n\n".join(lines) + "\n"
