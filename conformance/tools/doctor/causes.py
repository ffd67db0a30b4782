"""Names the cause in a shrunk request, and takes that cause out of the user's request."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from conformance.catalog.tool_lists import read_tool
from conformance.core.jsonvalues import Location, as_dict, as_int, show, written_path
from conformance.reports.masking import Masker
from conformance.tools.doctor.edits import Edited, free_texts, is_a_name, stand_in
from conformance.tools.doctor.shrink import Shrinker


@dataclass(frozen=True)
class Part:
    """A part of the request that the failure needs."""

    location: Location
    tool: str | None
    property: str | None
    value: Any
    """The part's value, shrunk to what the failure needs."""
    accepted: int | None
    """A number, length or count that the server takes."""
    words: str
    public_words: str
    """The same words, masked for a bug report."""
    remedy: str


def needed_parts(shrinker: Shrinker, masker: Masker) -> list[Part]:
    """Gives the innermost parts that the failure needs. Parts with a known bound, or with text, come first."""
    special = [*shrinker.numbers, *shrinker.counts, *shrinker.lengths, *shrinker.texts]
    needed = list(dict.fromkeys([*special, *reversed(shrinker.needed)]))
    innermost = [at for at in needed if not any(other != at and other[: len(at)] == at for other in needed)]
    return [_part(shrinker, location, masker) for location in innermost]


def without_cause(request: Edited, shrinker: Shrinker, part: Part) -> Edited:
    """Takes that part out of the request, and all others like it."""
    at, value = part.location, request.original_at(part.location)
    if at in shrinker.counts:
        return request.without(request.children(at)[part.accepted :])
    if at in shrinker.lengths:
        too_long = ((each, text) for each, text in free_texts(request) if len(text) >= len(part.value))
        return request.replacing({each: text[: part.accepted] for each, text in too_long})
    if at in shrinker.texts:
        holders = ((each, text) for each, text in free_texts(request) if shrinker.texts[at] in text)
        return request.replacing({each: stand_in(each, text) for each, text in holders})
    if isinstance(at[-1], int) or is_a_name(at):
        return request.without(next(group for group in request.groups(at[:-1]) if at in group))
    alike = [
        at,
        *(each for each in request.descendants(at[:1]) if each[-1] == at[-1] and not is_a_name(each)),
    ]
    if part.accepted is not None:
        too_high = (each for each in alike if (as_int(request.original_at(each)) or 0) > part.accepted)
        return request.replacing(dict.fromkeys(too_high, part.accepted))
    return request.without(each for each in alike if request.original_at(each) == value)


def changed_tools(request: Edited) -> dict[Location, str]:
    """Finds the tools in which something was removed or replaced."""
    changed = (_tool_at(request, location) for location in (*request.removed, *request.replaced))
    return dict(sorted(filter(None, changed)))


def _part(shrinker: Shrinker, at: Location, masker: Masker) -> Part:
    request = shrinker.smallest
    value, tool = request.value_at(at), _tool_at(request, at)
    words, remedy = _in_words(shrinker, at, value, str)
    public_words, _ = _in_words(shrinker, at, masker.value_at(at, value), masker.name)
    properties = ".".join(_property_names(at)) or None
    accepted = bound.accepted if (bound := shrinker.bound_at(at)) else None
    return Part(at, tool and tool[1], properties, value, accepted, words, public_words, remedy)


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
    subject = f"`{field}`" if field else "it"
    if bound and at in shrinker.numbers:
        what = f"`{field}: {value}`; {bound.accepted} is accepted"
        what += f", and {bound.accepted + 1} is not" if bound.is_exact else ""
        remedy = f"lower {subject} to {bound.accepted}"
    elif bound:
        unit, size = "characters" if at in shrinker.lengths else "entries", len(request.original_at(at))
        what = f"the size of {subject}, {size:,} {unit}; {bound.accepted:,} are accepted"
        remedy = f"send at most {bound.accepted:,} {unit} in {subject}"
    elif at in shrinker.texts:
        what = f"the text {show(value)} in {subject}"
        remedy = "leave that text out; if it is in the history, start a new conversation"
    else:
        what = f"`{field}: {show(value)}`" if field else f"`{show(value)}`"
        remedy = f"leave {subject if field else place[-1]} out of the request"
    return ", ".join([*place, what]), remedy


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
