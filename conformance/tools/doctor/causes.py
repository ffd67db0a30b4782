"""Names the cause in a shrunk request, and takes that cause out of the user's request."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.apis.common.features import features_of
from conformance.apis.common.request import OfferedTool
from conformance.catalog.tool_lists import read_tool
from conformance.core.jsonvalues import (
    Location,
    as_dict,
    as_dicts,
    as_int,
    as_list,
    as_text,
    compact,
    places,
    show,
    written_path,
)
from conformance.reports.masking import Masker
from conformance.tools.doctor.edits import Edited, free_texts, is_a_name, stand_in
from conformance.tools.doctor.rewrites import is_an_image
from conformance.tools.doctor.saved_request import some
from conformance.tools.doctor.shrink import Shrinker

# This much of a value is enough to find it in a log.
_QUOTED = 60


@dataclass(frozen=True)
class Part:
    """A part of the request that the failure needs."""

    location: Location
    tool: str | None
    property: str | None
    value: Any
    """The part as the user sent it. Of a text, it is the piece that the failure needs."""
    accepted: int | None
    """A number, length or count that the server takes."""
    words: str
    public_words: str
    """The same words, masked for a bug report."""
    remedy: str
    kind: str
    """Two parts of one kind are one cause, in two places."""


def needed_parts(shrinker: Shrinker, masker: Masker) -> list[Part]:
    """Gives the innermost parts that the failure needs. Parts with a known bound, or with text, come first."""
    special = [*shrinker.numbers, *shrinker.counts, *shrinker.lengths, *shrinker.texts]
    needed = list(dict.fromkeys([*special, *reversed(shrinker.needed)]))
    innermost = [at for at in needed if not any(other != at and other[: len(at)] == at for other in needed)]
    return [_part(shrinker, location, masker) for location in innermost]


def feature_of(request: Edited, parts: Sequence[Part], mended: Edited) -> str | None:
    """Names the cause as a run would, for the fault's key. A feature that the mend took out is the likeliest."""
    if not parts:
        return "any request"
    left = features_of(request.api, mended.body())
    matches = [
        (name in left, abs(len(at) - len(part.location)), name)
        for name, edits in features_of(request.api, request.original).items()
        for at in edits
        for part in parts
        if at[: len(part.location)] == part.location[: len(at)]
    ]
    return min(matches, key=lambda match: match[:2])[2] if matches else None


def lost_part(request: Edited, kind: str, at: Location) -> Part:
    """`at` is the first place where the request has a kind of input that the server drops."""
    tool = _tool_at(request, at)
    words = f"{kind}, such as `{written_path(at)}`"
    if tool:
        its_type = as_dict(request.original_at(at)).get("type")
        alike = (each for each in as_dicts(request.original["tools"]) if each.get("type") == its_type)
        words = f"{kind}: {some(f'`{read_tool(each).name}`' for each in alike)}"
    return Part(at, tool and tool[1], None, request.original_at(at), None, words, kind, "", kind)


def without_cause(request: Edited, shrinker: Shrinker, part: Part) -> Edited:
    """Gives only the edits that take that part out of the request, and all others like it."""
    at, value, edits = part.location, request.original_at(part.location), request.unedited()
    if at in shrinker.counts:
        return edits.without(request.children(at)[part.accepted :])
    if at in shrinker.lengths:
        least = len(shrinker.smallest.value_at(at))
        too_long = ((each, text) for each, text in free_texts(request) if len(text) >= least)
        return edits.replacing({each: text[: part.accepted] for each, text in too_long})
    if at in shrinker.texts:
        holders = ((each, text) for each, text in free_texts(request) if shrinker.texts[at] in text)
        return edits.replacing({each: stand_in(each, text) for each, text in holders})
    if isinstance(at[-1], int) or is_a_name(at):
        return _without_members(request, _alike_members(request, at))
    alike = [
        at,
        *(each for each in request.descendants(at[:1]) if each[-1] == at[-1] and not is_a_name(each)),
    ]
    if part.accepted is not None:
        too_high = (each for each in alike if (as_int(request.original_at(each)) or 0) > part.accepted)
        return edits.replacing(dict.fromkeys(too_high, part.accepted))
    return edits.without(each for each in alike if request.original_at(each) == value)


