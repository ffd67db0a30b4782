"""Joins an API's list of one-field changes with their outcomes in the clients' files, and parts them again."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import TypeAdapter

from conformance.core.clients.profiles import PROFILES
from conformance.core.files import write_atomically
from conformance.core.records.client import BySiteAndPath, FieldEffects
from conformance.core.records.strictness import ChangedField, Effect, MeasuredField


def measured_releases(api: str, stream: bool) -> Iterator[tuple[str, FieldEffects]]:
    """Each NAME@VERSION whose fields were measured in this mode."""
    for name, client in PROFILES.items():
        for version in client.versions if client.can_send(api, stream) else ():
            found = (each.fields for each in client.measurements(version, api, stream) if each.fields)
            if effects := next(found, None):
                yield f"{name}@{version}", effects


def load_fields(path: Path, api: str) -> list[MeasuredField]:
    """`path` is the API's strictness.json."""
    fields = {
        (each.site, each.path): MeasuredField(
            **each.model_dump(exclude={"classes"}), changes={name: {} for name in each.classes}
        )
        for each in TypeAdapter(list[ChangedField]).validate_json(path.read_bytes())
    }
    for release, effects in (*measured_releases(api, True), *measured_releases(api, False)):
        for effect, sites in (
            (Effect.BREAKS, effects.breaks),
            (Effect.LOSES_REASONING, effects.loses_reasoning),
        ):
            for site, paths in sites.items():
                for field_path, classes in paths.items():
                    changes = field.changes if (field := fields.get((site, field_path))) else {}
                    for name in changes.keys() & map(str.strip, classes.split(",")):
                        changes[name][release] = effect
    return list(fields.values())


def write_fields(path: Path, fields: Sequence[MeasuredField]) -> None:
    listed = (
        ChangedField(**each.model_dump(exclude={"changes"}), classes=[*each.changes]) for each in fields
    )
    lines = ",\n".join(each.model_dump_json(exclude_defaults=True) for each in listed)
    write_atomically(path, f"[\n{lines}\n]\n")


def effects_on(release: str, fields: Sequence[MeasuredField]) -> FieldEffects:
    found: dict[Effect, BySiteAndPath] = {effect: {} for effect in Effect}
    for field in fields:
        for effect, sites in found.items():
            if classes := [name for name, seen in field.changes.items() if seen.get(release) is effect]:
                sites.setdefault(field.site, {})[field.path] = ", ".join(classes)
    return FieldEffects(breaks=found[Effect.BREAKS], loses_reasoning=found[Effect.LOSES_REASONING])
