"""Tells which agent wrote a request. Its user can change the agent's settings, but not what it sends."""

from conformance.apis.common.api import Api
from conformance.core.clients.profiles import PROFILES
from conformance.core.jsonvalues import Json

# Fewer names could be any program's.
_LEAST_TOOLS = 4


def agent_behind(api: Api, body: Json) -> str | None:
    """An agent is known by its own tools. A saved request does not keep its User-Agent."""
    offered = {tool.name for tool in api.read_request(body).tool_list}
    matches = [
        (len(offered & own), name)
        for name, client in PROFILES.items()
        for shape in client.requests.values()
        if client.kind == "agent" and shape.api == api.name
        for own in [{tool.name for tool in shape.tools}]
        if len(offered & own) >= max(_LEAST_TOOLS, len(own) / 2)
    ]
    return max(matches, key=lambda match: match[0])[1] if matches else None
