"""Rewrites each API's strictness.json, and the measured fields in the clients' files."""

import dataclasses
import functools
import itertools
import json
import math
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

import conformance
from conformance.catalog.load import load_catalog
from conformance.core.clients.fields import effects_on, load_fields, measured_releases, write_fields
from conformance.core.clients.files import write_measured
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.client import Measurement
from conformance.core.records.strictness import Effect, MeasuredField
from conformance.core.text import say
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.agents import AGENTS
from conformance.engine.real_clients.install import install
from conformance.servers.machine import cores
from scripts.strictness import sdk
from scripts.strictness.agents import SHELL_CALLS
from scripts.strictness.agreement import data_file, disagreement, trials
from scripts.strictness.chat import CHAT
from scripts.strictness.exchange import Change, GoodExchange
from scripts.strictness.messages import MESSAGES
from scripts.strictness.responses import RESPONSES

_ROOT = Path(conformance.__file__).parents[1]


@click.command()
@click.argument("clients", nargs=-1)
def main(clients: tuple[str, ...]) -> None:
    """Measure CLIENTS (such as codex or openai-sdk; by default all). The others get only the new changes."""
    drivers = sorted({case.spec.driver for case in load_catalog() if case.spec.driver})
    for good in (CHAT, RESPONSES, MESSAGES):
        path = data_file(good)
        earlier = load_fields(path, good.api) if path.exists() else []
        measured = dict(measured_releases(good.api, stream=True))
        streamed, plain = good.fields(stream=True), good.fields(stream=False)
        agents = [driver for driver in drivers if SHELL_CALLS[driver.partition("@")[0]][0] is good]
        its_sdk = sdk.client_of(good)
        for client in (its_sdk, *agents):
            keep = (
                earlier if clients and client.partition("@")[0] not in clients and client in measured else []
            )
            fields = [*streamed, *plain] if client == its_sdk else streamed
            effects = _known(client, keep)
            wanted = [change for change in _changes(fields) if change not in effects]
            if client == its_sdk:
                sites = {field.site for field in streamed}
                effects |= {change: sdk.effect(good, change.site in sites, change) for change in wanted}
            elif wanted:
                effects |= zip(wanted, _measure_agent(client, wanted), strict=True)
            _note(client, fields, [effects[change] for change in _changes(fields)])
            _save(client, good.api, fields)
        write_fields(path, [*streamed, *plain])
        _compare_with_the_rules(good)


def _compare_with_the_rules(good: GoodExchange) -> None:
    tried = list(trials(good))
    disagreements = list(filter(None, map(disagreement, tried)))
    for line in disagreements:
        say(line)
    broke = sum(bool(trial.broke) for trial in tried)
    say(
        f"{good.api}: {len(tried):,} changes; {broke:,} break a client; the rules disagree on {len(disagreements):,}"
    )


def _changes(fields: Sequence[MeasuredField]) -> list[Change]:
    return [Change(field.site, field.path, value_class) for field in fields for value_class in field.changes]


def _note(client: str, fields: Sequence[MeasuredField], effects: Sequence[Effect | None]) -> None:
    outcomes = [outcome for field in fields for outcome in field.changes.values()]
    for outcome, effect in zip(outcomes, effects, strict=True):
        if effect:
            outcome[client] = effect
    say(f"{client}: {effects.count(Effect.BREAKS):,} of {len(effects):,} changes break it")


def _save(release: str, api: str, fields: Sequence[MeasuredField]) -> None:
    name, _, version = release.partition("@")
    measured = PROFILES[name].measured
    sections = measured.setdefault(version, {})
    sections[api] = sections.get(api, Measurement()).model_copy(
        update={"fields": effects_on(release, fields)}
    )
    write_measured(PROFILES[name].path, measured)


def _known(client: str, fields: Sequence[MeasuredField]) -> dict[Change, Effect | None]:
    return {
        Change(field.site, field.path, value_class): effects.get(client)
        for field in fields
        for value_class, effects in field.changes.items()
    }


def _measure_agent(driver: str, changes: Sequence[Change]) -> list[Effect | None]:
    client, _, version = driver.partition("@")
    program = install(AGENTS[client], version)
    size = math.ceil(len(changes) / cores())
    shares = [changes[start : start + size] for start in range(0, len(changes), size)]
    say(f"{driver}: trying {len(changes):,} changes")
    with ThreadPoolExecutor() as pool:
        return list(itertools.chain(*pool.map(functools.partial(_in_sandbox, client, program), shares)))


def _in_sandbox(client: str, program: Path, changes: Sequence[Change]) -> list[Effect | None]:
    with tempfile.TemporaryDirectory(prefix="conformance-strictness-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "plan.json").write_text(json.dumps([dataclasses.astuple(change) for change in changes]))
        (folder / "workspace").mkdir()
        command = [
            sys.executable,
            "-m",
            "scripts.strictness.agents",
            client,
            str(program),
            str(folder / "plan.json"),
        ]
        variables = AGENTS[client].variables | {"PYTHONPATH": str(_ROOT)}
        with sandbox.start(
            command, variables, folder, folder / "workspace", readable=[_ROOT, sys.prefix, sys.base_prefix]
        ) as process:
            if process.wait():
                raise click.ClickException(f"{client} could not be measured:\n{process.tail()}")
        effects = map(json.loads, (folder / sandbox.OUTPUT).read_text().splitlines())
        return [Effect(effect) if effect else None for effect in effects]


if __name__ == "__main__":
    main()