def remedy_for(part: Part, edits: Edited) -> str:
    """The edits may take whole messages with the part, and the user has to do the same."""
    history = edits.api.history_field
    gone = sorted(at for at in edits.removed if at[0] == history and len(at) == 2)
    if not gone or gone == [part.location] or (len(part.location) == 2 and _unusual_type(part.value)):
        return part.remedy
    whole = some(f"`{written_path(at)}`" for at in gone)
    if _unusual_type(part.value):
        return f"{part.remedy}; leave out {whole} whole"
    return f"leave out {whole}; the model then does not see {'it' if len(gone) == 1 else 'them'}"


def tools_in(request: Edited) -> Iterator[tuple[Location, OfferedTool]]:
    """Yields each tool of the user's request that can be called."""
    for index, entry in enumerate(as_list(request.original.get("tools"))):
        for tool in request.api.read_request({"tools": [entry]}).tool_list:
            yield from ((("tools", index, "tools", number), each) for number, each in enumerate(tool.tools))
            if tool.name and not tool.tools:
                yield ("tools", index), tool


def without_tools(request: Edited, tools: Iterable[Location]) -> Edited:
    """A client sends no empty namespace or list, and no setting about tools that it does not have."""
    request = request.without(tools)
    inner_lists = {at[:3] for at in request.removed if at[0] == "tools" and len(at) == 4 and at[2] == "tools"}
    request = request.without(at[:2] for at in inner_lists if not request.children(at))
    if request.children(("tools",)):
        return request
    return request.without([("tools",), ("tool_choice",), ("parallel_tool_calls",)])


def _alike_members(request: Edited, at: Location) -> list[Location]:
    if not (kind := _unusual_type(request.original_at(at))) or is_a_name(at):
        return [at]
    in_such_places = (each for each in request.descendants(at[:1]) if _pattern(each) == _pattern(at))
    return [each for each in in_such_places if _unusual_type(request.original_at(each)) == kind]


def _without_members(request: Edited, members: list[Location]) -> Edited:
    """A call goes with its result, and a message with its last part."""
    edits, history = request.unedited().without(members), (request.api.history_field,)
    if members[0][:1] == ("tools",) and len(members[0]) == 2:
        return without_tools(edits, members)
    if members[0][:1] != history:
        return edits
    emptied = {at[:2] for at in members if len(at) == 2 or not request.merged(edits).children(at[:-1])}
    return edits.without(each for group in request.groups(history) if emptied & {*group} for each in group)


def _unusual_type(value: Any) -> str:
    kind = as_text(as_dict(value).get("type"))
    return (
        ""
        if kind in ("message", "function", "function_call", "function_call_output") or "text" in kind
        else kind
    )


def _pattern(at: Location) -> str:
    return written_path(tuple(0 if isinstance(step, int) else step for step in at))


def _part(shrinker: Shrinker, at: Location, masker: Masker) -> Part:
    """The user reads the value that they sent, and a bug report the masked one that is left of it."""
    request = shrinker.smallest
    shrunk, tool = request.value_at(at), _tool_at(request, at)
    own = shrinker.texts.get(at) or request.original_at(at)
    words, remedy = _in_words(shrinker, at, own, str)
    public_words, _ = _in_words(shrinker, at, masker.value_at(at, shrunk), masker.name)
    properties = ".".join(_property_names(at)) or None
    accepted = bound.accepted if (bound := shrinker.bound_at(at)) else None
    kind = _pattern(at) + _unusual_type(own) if isinstance(at[-1], int) else str(at[-1])
    return Part(at, tool and tool[1], properties, own, accepted, words, public_words, remedy, kind)


