"""The register of APIs. Each is one package here, and the only code that knows its fields."""

from conformance.apis.chat import CHAT
from conformance.apis.common.api import Api
from conformance.apis.common.response import DecodedResponse, decode
from conformance.apis.messages import MESSAGES
from conformance.apis.messages import placement as _messages_rules  # noqa: F401
from conformance.apis.responses import RESPONSES
from conformance.apis.responses import placement as _responses_rules  # noqa: F401
from conformance.core.errors import InputError, RuleError
from conformance.core.records.exchange import Exchange

APIS: dict[str, Api] = {}


def register_api(api: Api) -> None:
    if APIS.setdefault(api.name, api) is not api:
        raise RuleError(f"there is already an API named {api.name}")


def api_named(name: str) -> Api:
    if name not in APIS:
        raise InputError(f"no API is named {name}; there are: {', '.join(APIS)}")
    return APIS[name]


def api_at(path: str) -> Api | None:
    """The API that a URL or a path, without its query, belongs to."""
    return next((api for api in APIS.values() if path.rstrip("/").lower().endswith(api.path)), None)


def decode_exchange(exchange: Exchange) -> DecodedResponse:
    return decode(api_named(exchange.request.api), exchange)


register_api(CHAT)
register_api(RESPONSES)
register_api(MESSAGES)
