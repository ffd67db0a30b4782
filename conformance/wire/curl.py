"""Reads a copied curl command. Nothing in it is run, expanded or fetched."""

import codecs
import re
from dataclasses import dataclass

from conformance.core.errors import InputError
from conformance.core.jsonvalues import join_text

_START = re.compile(r"\A(?:\s*#[^\n]*\n)*\s*(?:[$>] +)?curl(?:\.exe)?(?=\s)", re.I)
_HEREDOC = re.compile(r"<<-?\s*['\"]?(\w+)['\"]?[^\n]*\n(.*?)\n\s*\1[ \t]*$", re.S | re.M)
_PIECE = re.compile(
    r"""(?P<space>(?:\s|[\\`][ \t]*\n)+)|\$'(?P<escaped>(?:[^'\\]++|\\.)*+)'|'(?P<single>[^']*+)'"""
    r"""|"(?P<double>(?:[^"\\]++|\\.)*+)"|\\(?P<quoted>.)|(?P<end>[;|])|(?P<plain>[^\s'"\\$;|]++|\$)""",
    re.S,
)
_ESCAPE = re.compile(r"""\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{2}|[0-7]{1,3}|[abfnrtv\\'"])""")
_DATA = ("-d", "--data", "--data-raw", "--data-binary", "--data-ascii", "--json")
_KEYS = ("-u", "--user", "--oauth2-bearer", "-b", "--cookie")


@dataclass(frozen=True)
class CurlCommand:
    url: str
    headers: list[tuple[str, str]]
    body: str


def is_curl_command(text: str) -> bool:
    return bool(_START.match(text))


def read_curl_command(text: str) -> CurlCommand:
    text, standard_input = _START.sub("", text), None
    if re.search(r"@-|\$\(cat", text) and (heredoc := _HEREDOC.search(text)):
        text, standard_input = text[: heredoc.start()] + text[heredoc.end() :], heredoc[2]
    if text.lstrip().startswith('^"'):
        # As browsers write it for cmd.exe.
        text = re.sub(r"\^(\n\n?|.)", lambda found: {"\n": " ", "\n\n": "\n"}.get(found[1], found[1]), text)
    url, body, headers = "", None, []
    words = iter(part for word in _words(text) for part in _apart(word))
    for word in words:
        if word in _DATA:
            body = next(words, "")
        elif word in ("-H", "--header"):
            name, _, value = next(words, "").partition(":")
            headers.append((name.strip(), value.strip()))
        elif word in _KEYS:
            headers.append(("authorization", next(words, "").rpartition(":")[2]))
        elif not url and "/" in word:
            url = word
    if body is None:
        raise InputError("a curl command that sends no body")
    if standard_input is not None and body.startswith(("@-", "$(")):
        body = standard_input
    elif body.startswith(("@", "$")):
        raise InputError("a curl command that takes its body from a file or a variable; give the body itself")
    return CurlCommand(url, headers, body)


def _apart(word: str) -> list[str]:
    """An option, and a value that is written against it."""
    joined = re.fullmatch(r"(-[dH])(.+)", word, re.S) or re.fullmatch(r"(--[a-z-]+)=(.*)", word, re.S)
    return list(joined.groups()) if joined else [word]


def _words(text: str) -> list[str]:
    """shlex does not know the $'…' that browsers write."""
    words: list[list[str]] = [[]]
    position = 0
    while position < len(text):
        if not (piece := _PIECE.match(text, position)):
            raise InputError("a curl command with a quote that is never closed")
        position, kind = piece.end(), str(piece.lastgroup)
        if kind == "end":
            break
        if kind == "space":
            words.append([])
        elif kind == "escaped":
            words[-1].append(_ESCAPE.sub(_unescaped, piece[kind]))
        elif kind == "double":
            words[-1].append(re.sub(r'\\([\\"$`])|\\\n', r"\1", piece[kind]))
        else:
            words[-1].append(piece[kind])
    return [join_text(pieces) for pieces in words if pieces]


def _unescaped(escape: re.Match[str]) -> str:
    return codecs.decode(escape[0].encode(), "unicode_escape", "replace")
