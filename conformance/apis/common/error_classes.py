"""Kinds of error that need not be the server's fault, told by their wording."""

import re

from conformance.apis.common.response import DecodedResponse

GIST_WORDS = 20
# Quotations, JSON, markup, and words with a digit or a mark inside, such as names and paths.
_QUOTED = re.compile(r"""(?<!\w)(["'`]).*?\1|[{<].*|\[.*?\]|\w*(\d|_|\w[./]\w)[\w./-]*""", re.S)
_OVERFLOW = re.compile(
    r"context[ _-]?(length|size|window|limit)|exceed\w*[ _](the )?(available |maximum )?context"
    r"|maximum context|(prompt|input) (is )?too (long|large)|too many (input )?tokens"
    r"|max(imum)?[ _](model|sequence|prompt)[ _]len",
    re.I,
)
_THROTTLE = re.compile(r"rate[ _-]?limit|overloaded|insufficient[ _](quota|credit|balance)", re.I)
_LIMIT = re.compile(r"model output limit was reached|greater than .?thinking.budget_tokens", re.I)
_MODEL = re.compile(
    r"tool_use_failed|failed_generation|json_validate_failed|content[ _](filter|policy)"
    r"|(does not|doesn't) support (tools|tool |function|thinking)|support tool use"
    r"|(not supported|does not support .{1,40}) with this model"
    r"|missing a thought_signature|invalid .signature. in .thinking|not supported (on|for) this model",
    re.I,
)


def _says(response: DecodedResponse, pattern: re.Pattern[str]) -> bool:
    failure = response.turn.failure
    if failure is None and response.ok:
        return False
    return bool(pattern.search(f"{response.error_text[:2000]} {failure.code if failure else ''}"))


def is_context_overflow(response: DecodedResponse) -> bool:
    return _says(response, _OVERFLOW)


def is_throttled(response: DecodedResponse) -> bool:
    return _says(response, _THROTTLE)


def blames_the_model(response: DecodedResponse) -> bool:
    return _says(response, _MODEL) or blames_the_limit(response)


def blames_the_limit(response: DecodedResponse) -> bool:
    """A reasoning model used up the output limit before it could answer."""
    return _says(response, _LIMIT)


def gist_of(response: DecodedResponse) -> str:
    """An error's own words, without what it quotes from the request or the model."""
    return " ".join(own_words(response.error_text[:2000])[:GIST_WORDS])


def own_words(error: str) -> list[str]:
    return re.findall(r"[A-Za-z]+", _QUOTED.sub(" ", error))
