"""Finds the settings of a template's variables under which it gives different prompts."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from conformance.core.jsonvalues import Json
from conformance.scripted.dialects.probes import NAMES, QUESTION, RESULT, TEXT, VALUE
from conformance.scripted.dialects.switches import values_of

MAX_SETTINGS = 48
# These carry the request itself, or ask for something else than a prompt to answer.
_NO_SWITCH = re.compile(
    r"messages|tools|documents|[be]os_token|add_generation_prompt|continue_final_message|.*training.*|.*raw.*"
)
_CONTENT = (QUESTION, TEXT, RESULT, VALUE, NAMES[-1])

Samples = Callable[[Json], tuple[str, ...]]
"""Renders a few conversations under the given variables, with an empty text for each that is refused."""


def open_settings(read: Mapping[str, list[Any]], fixed: Json, samples: Samples) -> list[Json]:
    """Returns one setting for each distinct effect, with the fewest variables first."""
    plain = samples(fixed)
    opposite = {_ending(samples(fixed | other)) for other in wrong_settings(read, fixed)} - {_ending(plain)}
    found: dict[tuple[str, ...], Json] = {plain: {}}
    names = [name for name in read if name not in fixed and not _NO_SWITCH.fullmatch(name)]
    # A variable may count only once another is set, so the first pass finds those that count alone.
    alone = [n for n in names if any(samples(fixed | {n: value}) != plain for value in values_of(n, read[n]))]
    for name in [*alone, *(name for name in names if re.search("think|reason", name))]:
        for setting in [each for each in found.values() if name not in each]:
            for value in values_of(name, read[name]):
                texts = samples(fixed | setting | {name: value})
                if (
                    len(found) < MAX_SETTINGS
                    and _is_a_switch(plain, texts)
                    and _ending(texts) not in opposite
                ):
                    found.setdefault(texts, setting | {name: value})
    return sorted(found.values(), key=len)


def wrong_settings(read: Mapping[str, list[Any]], fixed: Json) -> Iterator[Json]:
    """Yields what a server may set if it ignores one of the request's variables."""
    for name in fixed.keys() & read.keys():
        values = [not fixed[name]] if isinstance(fixed[name], bool) else values_of(name, read[name])
        yield from ({name: value} for value in values if value != fixed[name])


def _is_a_switch(plain: tuple[str, ...], texts: tuple[str, ...]) -> bool:
    """Jinja also lists a template's own variables. To set one of those loses content, or prints the value."""
    return all(
        all(after.count(each) >= before.count(each) for each in _CONTENT)
        and all(after.count(each) <= before.count(each) for each in ("True", "False"))
        for before, after in zip(plain, texts, strict=True)
    )


def _ending(texts: tuple[str, ...]) -> str:
    return texts[0].rpartition(QUESTION)[2]
