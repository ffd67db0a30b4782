"""Earlier import paths, kept for users' programs."""

from enum import StrEnum

from conformance.core.clients.profiles import Client
from conformance.core.records.terms import Level, Mode, Outcome

__all__ = ["Api", "Client", "Level", "Mode", "Outcome"]


class Api(StrEnum):
    """The names of the first two APIs. Any other API's name is a plain string."""

    CHAT = "chat"
    RESPONSES = "responses"

    @property
    def path(self) -> str:
        return {"chat": "/chat/completions", "responses": "/responses"}[self]
