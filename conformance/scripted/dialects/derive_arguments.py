"""Reads off a template how its model writes a call's arguments, and each type of value."""

import json
from collections.abc import Callable
from typing import Any

from conformance.core.jsonvalues import Json
from conformance.scripted.dialects.markup import Markup
from conformance.scripted.dialects.probes import KEYS, VALUE
from conformance.scripted.dialects.values import ESCAPES

NUMBERS = (7351, 7352)
SAMPLES: dict[str, Any] = {
    "integer": NUMBERS[0],
    "number": 73.5,
    "boolean": True,
    "null": None,
    "array": list(NUMBERS),
    "object": {"inner": NUMBERS[0]},
}
_TO_ESCAPE = "a\"b'c\\d\ne"

Output = Callable[[Json], str]
"""Renders the turn that holds a call with the given arguments."""


class NotDerived(Exception):
    """The template writes calls in a way that no dialect can describe."""


def derive_arguments(output: Output, markup: Markup) -> tuple[str, str, Json]:
    """Returns the text before the arguments, the text after them, and the fields of `Calls` for them."""
    both = dict.fromkeys(KEYS, VALUE)
    two = output(both)
    for compact in (False, True):
        before, found, behind = two.partition(json.dumps(both, separators=(",", ":") if compact else None))
        if found:
            return before, behind, {"compact": compact}
    one = output({KEYS[0]: VALUE})
    before, form, between, behind = _split(one, two, output({}), markup)

    def written(value: Any) -> str:
        return _general(output({KEYS[0]: value}).removeprefix(before).removesuffix(behind))

    fields: Json = {"argument": form, "between_arguments": between, "escape": _escape(form, written)}
    # Python's True and None are the template's own mistake, unless the call itself is Python.
    fields["python"] = before.endswith("(") and "True" in written(True)
    forms = {kind: _form(written(value), value) for kind, value in SAMPLES.items()}
    if forms["integer"] and not (forms["array"] and forms["object"]):
        fields["nested"] = _nested(forms["integer"], written)
        forms["array"] = forms["object"] = forms["integer"]
    fields["compact"] = json.dumps(NUMBERS, separators=(",", ":")) in written(SAMPLES["array"])
    return before, behind, fields | {"argument_by_type": {k: f for k, f in forms.items() if f and f != form}}


def _general(text: str) -> str:
    for key in KEYS:
        text = text.replace(key, "$key")
    return text


def _split(one: str, two: str, none: str, markup: Markup) -> tuple[str, str, str, str]:
    """Returns the text before the arguments, one argument's form, the text between two, and the text after."""
    one, two = (_general(text).replace(VALUE, "$value") for text in (one, two))
    if "$key" not in one:
        raise NotDerived("it does not show the names of a call's arguments")
    start, end = _member_span(one)
    before, core, behind = one[:start], one[start:end], one[end:]
    if not (two.startswith(before + core) and two.endswith(core + behind)):
        raise NotDerived("it writes two arguments in another way than one")
    middle = two[end : len(two) - len(core + behind)]
    opening = markup.common_end(before, middle)
    closing = markup.common_start(behind, middle.removesuffix(opening))
    # White space can belong to either side. A call without arguments shows to which.
    for lead in markup.endings(opening):
        size = len(one) - len(none) - len(core) - len(lead)
        trail = behind[: max(size, 0)]
        if (
            middle.removesuffix(lead).startswith(trail)
            and before.removesuffix(lead) + behind[len(trail) :] == none
        ):
            opening, closing = lead, trail
            break
    between = middle[len(closing) : len(middle) - len(opening)]
    return before.removesuffix(opening), opening + core + closing, between, behind.removeprefix(closing)


def _member_span(text: str) -> tuple[int, int]:
    """Returns where the first `$key` starts, and where the last `$key` or `$value` ends."""
    return text.index("$key"), max(text.rindex(name) + len(name) for name in ("$value", "$key"))


def _escape(form: str, written: Callable[[Any], str]) -> str:
    seen = written(_TO_ESCAPE)
    return next(
        (name for name, escape in ESCAPES.items() if seen == form.replace("$value", escape(_TO_ESCAPE))),
        "none",
    )


def _form(text: str, value: Any) -> str | None:
    """The last spelling counts, since a type's name may come first: `type="null"`."""
    for spelling in (json.dumps(value), json.dumps(value, separators=(",", ":")), str(value)):
        before, found, behind = text.rpartition(spelling)
        if found:
            return f"{before}$value{behind}"
    return None


def _nested(form: str, written: Callable[[Any], str]) -> Json:
    """Reads how arrays and objects are written where the model has a syntax of its own."""
    lead, _, trail = form.partition("$value")
    first, second = map(str, NUMBERS)

    def spelt(value: Any) -> str:
        return written(value).removeprefix(lead).removesuffix(trail)

    opening, _, rest = spelt(list(NUMBERS)).partition(first)
    between, _, closing = rest.partition(second)
    array = {"open": opening, "between": between, "close": closing, "empty": spelt([])}
    string = spelt([VALUE]).removeprefix(opening).removesuffix(closing).replace(VALUE, "$value")
    one = spelt({KEYS[0]: NUMBERS[0]}).replace(first, "$value")
    two = spelt(dict.fromkeys(KEYS, NUMBERS[0])).replace(first, "$value")
    if "$key" not in one or "$value" not in one:
        raise NotDerived("it does not show the members of an object")
    start, end = _member_span(one)
    members = {"open": one[:start], "between": two[end : len(two) - len(one) + start], "close": one[end:]}
    return {
        "string": string,
        "array": array,
        "object": members | {"empty": spelt({})},
        "member": one[start:end],
    }