def _in_words(shrinker: Shrinker, at: Location, value: Any, name: Callable[[str], str]) -> tuple[str, str]:
    """Says what the part is, and what to do about it. `name` says how to write a name from the request."""
    request = shrinker.smallest
    tool, names = _tool_at(request, at), _property_names(at)
    field = None if isinstance(at[-1], int) or is_a_name(at) else name(str(at[-1]))
    place = [f"tool `{name(tool[1])}`"] if tool else []
    if names:
        place.append(f"property `{'.'.join(map(name, names))}`")
    elif not tool and (outer := at[:-1] if field else at):
        place.append(
            f"`{written_path(tuple(name(step) if isinstance(step, str) else step for step in outer))}`"
        )
    bound = shrinker.bound_at(at)
    subject = f"`{field}`" if field else place[-1]
    is_in_the_history = at[0] == request.api.history_field
    if bound and at in shrinker.numbers:
        what = f"`{field}: {value}`; {bound.accepted} is accepted"
        what += f", and {bound.accepted + 1} is not" if bound.is_exact else ""
        remedy = f"lower {'each ' * bool(tool)}{subject} to {bound.accepted}"
    elif bound:
        unit, size = "characters" if at in shrinker.lengths else "entries", len(request.original_at(at))
        what = f"the size of {subject if field else 'it'}, {size:,} {unit}; {bound.accepted:,} are accepted"
        remedy = f"send at most {bound.accepted:,} {unit} in {subject}"
    elif at in shrinker.texts:
        what = f"the text {show(value)} in {subject if field else 'it'}"
        remedy = "leave out each text that holds it"
    elif field:
        what, remedy = (
            f"`{field}: {_quoted(value)}`",
            f"leave out {subject}{' wherever it has that value' * (len(at) > 1)}",
        )
    else:
        what = _member_in_words(at, value, is_in_the_history, is_a_tool=tool is not None and tool[0] == at)
        kind = "" if is_a_name(at) else _unusual_type(value)
        remedy = (
            f"leave out each {'tool' if tool else 'part'} of type `{kind}`"
            if kind
            else f"leave out {', '.join(place)}"
        )
        remedy += "; the model then does not see it" * is_in_the_history
    return ", ".join(filter(None, [*place, what])), remedy


def _member_in_words(at: Location, value: Any, is_in_the_history: bool, is_a_tool: bool) -> str:
    role, kind = (as_text(as_dict(value).get(key)) for key in ("role", "type"))
    if is_a_tool:
        return f"of type `{kind}`" if kind not in ("", "function") else ""
    if is_an_image(value):
        return "an image; one of a single pixel fails too"
    if not (is_in_the_history and (role or kind)):
        return f"`{_quoted(value)}`"
    noun = f"the {role} message" if role else f"the `{kind}` {'item' if len(at) == 2 else 'part'}"
    texts = (each for inner, each in places(value) if inner[-1:] in (("content",), ("text",), ("output",)))
    text = next(filter(None, map(as_text, texts)), "")
    return f"{noun} {_quoted(text)}" if text else noun


def _quoted(value: Any) -> str:
    is_long_text = isinstance(value, str) and len(value) > _QUOTED
    return compact(f"{value[:_QUOTED]}…") if is_long_text else show(value, 2 * _QUOTED)


def _property_names(at: Location) -> list[str]:
    return [str(at[end - 1]) for end in range(1, len(at) + 1) if is_a_name(at[:end])]


def _tool_at(request: Edited, location: Location) -> tuple[Location, str] | None:
    """Finds the innermost tool, since a namespace has tools of its own."""
    found = None
    for end in (2, 4):
        if len(location) >= end and location[end - 2] == "tools" and isinstance(location[end - 1], int):
            found = location[:end], read_tool(as_dict(request.original_at(location[:end]))).name
        else:
            break
    return found
