"""From a shrunk request to its cause in plain words, and to the user's request with that cause taken out."""

from dataclasses import dataclass
from typing import Any

from conformance.catalog.tool_lists import read_tool
from conformance.core.jsonvalues import Json, as_dict, as_int, show
from conformance.tools.doctor.edits import Edited, Location, is_a_name
from conformance.tools.doctor.privacy import masked, private_texts, stand_in
from conformance.tools.doctor.shrink import Shrinker


@dataclass(frozen=True)
class Part:
    """A part of the request that the failure needs."""

    location: Location
    tool: str | None
    property: str | None
    value: Any
    """As far as it is needed."""
    accepted: int | None
    """A number, length or count that the server takes."""
    words: str
    public_words: str
    """Without the user's text."""
    remedy: str


def needed_parts(shrinker: Shrinker) -> list[Part]:
    """The innermost ones. Those with a known bound, or with text, come first."""
    special = [*shrinker.numbers, *shrinker.counts, *shrinker.lengths, *shrinker.texts]
    needed = list(dict.fromkeys([*special, *reversed(shrinker.needed)]))
    innermost = [at for at in needed if not any(other != at and other[: len(at)] == at for other in needed)]
    return [_part(shrinker, location) for location in innermost]


def mended(request: Edited, shrinker: Shrinker, part: Part) -> Edited:
    """Without that part, and without those like it elsewhere in the request."""
    at, value = part.location, request.original_at(part.location)
    if at in shrinker.counts:
        return request.without(request.children(at)[part.accepted :])
    if at in shrinker.lengths:
        texts = private_texts(request)
        return request.replacing(
            {each: text[: part.accepted] for each, text in texts if len(text) >= len(part.value)}
        )
    if at in shrinker.texts:
        texts = private_texts(request)
        return request.replacing(
            {each: stand_in(each, text) for each, text in texts if shrinker.texts[at] in text}
        )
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
    """The tools in which something was removed or replaced."""
    changed = (_tool_at(request, location) for location in (*request.removed, *request.replaced))
    return dict(sorted(filter(None, changed)))


def without_private_text(shrinker: Shrinker) -> Json:
    smallest = shrinker.smallest
    texts = {at: text for at, text in private_texts(smallest) if text != stand_in(at, text)}
    return smallest.replacing(
        {at: masked(text) for at, text in texts.items() if at not in shrinker.lengths}
    ).body()


def _part(shrinker: Shrinker, at: Location) -> Part:
    request = shrinker.smallest
    value, tool = request.value_at(at), _tool_at(request, at)
    inside = at[len(tool[0]) :] if tool else at
    names = [str(at[end - 1]) for end in range(1, len(at) + 1) if is_a_name(at[:end])]
    field = None if isinstance(at[-1], int) or is_a_name(at) else str(at[-1])
    place = [f"tool `{tool[1]}`"] if tool else []
    if names:
        place.append(f"property `{'.'.join(names)}`")
    elif not tool and (outer := inside[:-1] if field else inside):
        place.append(f"`{written(outer)}`")
    bound = shrinker.numbers.get(at) or shrinker.counts.get(at) or shrinker.lengths.get(at)
    subject = f"`{field}`" if field else "it"
    public = request.replacing({each: masked(text) for each, text in shrinker.texts.items()}).value_at(at)
    if bound and at in shrinker.numbers:
        what = public_what = f"`{field}: {value}`; {bound.accepted} is accepted"
        remedy = f"lower {subject} to {bound.accepted}"
        if bound.is_exact:
            what = public_what = f"{what}, and {bound.accepted + 1} is not"
    elif bound:
        unit, size = "characters" if at in shrinker.lengths else "entries", len(request.original_at(at))
        what = public_what = f"the size of {subject}, {size:,} {unit}; {bound.accepted:,} are accepted"
        remedy = f"send at most {bound.accepted:,} {unit} in {subject}"
    elif at in shrinker.texts:
        what, public_what = (f"the text {show(each)} in {subject}" for each in (value, public))
        remedy = "leave that text out; if it is in the history, start a new conversation"
    else:
        what, public_what = (
            f"`{field}: {show(each)}`" if field else f"`{show(each)}`" for each in (value, public)
        )
        remedy = f"leave {subject if field else place[-1]} out of the request"
    words, public_words = (", ".join([*place, each]) for each in (what, public_what))
    return Part(
        at,
        tool and tool[1],
        ".".join(names) or None,
        value,
        bound.accepted if bound else None,
        words,
        public_words,
        remedy,
    )


def written(location: Location) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in location).removeprefix(
        "."
    )


def _tool_at(request: Edited, location: Location) -> tuple[Location, str] | None:
    """The innermost, since a namespace has tools of its own."""
    found = None
    for end in (2, 4):
        if len(location) >= end and location[end - 2] == "tools" and isinstance(location[end - 1], int):
            found = location[:end], read_tool(as_dict(request.original_at(location[:end]))).name
        else:
            break
    return found
