"""Gives each client's verdict from cases beside what the real program does, on several real servers."""

import contextlib
import functools
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click
from pydantic import BaseModel

from conformance import run_suite
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.clients.needs import needs_with
from conformance.core.clients.profiles import PROFILES
from conformance.core.files import write_atomically
from conformance.core.paths import CASES
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.results import Run
from conformance.core.text import digest, say
from conformance.engine.real_clients.driver import release_of
from conformance.reports.verdicts import ClientStatus, Verdict, verdict_on
from conformance.scripted.cache import cached_model, projector_beside
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.expressible import left_out
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.state import Server
from conformance.servers.supervisor import Supervisor
from conformance.wire.client import Endpoint, send_once
from scripts.install_servers import install_llama_cpp, install_ollama
from scripts.measure.session import session
from scripts.measure.tasks import kind_of


class Done(BaseModel):
    task: str
    fault: str | None
    is_judged: bool


@dataclass(frozen=True)
class Setup:
    runner: str
    dialect: str
    binary: Callable[[], Path | None] = lambda: None
    reports_overflow: bool = True
    """A server that cuts a long prompt gives the overflow task nothing to judge, after minutes of work."""


SETUPS = {
    "reference": Setup("reference-cpu", "qwen-xml"),
    **{
        f"llama-server-{name}-{dialect}": Setup(
            "llama-server", dialect, functools.partial(install_llama_cpp, build)
        )
        for name, build in (("current", "vendored"), ("9222", "9222"))
        for dialect in ("hermes", "qwen-xml")
    },
    "ollama": Setup("ollama", "qwen-xml", install_ollama, reports_overflow=False),
    "ollama-default-context": Setup("ollama-default", "qwen-xml", install_ollama, reports_overflow=False),
}
_BUSY = {name: threading.Lock() for name in SETUPS}


@click.command()
@click.option(
    "--setup", "setups", multiple=True, type=click.Choice([*SETUPS]), help="Run only this server again."
)
@click.option("--client", "clients", multiple=True, help="Run only this client's tasks again.")
@click.option(
    "--skip", multiple=True, type=click.Choice(["cases", "tasks"]), help="Use the last results of these."
)
@click.option("--jobs", type=click.IntRange(1), default=2, show_default=True, help="Clients at a time.")
@click.option("--output", type=click.Path(path_type=Path), default="build/verdicts", show_default=True)
def main(setups: Sequence[str], clients: Sequence[str], skip: Sequence[str], jobs: int, output: Path) -> None:
    """Print the table, and exit with 1 if a verdict and a task disagree."""
    driven = [name for name, client in PROFILES.items() if client.drive]
    tasks = load_catalog([CASES / "tasks"])
    for name in () if "cases" in skip else setups or SETUPS:
        say(f"running the cases on {name}")
        setup = SETUPS[name]
        run_suite(
            runner=setup.runner,
            dialect=setup.dialect,
            server_binary=setup.binary(),
            for_=driven,
            report=output / name,
        )
    if "tasks" not in skip:
        chosen = [case for case in tasks if release_of(case).client in (clients or driven)]
        with _started(setups or [*SETUPS], tasks) as servers, ThreadPoolExecutor(jobs) as pool:
            list(pool.map(functools.partial(_try_everywhere, servers, output), chosen))
    sys.exit(not _print_table(driven, output))


@contextlib.contextmanager
def _started(names: Sequence[str], tasks: Sequence[Case]) -> Iterator[dict[str, Server]]:
    """All run at once, because starting a client costs more than its task."""
    with contextlib.ExitStack() as stack:
        servers = {}
        for name in names:
            setup = SETUPS[name]
            model = cached_model(tasks, load_dialect(setup.dialect))
            launch = Launch(
                load_runner(setup.runner),
                model,
                setup.dialect,
                setup.binary(),
                mmproj=projector_beside(model),
            )
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            servers[name] = stack.enter_context(Supervisor(launch, folder, say)).start()
        yield servers


def _try_everywhere(servers: Mapping[str, Server], output: Path, case: Case) -> None:
    with session(release_of(case), case) as opened:
        for name, server in servers.items():
            setup = SETUPS[name]
            is_pointless = kind_of(case) == "overflow" and not setup.reports_overflow
            if is_pointless or left_out(case, load_dialect(setup.dialect), reasoning=True):
                continue
            trial = opened.run(functools.partial(_send, name, server), server.url, server.model)
            done = Done(task=case.id, fault=trial.fault, is_judged=not opened.relay.unjudged)
            write_atomically(output / "tasks" / name / f"{digest(case.id)}.json", done.model_dump_json())
    say(f"ran {case.id}")


def _send(name: str, server: Server, request: Request) -> Exchange:
    """Requests that overlap would share the server's context."""
    with _BUSY[name]:
        return send_once(Endpoint(server.url, use_proxies=False), request)


def _faults(folder: Path) -> dict[str, str | None]:
    """Gives each task that was judged, with why it was not done."""
    tasks = (Done.model_validate_json(path.read_bytes()) for path in folder.glob("*.json"))
    return {
        f"tasks/{each.task}": each.fault
        for each in sorted(tasks, key=lambda each: each.task)
        if each.is_judged
    }


def _print_table(clients: Sequence[str], output: Path) -> bool:
    """Says whether all agree."""
    paths = {name: path for name in SETUPS if (path := output / name / "results.json").exists()}
    runs = {name: Run.model_validate_json(path.read_bytes()) for name, path in paths.items()}
    click.echo(f"| client | API | {' | '.join(runs)} |\n|---|---|{'---|' * len(runs)}")
    faults = {name: _faults(output / "tasks" / name) for name in runs}
    disagreements = []
    for client in clients:
        verdicts = {name: verdict_on(client, run) for name, run in runs.items()}
        for api in PROFILES[client].apis:
            cells = []
            for name, whole in verdicts.items():
                verdict = whole.by_api.get(api, whole)
                tried = {task: fault for task, fault in faults[name].items() if f"[{api}-" in task}
                why = disagreement(client, verdict, tried)
                cells.append(verdict.label + " (disagrees)" * bool(why))
                disagreements += [f"{client} on {api}, {name}: {why}"] * bool(why)
            click.echo(f"| {PROFILES[client].title} | {api} | {' | '.join(cells)} |")
    click.echo("\n".join(["", *disagreements]))
    return not disagreements


def disagreement(client: str, verdict: Verdict, faults: Mapping[str, str | None]) -> str | None:
    """A client is broken if and only if a core task fails. Otherwise it lacks just the needs whose tasks fail."""
    needs = {task: need for task in faults for need in needs_with(client, PROFILES[client], task)}
    failed = {need.name: f"{task} fails: {faults[task]}" for task, need in needs.items() if faults[task]}
    core = [failed[need.name] for need in needs.values() if need.core and need.name in failed]
    said = f"the verdict is {verdict.label} ({verdict.reason})"
    if not any(need.core for need in needs.values()):
        return "no core task was judged"
    if verdict.status in (ClientStatus.BROKEN, ClientStatus.NO_API):
        return None if core else f"{said}, but the core tasks are done"
    if core or verdict.status not in (ClientStatus.WORKS, ClientStatus.PARTIAL):
        return f"{said}, but {core[0] if core else 'the core tasks are done'}"
    for name in dict.fromkeys(need.name for need in needs.values()):
        # "MCP tools with $ref" is a part of "MCP tools", whose task has a $ref.
        if any(each.startswith(name) for each in verdict.missing) != (name in failed):
            return f"{said}, but {failed.get(name, f'the task for {name} is done')}"
    return None


if __name__ == "__main__":
    main()
