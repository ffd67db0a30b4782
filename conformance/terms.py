"""The words that every layer shares."""

from enum import StrEnum


class Api(StrEnum):
    CHAT = "chat"
    RESPONSES = "responses"

    @property
    def path(self) -> str:
        return "/chat/completions" if self is Api.CHAT else "/responses"


class Client(StrEnum):
    CODEX = "codex"
    OPENCODE = "opencode"
    SDK = "openai-sdk"

    @property
    def label(self) -> str:
        return {"codex": "Codex", "opencode": "opencode", "openai-sdk": "the OpenAI SDK"}[self]

    def speaks(self, api: Api) -> bool:
        return self is Client.SDK or (self is Client.CODEX) == (api is Api.RESPONSES)


class Level(StrEnum):
    MUST = "must"
    SHOULD = "should"
    NOTE = "note"


class Mode(StrEnum):
    SCRIPTED = "scripted"
    ANY_MODEL = "any-model"


class Outcome(StrEnum):
    PASS = "pass"
    WARN = "warn"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"
    UNSUPPORTED = "unsupported"
    ERROR = "error"


SETTLED = (Outcome.PASS, Outcome.WARN, Outcome.FAIL)
"""The outcomes that say something about the server."""
