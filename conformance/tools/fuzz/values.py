"""Values that are hard to carry, and ways to spell and split them."""

import re
from collections.abc import Sequence

from conformance.core.jsonvalues import Json
from conformance.scripted.dialects.dialect import Dialect
from conformance.tools.fuzz.draw import WORDS, Draw

_EDGES = (" ", "  ", "\n", "\n\n", "\t", "\r\n", " \n", "\n ", "\u00a0")
_LIKE_ANOTHER_TYPE = (
    *(
        "",
        "0",
        "007",
        "-3",
        "1.50",
        "1e5",
        "0x1F",
        "NaN",
        "Infinity",
        "true",
        "True",
        "false",
        "null",
        "None",
    ),
    *("[]", "[1, 2]", "{}", '{"a": 1}', "{'a': 1}", '"quoted"', "'quoted'", "(1, 2)", "2026-01-31", "1_000"),
)
SYNTAX = (
    *(
        '"',
        "'",
        "\\",
        "\\n",
        "\\\\",
        "\\u00e9",
        '\\"',
        "{",
        "}",
        "}}",
        "[",
        "]",
        ",",
        '", "',
        "/",
        "`",
        "```",
        "%s",
        "{{ x }}",
    ),
    *(
        "<",
        ">",
        "&",
        "&amp;",
        "&lt;b&gt;",
        "<b>",
        "</b>",
        "<br/>",
        "<!-- x -->",
        "]]>",
        "\n",
        "\n\n",
        "\r",
        "\t",
        "\x1b[0m",
    ),
    *("data: [DONE]", "\n\ndata: {}\n\n", "event: error", "$1", "${HOME}"),
)
UNICODE = (
    *("é", "e\u0301", "ß", "İ", "–", "…", "€", "漢字", "한글", "עברית", "ไทย", "😀", "👩\u200d💻", "🇨🇭", "𝒳"),
    *("\u200b", "\ufeff", "\u2028", "\u0085", "\x7f", "＜", "▁", "Ġ"),
)
NUMBERS = (
    *(0, -1, 2**31, 2**53 - 1, -(2**53) + 1, 1000000, 0.0, 2.0, -0.5, 0.1, 0.30000000000000004, 123456.789),
    *(3.141592653589793, 0.0001, 1.5e-07, -2.5e-12, 1.5e22, 1500000.5),
)
_TAG = re.compile(r"</?[^<>\s$]+[>=]")


def markers_of(dialects: Sequence[Dialect]) -> list[str]:
    """Lists what a format's parser looks for. Tokens that servers hide are not among them."""
    found = []
    for dialect in dialects:
        found += [*dialect.markers, *(tag for form in dialect.calls.forms for tag in _TAG.findall(form))]
    hidden = {token for dialect in dialects for token in dialect.control}
    return sorted(set(found) - hidden) or ["<tool_call>"]


def hard_string(draw: Draw) -> tuple[str, str]:
    """Draws a string argument. Returns what is hard about it, and its value."""
    word, other = draw.sample(WORDS, 2)
    kinds = {
        "white space at its edges": draw.choice(("", *_EDGES)) + word + draw.choice(("", *_EDGES)),
        "only white space": draw.choice(_EDGES),
        "the look of another type": draw.choice(_LIKE_ANOTHER_TYPE),
        "a marker": f"{word}{draw.choice(('', ' '))}{draw.choice(draw.markers)}{draw.choice(('', ' '))}{other}",
        "the start of a marker": word + _like_a_marker(draw),
        "syntax": draw.choice(("", word)) + "".join(draw.some(SYNTAX, 2)) + draw.choice(("", other)),
        "Unicode": draw.choice(("", word)) + "".join(draw.some(UNICODE, 3)) + draw.choice(("", other)),
    }
    kind = draw.choices(list(kinds), (4, 1, 4, 4, 2, 4, 3))[0]
    return kind, kinds[kind]


def hard_prose(draw: Draw) -> tuple[str, str]:
    """Draws text or reasoning. There a whole marker would have its meaning, and white space at the edges has none."""
    kinds = {
        "the start of a marker": _like_a_marker(draw),
        "syntax": "".join(draw.some(SYNTAX, 2)),
        "Unicode": "".join(draw.some(UNICODE, 3)),
    }
    kind = draw.choice(list(kinds))
    return kind, f"{draw.sentence()} {kinds[kind]}{draw.choice(('', f' {draw.sentence()}'))}".rstrip()


def _like_a_marker(draw: Draw) -> str:
    marker = draw.choice(draw.markers)
    return marker[: draw.randrange(1, len(marker))] + draw.choice(("", "", "x"))


def token_boundaries(draw: Draw, is_short: bool = True) -> Json:
    """Draws a part's `write`. A long part is not split finely, since each token takes room in the model."""
    fine = ("every-character", "every-byte", 2, 3) if is_short else ()
    return {"split": draw.choice((*fine, 5, 7, 11, 32))} if draw.chance(0.4) else {}


def spelling(draw: Draw) -> Json:
    options = ({"escape": "ascii"}, {"escape": "slashes"}, {"spacing": "compact"}, {"spacing": "indented"})
    return dict(draw.choice(options)) if draw.chance(0.4) else {}


def written(part: Json, how: Json) -> Json:
    return part | {"write": how} if how else part
