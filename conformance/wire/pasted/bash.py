"""Reads one command of bash or zsh. tree-sitter finds its parts, and this takes their quotes off."""

import codecs
import re
from collections.abc import Iterator
from itertools import groupby

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from conformance.core.jsonvalues import join_text
from conformance.wire.pasted.words import MAX_COMMAND, Words, content_of, unknown

_BASH = Language(tree_sitter_bash.language())
_MAX_DEPTH = 12
_MAX_EXPANSIONS = 100
_DISGUISES = bytes.maketrans(b"\x01\x02\x03\x04", b"\\$<>")
_STATEMENTS = ("program", "ERROR", "list", "pipeline", "redirected_statement", "heredoc_redirect")
_WRAPPERS = (*_STATEMENTS, "command_name", "command_substitution", "concatenation")
_ENDING = re.compile(rb"[ \t]*(?:\\\n[ \t]*)*[\n|;&)`#]")
_EXPANSION = r"\$\{(?P<braced>\w+)\}|\$(?P<name>[A-Za-z_]\w*|\d)|(?P<other>\$[{(@*]|`)"
_IN_A_WORD = re.compile(rf"\\\n|\\(?P<escaped>.)|{_EXPANSION}", re.S | re.A)
_IN_QUOTES = re.compile(rf'\\\n|\\(?P<escaped>[\\$`"])|{_EXPANSION}', re.A)
_IN_A_HEREDOC = re.compile(rf"\\\n|\\(?P<escaped>[\\$`])|{_EXPANSION}", re.A)
_C_ESCAPE = re.compile(
    r"""\\(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|[abfnrtv\\'"])|(?P<bytes>(?:\\x[0-9a-fA-F]{2}|\\[0-3]?[0-7]{1,2})+)"""
)


def read_bash(text: str, start: int) -> Words | None:
    """Reads the curl command of the statement at `start`. Gives None if bash would not take it."""
    for source, root in _parses(text, start):
        commands = list(_commands(root))[:2]
        curl = next((each for each in commands if "curl" in _name(each).lower()), None)
        if curl is None:
            continue
        statement = _statement(commands[0])
        last = max(statement, _statement(curl), key=lambda node: node.end_byte)
        if statement.has_error or last.has_error or not _ENDING.match(source, last.end_byte):
            continue
        given = _redirected(curl) if curl == commands[0] else _output(commands[0]) or unknown("a pipe")
        return Words(_arguments(curl), start + len(_decoded(source[: last.end_byte])), given)
    return None


def read_bash_assignment(text: str, start: int) -> Words | None:
    """Returns the assigned value as the only word."""
    for source, root in _parses(text, start):
        node = root.child(0)
        if node and node.type == "variable_assignment" and not node.has_error:
            value = node.child_by_field_name("value")
            if value and _ENDING.match(source, node.end_byte):
                return Words([_value(value)], start + len(_decoded(source[: node.end_byte])))
    return None


def _parses(text: str, start: int) -> Iterator[tuple[bytes, Node]]:
    """Ever longer pieces are parsed, so that the cost follows the command and not the text after it."""
    size = 1024
    while size <= MAX_COMMAND:
        is_all = start + size >= len(text)
        source = text[start : start + size].encode(errors="surrogateescape") + b"\n" * is_all
        yield source, Parser(_BASH).parse(_disguised(source)).root_node
        if is_all:
            return
        size *= 4


def _disguised(source: bytes) -> bytes:
    """Puts plain bytes in place of those that would mislead the grammar. `_text` puts them back."""
    # It reads past the end of a $'…' that ends in an escaped backslash.
    source = source.replace(b"\\\\", b"\x01\x01")
    # People write <host> for what they leave out, and mean no redirection.
    source = re.sub(rb"(?<!<)<([\w.-]{1,40})>", b"\x03\\1\x04", source)
    # The grammar goes back to the start of the line for each expansion in a here-document, which takes quadratic time.
    *first, rest = source.split(b"$", _MAX_EXPANSIONS)
    return b"$".join([*first, re.sub(rb"(?<!\s)\$|\$(?!')", b"\x02", rest)])


def _commands(node: Node, depth: int = 0) -> Iterator[Node]:
    for child in node.named_children[:4] if depth < _MAX_DEPTH else ():
        if child.type == "command" and not _name(child).startswith(("$(", "`")):
            yield child
        elif child.type in (*_WRAPPERS, "command"):
            yield from _commands(child, depth + 1)


