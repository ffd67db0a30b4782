"""The three moments at which something can go wrong."""


class StartupError(Exception):
    """The server cannot start. The message is one line."""


class RequestError(Exception):
    """The request cannot be served. It is raised before any header is sent, and becomes a 4xx."""

    def __init__(self, message: str, param: str | None = None, code: str | None = None, status: int = 400):
        super().__init__(f"{param}: {message}" if param else message)
        self.param = param
        self.code = code
        self.status = status


class GenerationError(Exception):
    """Generation broke after the request was accepted. It ends in the API's own error frame."""
