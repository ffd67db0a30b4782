"""Changes a user's request before the doctor sends it. Each change comes with a sentence that says so."""

import re
from collections.abc import Callable
from typing import Any

from conformance.apis.common.api import Api
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.core.jsonvalues import Json, as_dict, as_list, as_text

# The model only proposes a call to these. Any other type of tool may be run by the server.
_CLIENT_TOOLS = re.compile(
    r"|function|custom|namespace|local_shell|apply_patch|computer\w*|(bash|text_editor|memory)_\d+|tool_search\w*"
)
# With these, the server searches, runs code, calls other servers, or adds to a stored conversation.
_ACTING_FIELDS = (
    *("mcp_servers", "web_search_options", "conversation", "container"),
    *("plugins", "search_parameters", "data_sources"),
)


def without_hosted_tools(body: Json, note: Callable[[str], None], advice: str = "") -> Json:
    """The request is sent many times, and a server that runs a tool itself could act each time."""
    tools = as_list(body.get("tools"))
    hosted = [tool for tool in tools if _is_hosted(tool)]
    fields = [name for name in _ACTING_FIELDS if body.get(name) not in (None, [])]
    if not (hosted or fields):
        return body
    has_no_tool_left = bool(hosted) and len(hosted) == len(tools)
    if has_no_tool_left:
        fields += [name for name in ("tool_choice", "parallel_tool_calls") if name in body]
    elif _names_any(body.get("tool_choice"), hosted):
        fields.append("tool_choice")
    kinds = dict.fromkeys(tool["type"] for tool in hosted)
    left_out = [f"the tool of type `{kind}`" for kind in kinds] + [f"`{name}`" for name in fields]
    note(f"Left out, so that the server does nothing on its own: {', '.join(left_out)}.{advice}")
    kept = {"tools": [tool for tool in tools if not _is_hosted(tool)]} if hosted else {}
    gone = [*fields, "tools"] if has_no_tool_left else fields
    return {name: value for name, value in (body | kept).items() if name not in gone}


def _is_hosted(tool: Any) -> bool:
    tool = as_dict(tool)
    kind = as_text(tool.get("type"))
    if kind == "shell":
        return as_dict(tool.get("environment")).get("type") not in (None, "local")
    # A function with a misspelt type stays, since that may be the very fault.
    has_a_schema = not tool.keys().isdisjoint(("function", "parameters", "input_schema"))
    return not (_CLIENT_TOOLS.fullmatch(kind) or (has_a_schema and not kind.startswith(("mcp", "builtin"))))


def _names_any(choice: Any, tools: list[Json]) -> bool:
    named = [as_dict(each) for each in (choice, *as_list(as_dict(choice).get("tools")))]
    return any(
        each.get(field) and each[field] == tool.get(field)
        for each in named
        for tool in tools
        for field in ("type", "name")
    )


def note_on_the_limit(api: Api, body: Json, capped: Json) -> str | None:
    """Says how the output limit that was sent differs from the user's."""
    if not (
        field := next(
            (name for name in api.limit_fields if capped.get(name) not in (None, body.get(name))), None
        )
    ):
        return None
    if body.get(field) is None:
        return f"The request has no output limit, so `{field}: {OUTPUT_CAP}` was added."
    return (
        f"The output limit was lowered from {body[field]:,} to {OUTPUT_CAP:,} tokens. "
        "A failure that needs more does not show here; `conformance proxy` would see it."
    )
