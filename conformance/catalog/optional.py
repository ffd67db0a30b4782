"""The features that a server may lack, and which of them a case needs."""

import functools
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import RootModel

from conformance.catalog.case import Case
from conformance.catalog.images import holds_images
from conformance.core.clients.profiles import profile_of
from conformance.core.paths import CASES
from conformance.core.records.base import Spec
from conformance.core.yamlfile import load_yaml

IMAGES = "images"


class Feature(Spec):
    """optional.yaml says what each field means."""

    title: str
    probes: list[str]
    rules: list[str] = []
    listed: bool = True
    required: bool = False


@functools.cache
def features() -> dict[str, Feature]:
    return load_yaml(Path(__file__).with_name("optional.yaml")).parse(RootModel[dict[str, Feature]]).root


def probed_by(case: Case) -> list[str]:
    names = [name for name, feature in features().items() if case.name in feature.probes]
    return names if names and case.path.resolve().is_relative_to(CASES.resolve()) else []


def needs_of(case: Case) -> list[str]:
    images = [IMAGES] if holds_images(case.spec) else []
    return list(dict.fromkeys([*probed_by(case), *case.spec.needs, *images, *_in_settings(case)]))


def may_be_refused(case: Case, feature: str, sent_by: Iterable[str]) -> bool:
    """A refusal that breaks an agent is a fault, unless the case itself says that the feature is optional."""
    if features()[feature].required:
        return False
    has_agents = any(profile_of(name).kind == "agent" for name in sent_by)
    return feature in (IMAGES, *case.spec.needs) or not (case.needed_by or has_agents)


def _in_settings(case: Case) -> Iterator[str]:
    if case.names_replies:
        yield "stored-responses" if case.spec.delivery == "stored" else "item-references"
    for settings in map(case.settings, range(len(case.spec.turns))):
        if isinstance(settings.json_output, dict):
            yield "json-schemas"
        if settings.tool_choice not in (None, "auto", "none"):
            yield "forced-calls"
