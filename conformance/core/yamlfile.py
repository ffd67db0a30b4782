"""Reads and writes YAML so that no value changes silently. Every error in a file has a line."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import pydantic
import yaml

from conformance.core.errors import InputError
from conformance.core.files import read_text, refuse_no_break_space
from conformance.core.jsonvalues import Json, Location, compact
from conformance.core.records.base import first_error
from conformance.core.text import one_line

MAX_DEPTH = 64
MAX_VALUES = 200_000
MAX_CASE_LINES = 40

Model = TypeVar("Model", bound=pydantic.BaseModel)

_WORDS = {"true": True, "false": False, "null": None, "": None}
_NUMBER_LIKE = re.compile(r"[-+]?(0[xob][0-9a-f_]+|\.inf|\.nan|(\d[\d_]*(\.\d*)?|\.\d+)(e[-+]?\d+)?)", re.I)
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,99})(\.\d+)?(e[-+]\d{2,3})?")
_PLAIN = re.compile(r"(?!(true|false|null|yes|no|on|off|y|n)$)[a-z_$][\w$./-]*( [\w./-]+)*", re.I | re.ASCII)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    root: yaml.Node

    @classmethod
    def without_file(cls, path: Path, data: Any) -> Self:
        """Wraps data that did not come from YAML. Its errors name the field, and the first line."""
        return cls(path, data, yaml.MappingNode("", [], yaml.Mark("", 0, 0, 0, None, 0)))

    def error(self, location: Location, message: str) -> InputError:
        """Steps of `location` that the file lacks are skipped for the line; a missing last one is still named."""
        node, line, field = self.root, self.root.start_mark.line, ""
        for position, step in enumerate(location):
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode) and (
                pairs := [p for p in node.value if p[0].value == step]
            ):
                line, node = pairs[0][0].start_mark.line, pairs[0][1]
            elif position < len(location) - 1 or not re.fullmatch(r"[a-z_]+", str(step)):
                continue
            field += f"[{step}]" if isinstance(step, int) else f".{step}"
        return InputError(f"{self.path}:{line + 1}: {field.lstrip('.') or 'the file'}: {message}")

    def parse(self, model: type[Model], data: Any = None, context: Any = None) -> Model:
        """Validate the file, or `data` made from it, with no coercion between types."""
        try:
            return model.model_validate_json(
                json.dumps(self.data if data is None else data), strict=True, context=context
            )
        except pydantic.ValidationError as invalid:
            raise self.error(*first_error(invalid)) from None


def load_yaml(path: Path) -> Document:
    text = read_text(path)
    try:
        _check_events(path, text)
        root = yaml.compose(text, Loader=_LOADER)
    except yaml.MarkedYAMLError as error:
        refuse_no_break_space(path, text)
        line = error.problem_mark.line if error.problem_mark else 0
        # A repr lets the user see a tab or a no-break space.
        quoted = repr("".join(text.split("\n")[line : line + 1])[:60])
        raise InputError(f"{path}:{line + 1}: not valid YAML: {error.problem}, in {quoted}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    if root is None:
        raise InputError(f"{path}:1: the file is empty")
    return Document(path, _Builder(Document(path, None, root)).build(root, ()), root)


def _check_events(path: Path, text: str) -> None:
    # This reads the flat events, because composing a deep document overflows libyaml's C stack.
    depth = 0
    lines = text.split("\n") if "\xa0" in text else []
    for event in yaml.parse(text, Loader=_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        line = event.start_mark.line + 1 if event.start_mark else 1
        if depth > MAX_DEPTH:
            raise InputError(f"{path}:{line}: nested deeper than {MAX_DEPTH} levels")
        # YAML takes a no-break space for a letter, so one after a key or a dash silently makes other data.
        if lines and isinstance(event, yaml.ScalarEvent) and not event.style and "\xa0" in event.value:
            refuse_no_break_space(path, "".join(lines[line - 1 : line]), line)
        if getattr(event, "tag", None):
            raise InputError(f"{path}:{line}: YAML tags are not supported; quote text that starts with `!`")


class _Builder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.values = 0

    def build(self, node: yaml.Node, at: Location) -> Any:
        self.values += 1
        if self.values > MAX_VALUES or len(at) > MAX_DEPTH:
            raise self.document.error(
                at[:1], f"aliases expand past {MAX_VALUES:,} values or {MAX_DEPTH} levels"
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*at, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, at)
        self.values += len(node.value) // 100  # An alias of a long text costs its length.
        return node.value if getattr(node, "style", None) else self.plain(node.value, at)

    def mapping(self, node: yaml.MappingNode, at: Location) -> dict[str, Any]:
        built: dict[str, Any] = {}
        for key, value in node.value:
            where = f"{self.document.path}:{key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(f"{where}: a key must be text; quote a value that starts with `{{`")
            if key.value in built:
                raise InputError(f"{where}: {key.value}: this key appears twice")
            if key.value == "<<" and not key.style:
                raise InputError(f"{where}: merge keys (<<) are not supported")
            built[key.value] = self.build(value, (*at, key.value))
        return built

    def plain(self, text: str, at: Location) -> Any:
        """`no`, `on` and dates stay text. What would not be written back the same is refused."""
        if text.lower() in _WORDS:
            return _WORDS[text.lower()]
        if _PLAIN_NUMBER.fullmatch(text) and json.dumps(number := json.loads(text)) == text:
            return number
        if text == "~" or _NUMBER_LIKE.fullmatch(text):
            raise self.document.error(
                at, f'{text} is ambiguous: write "{text}" for text, or a plain JSON value'
            )
        return text


class _Dumper(yaml.SafeDumper):
    inline_below = 0
    indent_lists = True

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, str):
            return self.represent_scalar(
                "tag:yaml.org,2002:str", str(data), None if _PLAIN.fullmatch(data) else '"'
            )
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = len(compact(data)) < self.inline_below
        return node

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless and not self.indent_lists)


def dump_yaml(data: Any, inline_below: int = 0, indent_lists: bool = True) -> str:
    """An array or object of fewer characters than `inline_below` goes on one line."""
    dumper = type("Dumper", (_Dumper,), {"inline_below": inline_below, "indent_lists": indent_lists})
    return str(yaml.dump(data, Dumper=dumper, sort_keys=False, allow_unicode=True, width=2**30))


def case_yaml(data: Json, comments: Sequence[str] = ()) -> str:
    """Writes a case in at most MAX_CASE_LINES lines, and puts more on each line if it has to."""
    head, inline_below = "".join(f"# {one_line(comment)}\n" for comment in comments), 70
    while (text := head + dump_yaml(data, inline_below)).count("\n") > MAX_CASE_LINES:
        inline_below *= 2
    return text
