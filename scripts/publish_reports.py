"""Judge the servers whose results the project publishes, and save each run compactly in reports/."""

import contextlib
import json
import os
import re
import secrets
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from conformance.catalog import load_catalog
from conformance.core.errors import ConformanceError
from conformance.core.paths import cache_dir
from conformance.launch import Launch, Supervisor, load_runner
from conformance.records.terms import CONCLUSIVE
from conformance.results.compact import SUFFIX, compact_json, load_report, save_compact
from conformance.scripted import DEFAULT_DIALECT, cached_model
from scripts.install_servers import install_llama_cpp, install_ollama

ROOT = Path(__file__).resolve().parent.parent
REPORTS = ROOT / "reports"
MAX_BYTES = 300_000


@dataclass(frozen=True)
class Target:
    runner: str
    install: Callable[[], Path] | None = None
    is_proxy: bool = False


TARGETS = {
    "reference-cpu": Target("reference-cpu"),
    **{
        f"llama-server-{build}": Target("llama-server", partial(install_llama_cpp, build))
        for build in (6441, 7327, 7880, 8606, 9222, "vendored")
    },
    "ollama": Target("ollama", install_ollama),
    "llama-cpp-python": Target("llama-cpp-python"),
    "litellm": Target(str(ROOT / "scripts" / "litellm.toml"), is_proxy=True),
}


@click.command(epilog=f"Targets (default: all): {', '.join(TARGETS)}.")
@click.argument("names", metavar="[TARGET]...", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--dialect", default=DEFAULT_DIALECT, show_default=True)
@click.option("--case", "cases", multiple=True, help="Run only these; then nothing is saved without -o.")
@click.option("-n", "workers", type=click.IntRange(0), default=0, help="Processes for each run.")
@click.option("-o", "output", type=click.Path(path_type=Path), help="Save here, in place of reports/.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep each whole report folder under this one.")
def main(
    names: tuple[str, ...],
    dialect: str,
    cases: tuple[str, ...],
    workers: int,
    output: Path | None,
    keep: Path | None,
) -> None:
    """Judge each TARGET, and save its run compactly in reports/."""
    options = [f"--dialect={dialect}", f"-n{workers}", *([f"--case={case}" for case in cases] or ["--tb=no"])]
    output = output or (None if cases else REPORTS)
    failed = []
    for name in names or TARGETS:
        try:
            with tempfile.TemporaryDirectory(prefix="conformance-publish-") as scratch:
                stem = f"{name}-{dialect}"
                folder = (keep or Path(scratch)).absolute() / stem
                judge(TARGETS[name], dialect, [*options, f"--report={folder}"], Path(scratch))
                if output:
                    save(name, folder, output / f"{stem}{SUFFIX}", Path(scratch))
        except ConformanceError as error:
            click.echo(f"ERROR: {name}: {error}", err=True)
            failed.append(name)
    if failed:
        sys.exit(f"not published: {', '.join(failed)}")


def judge(target: Target, dialect: str, options: Sequence[str], scratch: Path) -> None:
    command = [sys.executable, "-m", "conformance", "run", f"--runner={target.runner}", "-q", *options]
    if target.install:
        command.append(f"--server-binary={target.install()}")
    with contextlib.ExitStack() as stack:
        # With TMPDIR here, every temporary path that a server can mention has a known start.
        env = {**os.environ, "TMPDIR": str(scratch)}
        if target.is_proxy:
            env |= stack.enter_context(_reference(dialect, scratch))
            command.append("--api-key-env=LITELLM_MASTER_KEY")
        status = subprocess.run(command, env=env, check=False).returncode
    # 1 is a server that failed cases, and 3 a run with cases that could not be judged; both are results.
    if status not in (0, 1, 3):
        raise ConformanceError(f"the run ended with status {status}")


@contextlib.contextmanager
def _reference(dialect: str, scratch: Path) -> Iterator[dict[str, str]]:
    launch = Launch(load_runner("reference-cpu"), cached_model(load_catalog([]), dialect, None), dialect)
    with Supervisor(launch, scratch / "upstream", click.echo) as supervisor:
        # The proxy does not start without a key; this one lasts for one run.
        yield {"UPSTREAM_URL": supervisor.start().url, "LITELLM_MASTER_KEY": f"sk-{secrets.token_hex(32)}"}


def save(name: str, folder: Path, path: Path, scratch: Path) -> None:
    report = load_report(folder)
    if report.partial or not any(result.outcome in CONCLUSIVE for result in report.results):
        raise ConformanceError(f"the run stopped early or judged nothing, so {path.name} stays as it was")
    if TARGETS[name].is_proxy:
        dialect = f"--dialect={report.target.dialect}"
        commands = {"rerun": f"python -m scripts.publish_reports {name} {dialect}", "serve": ""}
    else:
        commands = {key: _without_binary(getattr(report, key)) for key in ("rerun", "serve")}
    # Every target is a CPU build, though only the reference says so itself.
    target = report.target.model_copy(update={"backend": report.target.backend or {"backend": "cpu"}})
    places = {
        scratch: "<tmp>",
        folder: "<report>",
        cache_dir(): "<cache>",
        Path(sys.prefix): "<python>",
        ROOT: "<checkout>",
        Path.home(): "~",
    }
    text = compact_json(report.model_copy(update={**commands, "target": target}))
    save_compact(path, without_paths(text, places))
    click.echo(f"{path}: {(size := path.stat().st_size):,} bytes")
    if size > MAX_BYTES:
        raise ConformanceError(f"{path.name} was saved, but is over {MAX_BYTES:,} bytes")


def _without_binary(command: str) -> str:
    """The reader's own build is on their PATH, and the card names ours."""
    return shlex.join(word for word in shlex.split(command) if not word.startswith("--server-binary="))


def without_paths(json_text: str, places: Mapping[Path, str]) -> str:
    """Logs and error messages name the files of the machine that ran them."""
    spellings = {
        json.dumps(str(form), ensure_ascii=False)[1:-1]: stand_in
        for place, stand_in in places.items()
        for form in (place, place.resolve())
        if form.name
    }
    for spelling in sorted(spellings, key=len, reverse=True):
        # A home such as /root is also the end of other paths, and of JSON pointers.
        start = r"(?:(?<![\w#])|(?<=\\[nt]))"
        json_text = re.sub(rf"{start}{re.escape(spelling)}(?![\w-])", spellings[spelling], json_text)
    return json_text


if __name__ == "__main__":
    main()
