"""Writes the shipped JSON Schemas and the reference of rules and cases from the code and the catalogue."""

import itertools
import json
from pathlib import Path

from pydantic import BaseModel

from conformance.catalog import load_catalog
from conformance.catalog.spec import CaseSpec
from conformance.judge.trial import Recording
from conformance.results.model import Run
from conformance.rules import RULES

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Written by `nox -s generate`. -->"


def generated_files() -> dict[Path, str]:
    return {
        ROOT / "conformance/schemas/case.schema.json": _schema(CaseSpec),
        ROOT / "conformance/schemas/results.schema.json": _schema(Run),
        ROOT / "conformance/schemas/exchanges.schema.json": _schema(Recording),
        ROOT / "docs/rules.md": _rules(),
        ROOT / "docs/cases.md": _cases(),
    }


def _schema(model: type[BaseModel]) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()
    return json.dumps(schema, indent=1) + "\n"


def _cell(text: str) -> str:
    """Code spans stay as they are; outside them, nothing may read as HTML."""
    pieces = " ".join(text.split()).replace("|", "\\|").split("`")
    return "`".join(piece if index % 2 else piece.replace("<", "&lt;") for index, piece in enumerate(pieces))


def _rules() -> str:
    lines = [NOTICE, "# Rules", "", "[Testing a server](testing-a-server.md#verdicts) explains the levels."]
    for topic, rules in itertools.groupby(
        sorted(RULES.items()), key=lambda entry: entry[0].partition(".")[0]
    ):
        lines += ["", f"## {topic}", "", "| rule | level | breaks | what it demands |", "|---|---|---|---|"]
        for name, rule in rules:
            breaks = ", ".join(client.label for client in sorted(rule.breaks))
            lines.append(f"| `{name}` | {rule.level} | {breaks} | {_cell(rule.explanation)} |")
    return "\n".join(lines) + "\n"


def _cases() -> str:
    catalog = load_catalog()
    count = f"{len({case.name for case in catalog})} cases, which expand to {len(catalog)}."
    lines = [NOTICE, "# Cases", "", f"{count} `conformance explain NAME` shows one in full."]
    for family, members in itertools.groupby(catalog, key=lambda case: case.family):
        lines += ["", f"## {family}", "", "| case | runs | purpose |", "|---|---|---|"]
        for name, expansions in itertools.groupby(members, key=lambda case: case.name):
            first, *rest = expansions
            link = f"[{name.partition('/')[2]}](../cases/{name}{first.path.suffix})"
            lines.append(f"| {link} | {len(rest) + 1} | {_cell(first.spec.purpose)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
