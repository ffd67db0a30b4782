"""Small requests of the doctor's own, which a server takes as it takes the user's."""

from typing import Any

from conformance.apis.common.api import Api
from conformance.apis.common.features import QUESTION
from conformance.apis.common.request import NeutralRequest, OfferedTool, RequestMessage
from conformance.core.jsonvalues import Json, as_text

PLAIN_TOOL = OfferedTool(
    "function",
    {
        "name": "open_door",
        "description": "Open a door.",
        "parameters": {"type": "object", "properties": {"wide": {"type": "boolean"}}, "required": ["wide"]},
    },
)


def probe_of(api: Api, body: Json, limit: int, question: str = QUESTION, **fields: Any) -> Json:
    """It has the model, the streaming and the limit's field of `body`. `fields` are those of a `NeutralRequest`."""
    messages = [RequestMessage.of_text("user", question)]
    request = NeutralRequest(as_text(body.get("model")), messages, body.get("stream") is True, **fields)
    field = next((name for name in api.limit_fields if name in body), api.limit_fields[0])
    return api.write_request(request) | {field: limit}