def _statement(command: Node) -> Node:
    """The grammar hangs the redirections of a pipeline's last command on the whole pipeline."""
    node = command
    if node.parent and node.parent.type == "pipeline" and not node.next_named_sibling:
        node = node.parent
    return node.parent if node.parent and node.parent.type == "redirected_statement" else command


def _redirections(command: Node) -> list[Node]:
    statement = _statement(command)
    outer = statement.named_children if statement != command else []
    return [node for node in (*command.named_children, *outer) if node.type.endswith("_redirect")]


def _arguments(command: Node, depth: int = 0) -> list[str]:
    nodes = command.children_by_field_name("argument")
    for redirection in _redirections(command):
        nodes += redirection.children_by_field_name("argument")
        nodes += redirection.children_by_field_name("destination")[1:]
    statement, words, end = _statement(command), list[list[str]](), command.start_byte
    source = statement.text or b""
    for node in sorted(nodes, key=lambda node: node.start_byte):
        gap = source[end - statement.start_byte : node.start_byte - statement.start_byte]
        # To the grammar a continued line ends a word. To bash it does not.
        if gap.replace(b"\\\n", b"") or not words:
            words.append([])
        words[-1].append(_value(node, depth))
        end = node.end_byte
    return [join_text(pieces) for pieces in words]


def _redirected(command: Node, depth: int = 0) -> str | None:
    """Returns what the command's redirections give it to read."""
    for node in _redirections(command):
        parts = {child.type: child for child in node.children}
        if "heredoc_end" in parts:
            # The node of the body leaves out its first white space, which means nothing in JSON.
            body = _text(parts.get("heredoc_body"))
            is_quoted = re.search(r"""['"\\]""", _text(parts.get("heredoc_start")))
            return body if is_quoted else _IN_A_HEREDOC.sub(_expanded, body)
        if "<<<" in parts and node.named_children:
            return _value(node.named_children[-1], depth)
        if "<" in parts and (file := node.child_by_field_name("destination")):
            return content_of(_value(file, depth))
    return None


def _output(command: Node, depth: int = 0) -> str | None:
    """Returns what `cat` or `echo` prints."""
    name, arguments = _name(command), _arguments(command, depth)
    if name == "cat" and len(arguments) < 2:
        return content_of(arguments[0]) if arguments else _redirected(command, depth)
    return arguments[-1] if name == "echo" and arguments and arguments[:-1] in ([], ["-n"]) else None


def _value(node: Node, depth: int = 0) -> str:
    text, inner = _text(node), node.named_children
    if node.type == "concatenation":
        # The grammar cuts a word at its braces, also those of a disguised ${NAME}.
        runs = groupby(node.children, lambda child: child.type in ("word", "number"))
        return "".join(
            _IN_A_WORD.sub(_expanded, "".join(map(_text, run)))
            if is_plain
            else "".join(_value(each, depth) for each in run)
            for is_plain, run in runs
        )
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "ansi_c_string":
        return _C_ESCAPE.sub(_unescaped, text[2:-1])
    if node.type == "string":
        if len(inner) == 1 and inner[0].type == "command_substitution" and text[1:-1] == _text(inner[0]):
            return _value(inner[0], depth)
        return _IN_QUOTES.sub(_expanded, text[1:-1])
    if node.type == "command_substitution":
        commands = list(_commands(node)) if depth < _MAX_DEPTH else []
        return (len(commands) == 1 and _output(commands[0], depth + 1)) or unknown("a command's output")
    return _IN_A_WORD.sub(_expanded, text)


def _expanded(found: re.Match[str]) -> str:
    if found["other"]:
        return unknown("a command's output" if found["other"] in ("$(", "`") else "a shell variable")
    name = found["name"] or found["braced"]
    return unknown(f"${name}") if name else found["escaped"] or ""


def _unescaped(escape: re.Match[str]) -> str:
    text = codecs.decode(escape[0].encode(), "unicode_escape")
    return _decoded(text.encode("latin-1")) if escape["bytes"] else text


def _name(command: Node) -> str:
    return _text(command.child_by_field_name("name"))


def _text(node: Node | None) -> str:
    return _decoded((node.text or b"").translate(_DISGUISES)) if node else ""


def _decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")
