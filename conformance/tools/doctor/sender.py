"""Tells which agent wrote a request. Its user can change the agent's settings, but not what it sends."""

from conformance.apis.common.api import Api
from conformance.apis.common.request import NeutralRequest, texts_in
from conformance.core.clients.profiles import PROFILES
from conformance.core.jsonvalues import Json
from conformance.core.records.tools import RequestShape

# Fewer names could be any program's.
_LEAST_TOOLS = 4


def agent_behind(api: Api, body: Json) -> str | None:
    """A saved request does not keep its User-Agent, so only the body can tell."""
    asked = api.read_request(body)
    matches = [
        (likeness, name)
        for name, client in PROFILES.items()
        for shape in client.requests.values()
        if client.kind == "agent" and shape.api == api.name and (likeness := _likeness(asked, shape))
    ]
    return max(matches, key=lambda match: match[0])[1] if matches else None


def _likeness(asked: NeutralRequest, shape: RequestShape) -> int:
    """An agent is known by its own tools, or as Claude Code is, by a header that opens its system prompt."""
    header = shape.instructions.text.partition(" ")[0] if shape.instructions else ""
    if header.endswith(":") and any(text.startswith(header) for text in texts_in(asked.parts[:1])):
        return _LEAST_TOOLS
    own = {tool.name for tool in shape.tools}
    shared = len(own & {tool.name for tool in asked.tool_list})
    return shared if shared >= max(_LEAST_TOOLS, len(own) / 2) else 0
