"""Gives a vendor's SDK the bytes of a response. Nothing is sent."""

import importlib
import threading
import warnings
from collections.abc import Callable
from typing import Any

from conformance.apis.common.api import SdkResult
from conformance.core.errors import RuleError

# An SDK builds its models on first use, which is not thread-safe, and neither is catching warnings.
_SDK_LOCK = threading.Lock()
# Its line splitting is quadratic in the size of a read, so it gets pieces as from a socket.
_READ_SIZE = 16384
_SSE = "text/event-stream"


def replay(
    package: str, client_class: str, read: Callable[[Any], SdkResult], body: bytes, content_type: str = _SSE
) -> SdkResult:
    """Calls `read` with a client that gets `body` for any request.

    An exception that the bytes cannot have caused is this installation's, and no fault of the server.
    """
    asked: list[object] = []
    with _SDK_LOCK, warnings.catch_warnings(action="ignore"):
        sdk = importlib.import_module(package)  # The import is slow, and only streams need it.
        # Newer SDKs are built on a fork of httpx.
        http = importlib.import_module(sdk.DefaultHttpxClient.__base__.__module__.partition(".")[0])

        def respond(request: object) -> Any:
            asked.append(request)
            pieces = (body[start : start + _READ_SIZE] for start in range(0, len(body), _READ_SIZE))
            return http.Response(200, headers={"content-type": content_type}, content=pieces)

        transport = http.Client(transport=http.MockTransport(respond), trust_env=False)
        client = getattr(sdk, client_class)(
            api_key="unused", base_url="http://replay.invalid", http_client=transport, max_retries=0
        )
        try:
            return read(client)
        except Exception as error:  # Whatever the SDK raises, its users would get.
            if not asked or isinstance(error, ImportError | sdk.APIConnectionError):
                raise RuleError(
                    f"the installed {package} package cannot replay a response: {error!r}"
                ) from error
            return SdkResult(raised=error)
