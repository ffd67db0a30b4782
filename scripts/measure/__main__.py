"""Installs a release of a client, measures it, and writes the `measured` section of its file."""

import dataclasses
import difflib
import re
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import click

from conformance.apis.common.strictness import ABSENT, SAMPLES, UNKNOWN
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.clients.files import write_measured
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import ConformanceError, InputError
from conformance.core.paths import CASES
from conformance.core.records.client import ClientFile, Measurement
from conformance.core.text import say
from conformance.core.yamlfile import dump_yaml
from conformance.engine.real_clients.driver import release_of
from conformance.engine.real_clients.install import Release
from scripts.measure.faults import measure_faults
from scripts.measure.fields import measure_fields
from scripts.measure.imitation import request_differences
from scripts.measure.newest import NEWEST, newest_release
from scripts.measure.overflow import measure_overflow
from scripts.measure.session import session
from scripts.measure.tasks import Kind, tasks_of
from scripts.measure.tools import measure_tools

PARTS = ("request", "tools", "fields", "faults", "overflow")


@click.command()
@click.argument("clients", nargs=-1, metavar="[CLIENT[@VERSION]]...")
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), help="Only this part.")
@click.option(
    "--api",
    "apis",
    multiple=True,
    help="Only this API, such as chat, or this mode of it, such as chat-plain.",
)
@click.option(
    "--class",
    "classes",
    multiple=True,
    type=click.Choice([ABSENT, UNKNOWN, *SAMPLES]),
    help="Change fields only to this class of value. By default: those of the last measurement, or else all.",
)
@click.option(
    "--cases", multiple=True, type=click.Path(exists=True, path_type=Path), help="Your own catalogue."
)
@click.option(
    "--check", is_flag=True, help="Write nothing. Print what differs from the file, and then exit with 1."
)
@click.option("--verbose", "-v", is_flag=True, help="Print what came of each planted fault.")
def main(clients: Sequence[str], cases: Sequence[Path], check: bool, **choice: Any) -> None:
    """Measure each CLIENT, by default all. VERSION is by default each pinned one, and may be `newest`."""
    catalog = load_catalog(cases or [CASES / "tasks"])
    differs = False
    for given in clients or [name for name, client in PROFILES.items() if client.drive]:
        name, _, wanted = given.partition("@")
        tasks = tasks_of(name, catalog)
        client = PROFILES[name]
        for version in [wanted] if wanted else client.versions:
            release = _release(release_of(tasks[0][1]), version)
            known = release.version if release.version in client.measured else client.versions[0]
            before = client.measured.get(known, {})
            # What another release did says nothing of this one, so only a check starts from that.
            start = before if check or known == release.version else {}
            after = _measure(release, client, tasks, start, **choice)
            lines = _difference(
                before, after, f"{client.label} {known}, in {client.path.name}", release.title
            )
            unlike = _unlike_the_shapes(release, tasks, choice["parts"], choice["apis"])
            differs |= bool(unlike or (check and lines))
            if check:
                click.echo(
                    "\n".join([*unlike, *lines]) or f"{release.title} does what {client.path.name} says"
                )
            else:
                for line in unlike:
                    click.echo(line)
                client.measured[release.version] = after
                write_measured(client.path, client.measured)
                say(f"wrote {release.title} into {client.path}")
    sys.exit(differs)


def _release(pinned: Release, version: str) -> Release:
    if version == NEWEST:
        return newest_release(pinned)
    if not re.fullmatch(r"\d[\w.+-]{0,39}", version):
        raise InputError(f"{version!r} is not a version, such as {pinned.version}, or `{NEWEST}`")
    return dataclasses.replace(pinned, version=version)


def _measure(
    release: Release,
    client: ClientFile,
    tasks: Sequence[tuple[Kind, Case]],
    before: dict[str, Measurement],
    parts: Collection[str],
    apis: Collection[str],
    classes: Sequence[str],
    verbose: bool,
) -> dict[str, Measurement]:
    sections, parts = dict(before), parts or PARTS
    if unknown := {api.removesuffix("-stream").removesuffix("-plain") for api in apis} - set(client.apis):
        raise InputError(f"{client.label} speaks {', '.join(client.apis)}, and not {min(unknown)}")

    def note(section: str, **found: object) -> None:
        sections[section] = sections.get(section, Measurement()).model_copy(update=found)

    for kind, case in tasks:
        section = case.api if client.always_streams else f"{case.api}-{'stream' if case.stream else 'plain'}"
        if apis and case.api not in apis and section not in apis:
            continue
        where = f"{release.title} on {section}"
        if kind == "mcp" and "tools" in parts and case.stream:
            say(f"{where}: recording its tools")
            note(case.api, tools=measure_tools(release, case))
        if kind == "mcp" and "faults" in parts:
            with session(release, case) as opened:
                breaks, copes = measure_faults(opened, verbose)
            say(f"{where}: {len(breaks)} faults break it, and it copes with {len(copes)}")
            note(section, breaks=breaks, copes=copes)
        if kind == "overflow" and "overflow" in parts:
            say(f"{where}: trying reports of an overflow")
            with session(release, case) as opened:
                note(section, overflow=measure_overflow(opened))
        if kind == "shell" and "fields" in parts:
            say(f"{where}: changing fields")
            last = sections.get(section, Measurement()).fields
            with session(release, case) as opened:
                note(section, fields=measure_fields(opened, classes or (last and last.classes) or ()))
    return dict(sorted(sections.items()))


def _unlike_the_shapes(
    release: Release, tasks: Sequence[tuple[Kind, Case]], parts: Collection[str], apis: Collection[str]
) -> list[str]:
    """A person writes the request shapes, in words of our own, so they are only compared."""
    if "request" not in (parts or PARTS):
        return []
    lines = (
        f"{release.title} on {case.api}: {line}"
        for kind, case in tasks
        if kind in ("shell", "reasoning")
        and case.stream
        and (not apis or {case.api, f"{case.api}-stream"} & {*apis})
        for line in request_differences(release, case)
    )
    return [*dict.fromkeys(lines)]


def _difference(
    before: dict[str, Measurement], after: dict[str, Measurement], old: str, new: str
) -> list[str]:
    def lines(sections: dict[str, Measurement]) -> list[str]:
        data = {key: sections[key].model_dump(mode="json", exclude_defaults=True) for key in sorted(sections)}
        return dump_yaml(data, 0).splitlines()

    return list(difflib.unified_diff(lines(before), lines(after), old, new, lineterm=""))


if __name__ == "__main__":
    try:
        main()
    except ConformanceError as error:
        say(str(error))
        sys.exit(2)
