"""OpenAI's two APIs, for tests that go through both."""

from enum import StrEnum


class Api(StrEnum):
    CHAT = "chat"
    RESPONSES = "responses"

    @property
    def path(self):
        return {"chat": "/chat/completions", "responses": "/responses"}[self]
