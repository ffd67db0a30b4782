"""Compares the arguments of an earlier call, as one JSON object or framed one by one."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.core.jsonvalues import Location, show, written_path
from conformance.core.records.prompt import PromptPart
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.atoms import NUMBER, common_ends, terms, unescaped
from conformance.rules.prompt_diff.difference import Difference, differs, named
from conformance.rules.prompt_diff.texts import text_differences
from conformance.rules.prompt_diff.values import (
    ABSENT,
    Number,
    Spelt,
    changes,
    read_whole,
    respellings,
    written,
)

_WHERE = "an earlier call"
_OTHERWISE = {
    "Python spelling": "in Python's spelling, where the template writes JSON",
    "JSON spelling": "in JSON's spelling, where the template writes Python's",
    "order of keys": "with keys in another order than the template does",
    "spelling of numbers": "with a number spelt otherwise than the template does",
    "escapes": "with other escapes than the template does",
    "spacing": "with other spacing than the template does",
    "double quoting": "as one quoted string, where the template writes an object",
    "order of tools": "in another order than the request has them",
    "references": "with its references written out, or the reverse",
    "wrapper": "in another outer object than the template does",
    "spelling": "otherwise than the template does",
}


def respelt(how: str, where: str, subject: str, expected: str, observed: str) -> Difference:
    sentence = f"The prompt writes {subject} {_OTHERWISE[how]}."
    return differs(Level.SHOULD, f"{how} in {where}", sentence, expected, observed)


def how_else(expected: str, observed: str) -> str:
    """Names a difference in spelling that nothing more exact has explained."""
    if "".join(expected.split()) == "".join(observed.split()):
        return "spacing"
    return (
        "escapes" if html.unescape(unescaped(expected)) == html.unescape(unescaped(observed)) else "spelling"
    )


def argument_differences(
    expected: str, observed: str, part: PromptPart, forms: Sequence[str]
) -> Iterator[Difference]:
    has_the_input = part.custom_input and any(
        part.custom_input in each for each in (observed, unescaped(observed))
    )
    if expected == observed or has_the_input:
        return
    subject = named(part)
    ours, theirs = read_whole(expected), read_whole(observed)
    if ours and theirs and isinstance(theirs.value, str) and (inner := read_whole(theirs.value)):
        yield respelt("double quoting", _WHERE, subject, expected, observed)
        found = list(_changed(ours, inner, (), subject))
    elif ours or not forms:
        found = list(_values(expected, observed, (), subject))
    else:
        found = list(_framed(expected, observed, part, forms))
    yield from found
    if not found and not (theirs and isinstance(theirs.value, str)):
        yield respelt(how_else(expected, observed), _WHERE, subject, expected, observed)


def _values(expected: str, observed: str, at: Location, subject: str) -> Iterator[Difference]:
    ours, theirs = read_whole(expected), read_whole(observed)
    if not (ours and theirs):
        yield from _words(expected, observed, subject)
        return
    found = list(_changed(ours, theirs, at, subject))
    yield from found
    for how, sent, seen in respellings(ours, theirs, not found):
        yield respelt(how, _WHERE, subject, sent, seen)


def _changed(ours: Spelt, theirs: Spelt, at: Location, subject: str) -> Iterator[Difference]:
    for path, sent, seen in changes(ours.value, theirs.value, at):
        yield _change(path, sent, seen, subject)


def _change(path: Location, sent: Any, seen: Any, subject: str) -> Difference:
    argument = (
        f"the argument {show(written_path(path), 60)} of {subject}" if path else f"the arguments of {subject}"
    )
    if isinstance(sent, Number) and isinstance(seen, Number):
        kind, sentence = "number changed", f"has {seen.text[:40]} in place of {sent.text[:40]} in {argument}"
    elif seen is ABSENT:
        kind, sentence = "argument lost", f"lacks {argument}"
    elif sent is ABSENT:
        kind, sentence = "argument added", f"adds {argument}"
    else:
        kind, sentence = "value changed", f"has another value for {argument}"
    return differs(Level.MUST, f"{kind} in {_WHERE}", f"The prompt {sentence}.", written(sent), written(seen))


def _words(expected: str, observed: str, subject: str) -> Iterator[Difference]:
    """Where the syntax is not known, only words and numbers are evidence."""
    ours, theirs = terms(expected), terms(observed)
    if different := [*(ours - theirs), *(theirs - ours)]:
        numbers = ours - theirs and theirs - ours and all(NUMBER.fullmatch(each) for each in different)
        kind, what = ("number changed", "another number") if numbers else ("value changed", "another value")
        yield differs(
            Level.MUST, f"{kind} in {_WHERE}", f"The prompt has {what} in {subject}.", expected, observed
        )


def _framed(expected: str, observed: str, part: PromptPart, forms: Sequence[str]) -> Iterator[Difference]:
    subject = named(part)
    ours, theirs = (_by_key(text, part.names, forms) for text in (expected, observed))
    if ours is None or theirs is None or not theirs or len(ours) < len(part.names):
        yield from _words(expected, observed, subject)
        return
    for key, sent in ours.items():
        if key not in theirs:
            yield _change((key,), sent, ABSENT, subject)
        elif sent != theirs[key] and key in part.strings:
            yield from _string(key, sent, theirs[key], subject)
        elif sent != theirs[key]:
            yield from _values(sent, theirs[key], (key,), subject)
    if list(theirs) != [key for key in ours if key in theirs]:
        yield respelt("order of keys", _WHERE, subject, ", ".join(ours), ", ".join(theirs))
    elif ours == theirs:
        yield from _words(expected, observed, subject)


def _string(key: str, sent: str, seen: str, subject: str) -> Iterator[Difference]:
    for found in text_differences(sent, seen, _WHERE, subject):
        yield found if found.level is Level.SHOULD else _change((key,), sent, seen, subject)


def _by_key(text: str, keys: Sequence[str], forms: Sequence[str]) -> dict[str, str] | None:
    """Returns each argument's value in the order shown, or None where a key's frame is there twice."""
    before, _, rest = forms[0].partition("$key")
    lead = re.escape(before.strip()) or r"(?<!\w)"
    pattern = f"{lead}({'|'.join(map(re.escape, keys))}){re.escape(rest.partition('$value')[0][:1])}"
    places = list(re.finditer(pattern, text))
    if len({found[1] for found in places}) < len(places):
        return None
    ends = [*(found.start() for found in places[1:]), len(text)]
    return {
        found[1]: _unframed(text[found.end(1) : end], found[1], forms)
        for found, end in zip(places, ends, strict=False)
    }


def _unframed(text: str, key: str, forms: Sequence[str]) -> str:
    """`text` runs from the end of a key to the start of the next argument."""
    frames = [form.partition("$key")[2].replace("$key", key).split("$value", 1) for form in forms]
    opener, closer = max(
        frames, key=lambda frame: (text.startswith(frame[0]), common_ends(frame[0], text)[0])
    )
    value = text[common_ends(opener, text)[0] :]
    if not closer.strip():
        return value.rstrip().removesuffix(",")
    inside, found, after = value.rpartition(closer.strip())
    if not found or terms(after):
        return value
    return inside.removesuffix(closer[: len(closer) - len(closer.lstrip())])
