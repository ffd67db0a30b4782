"""Writes the shipped JSON Schemas and the reference of rules and cases from the code and the catalogue."""

import ast
import inspect
import itertools
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from conformance.apis import APIS
from conformance.catalog.load import load_catalog
from conformance.core.clients.profiles import labels
from conformance.core.records.base import Spec, StoredModel
from conformance.core.records.case import CaseSpec
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Finding, Run
from conformance.core.records.terms import PASSING, Outcome
from conformance.reports.advice import OTHER_BUILDS, setup_of
from conformance.reports.compact import load_report
from conformance.rules import RULES
from conformance.scripted.dialects.dialect import DialectFile
from scripts.faults_found import faults_found
from scripts.readme_table import README, readme

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Written by `nox -s generate`. -->"
# Other people's schemas may refer to these definitions.
PUBLISHED_NAMES = {"RecordedStep": "Played", "Attempt": "Trial", "CaseRecording": "Recording"}


def generated_files() -> dict[Path, str]:
    return {
        ROOT / "conformance/schemas/case.schema.json": _schema(CaseSpec),
        ROOT / "conformance/schemas/results.schema.json": _schema(Run),
        ROOT / "conformance/schemas/exchanges.schema.json": _schema(CaseRecording),
        ROOT / "conformance/schemas/dialect.schema.json": _schema(DialectFile),
        OTHER_BUILDS: _other_builds(),
        README: readme(),
        ROOT / "docs/rules.md": _rules(),
        ROOT / "docs/cases.md": _cases(),
        ROOT / "docs/faults-found.md": f"{NOTICE}\n{faults_found()}",
    }


def _schema(model: type[BaseModel]) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()
    definitions: Any = schema["$defs"]
    for name, definition in {**definitions, model.__name__: schema}.items():
        for key, description in _descriptions(name).items():
            definition["properties"][key]["description"] = description
    for name, kind in (("Message", ["array", "null"]), ("Settings", "object")):
        if name in definitions:
            definitions[name]["properties"] |= {str(api): {"type": kind} for api in APIS}
            definitions[name]["additionalProperties"] = False
    for name in definitions.keys() & {"Finding", "SetAside"}:
        # A validation schema leaves computed fields out.
        definitions[name]["properties"]["key"] = {
            "type": "string",
            "description": inspect.getdoc(Finding.key),
        }
    text = json.dumps(schema, indent=1) + "\n"
    for name, published in PUBLISHED_NAMES.items():
        text = text.replace(f'"{name}"', f'"{published}"').replace(f'/{name}"', f'/{published}"')
    return text


def _descriptions(model_name: str) -> dict[str, str]:
    """The docstring under each field. pydantic can read these itself, but would then do so at every start."""
    modules = [module for name, module in sys.modules.items() if name.startswith("conformance.core.records.")]
    model = next((getattr(module, model_name) for module in modules if hasattr(module, model_name)), None)
    if model is None:
        return {}  # A dialect's models give their own.
    descriptions = {}
    for owner in (each for each in reversed(model.__mro__) if issubclass(each, (StoredModel, Spec))):
        (node,) = ast.parse(inspect.getsource(owner)).body
        for statement, following in itertools.pairwise(getattr(node, "body", ())):
            match statement, following:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                    descriptions[model.model_fields[name].serialization_alias or name] = text
    return descriptions


def _other_builds() -> str:
    reports = [load_report(path, with_requests=False) for path in sorted((ROOT / "reports").glob("*.xz"))]
    by_setup: dict[str, list[Run]] = {}
    for report in sorted(reports, key=lambda report: report.target.released or ""):
        by_setup.setdefault(setup_of(report.target), []).append(report)
    return json.dumps({setup: differences(runs) for setup, runs in by_setup.items() if len(runs) > 1}) + "\n"


def differences(runs: Sequence[Run]) -> dict[str, Any]:
    """For each case, the builds that passed it, and the rules that others failed it by on the same catalogue."""
    cases: dict[str, dict[str, Any]] = {}
    for index, run in enumerate(runs):
        peers = [other for other in runs if other.catalog_digest == run.catalog_digest]
        failed = [result for other in peers for result in other.results if result.outcome is Outcome.FAIL]
        passed = {result.id for result in run.results if result.outcome in PASSING and not result.flaky}
        for result in (each for each in failed if each.id in passed):
            seen = cases.setdefault(result.id, {"rules": [], "passed": []})
            seen["rules"] = sorted({*seen["rules"], *result.failed_rules})
            seen["passed"] = sorted({*seen["passed"], index})
    return {"builds": [run.target.version for run in runs], "cases": dict(sorted(cases.items()))}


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
            breaks = labels(sorted(rule.breaks))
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
            left_out = (f"Not on `{api}`: {why}." for api, why in first.spec.not_on.items())
            lines.append(f"| {link} | {len(rest) + 1} | {_cell(' '.join([first.spec.purpose, *left_out]))} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
