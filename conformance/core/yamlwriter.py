"""YAML that `yamlfile` reads back to the same values."""

import re
from collections.abc import Sequence
from typing import Any

import yaml

from conformance.core.jsonvalues import Json, compact
from conformance.core.text import one_line

MAX_CASE_LINES = 40
_PLAIN = re.compile(r"(?!(true|false|null|yes|no|on|off|y|n)$)[a-z_$][\w$./-]*( [\w./-]+)*", re.I | re.ASCII)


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
