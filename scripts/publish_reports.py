"""Judge the servers whose results the project publishes, and save each run compactly in reports/."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click

from conformance.core.errors import ConformanceError
from conformance.core.paths import cache_dir
from conformance.core.records.terms import CONCLUSIVE
from conformance.reports.compact import SUFFIX, load_report
from conformance.reports.staleness import is_stale
from conformance.reports.words import AGENTS
from conformance.servers.runner import load_runner
from scripts.compact import compact_json, save_compact
from scripts.dialects_of import dialects_of
from scripts.install_servers import install_for, install_llama_cpp

ROOT = Path(__file__).resolve().parent.parent
REPORTS = ROOT / "reports"
MAIN_DIALECTS = ("qwen-xml", "hermes")
# Ollama reads much of a prompt that is too long, in silence.
_PATIENT = ("--stall-timeout=240",)


@dataclass(frozen=True)
class Target:
    runner: str
    only: Sequence[str] = ()
    """The dialects that are published, where they are fewer than its runner takes."""
    version: str | None = None
    """None for the pinned one."""
    options: Sequence[str] = ()
    whole: Sequence[str] = ()
    """The dialects in which it gets the whole catalogue. In the others it gets the cases that decide verdicts."""
    with_agents: Sequence[str] = ("qwen-xml",)
    """The dialects in which the real agents also do their tasks."""
    by_hand: bool = False
    """No script installs it, so its runner takes the one on PATH, or the newest in the cache."""

    @property
    def dialects(self) -> Sequence[str]:
        return [name for name in dialects_of(self.runner) if name in self.only or not self.only]

    def selection(self, dialect: str, is_whole: bool) -> list[str]:
        agents = [f"--client={name}" for name in AGENTS if dialect in self.with_agents]
        return agents if is_whole or dialect in self.whole else [*agents, "--for=all"]


TARGETS = {
    "reference-cpu": Target("reference-cpu", whole=("qwen-xml",)),
    "llama-server": Target("llama-server", whole=("qwen-xml",), with_agents=MAIN_DIALECTS),
    **{
        f"llama-server-{build}": Target("llama-server", ("hermes",), str(build))
        for build in (6441, 7327, 7880, 8606)
    },
    "llama-server-9222": Target("llama-server", MAIN_DIALECTS, "9222", whole=("qwen-xml",), with_agents=()),
    "ollama": Target(
        "ollama",
        whole=("qwen-xml",),
        with_agents=("qwen-xml", "deepseek"),
        options=_PATIENT,
        by_hand=True,
    ),
    "ollama-default": Target("ollama-default", options=_PATIENT, by_hand=True),
    "ollama-jinja": Target("ollama-jinja", options=_PATIENT, by_hand=True),
    "vllm": Target("vllm"),
    "mlx-lm": Target("mlx-lm", with_agents=("qwen-xml", "mistral")),
    # These two leave the dialect to llama-server.
    "docker-model-runner": Target("docker-model-runner", MAIN_DIALECTS, by_hand=True),
    "lemonade": Target("lemonade", MAIN_DIALECTS, by_hand=True),
    # It parses the calls of no dialect.
    "llama-cpp-python": Target("llama-cpp-python", ("hermes",), with_agents=("hermes",)),
    # A gateway never sees the dialect.
    "litellm": Target("litellm", ("qwen-xml",)),
    "litellm-to-chat": Target("litellm-to-chat", ("qwen-xml",)),
}


@click.command(epilog=f"Targets (default: all): {', '.join(TARGETS)}.")
@click.argument("names", metavar="[TARGET]...", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--dialect", "dialects", multiple=True, help="In place of each target's own.")
@click.option("--case", "cases", multiple=True, help="Run only these; then nothing is saved without -o.")
@click.option("--whole", is_flag=True, help="Run the whole catalogue in every dialect.")
@click.option("-n", "workers", type=click.IntRange(0), default=0, help="Processes for each run.")
@click.option("-j", "jobs", type=click.IntRange(1), default=1, help="Runs at a time.")
@click.option("-o", "output", type=click.Path(path_type=Path), help="Save here, in place of reports/.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep each whole report folder under this one.")
@click.option(
    "--check", is_flag=True, help="Run nothing; fail if a published report is from other cases than today's."
)
def main(
    names: tuple[str, ...],
    dialects: tuple[str, ...],
    cases: tuple[str, ...],
    whole: bool,
    workers: int,
    jobs: int,
    output: Path | None,
    keep: Path | None,
    check: bool,
) -> None:
    """Judge each TARGET, and save its run compactly in reports/."""
    if check:
        stale = [path.name for path in sorted(REPORTS.iterdir()) if is_stale(load_report(path))]
        sys.exit(f"stale, so run nox -s publish and nox -s templates: {', '.join(stale)}" if stale else 0)
    output = output or (None if cases else REPORTS)

    def publish(name: str, dialect: str) -> str | None:
        """Gives the run's name if it failed."""
        stem, target = f"{name}-{dialect}", TARGETS[name]
        chosen = [f"--case={case}" for case in cases] or [*target.selection(dialect, whole), "--tb=no"]
        options = [f"-n{workers}", *chosen]
        try:
            with tempfile.TemporaryDirectory(prefix="conformance-publish-") as scratch:
                folder = (keep or Path(scratch)).absolute() / stem
                judge(target, [f"--dialect={dialect}", *options, f"--report={folder}"], Path(scratch))
                if output:
                    save(folder, output / f"{stem}{SUFFIX}", Path(scratch))
        except ConformanceError as error:
            click.echo(f"ERROR: {stem}: {error}", err=True)
            return stem
        return None

    runs = [(name, dialect) for name in names or TARGETS for dialect in dialects or TARGETS[name].dialects]
    with ThreadPoolExecutor(jobs) as pool:
        failed = list(filter(None, pool.map(lambda run: publish(*run), runs)))
    if failed:
        sys.exit(f"not published: {', '.join(failed)}")


def judge(target: Target, options: Sequence[str], scratch: Path) -> None:
    command = [
        sys.executable,
        "-m",
        "conformance",
        "run",
        f"--runner={target.runner}",
        "-q",
        *options,
        *target.options,
    ]
    if not target.by_hand and (binary := install_for(target.runner, target.version)):
        command.append(f"--server-binary={binary}")
    # With TMPDIR here, every temporary path that a server can mention has a known start.
    env = {**os.environ, "TMPDIR": str(scratch)}
    if (engine := load_runner(target.runner).engine) and not engine.bundled:
        env["PATH"] = f"{install_llama_cpp('vendored').parent}{os.pathsep}{env['PATH']}"
    status = subprocess.run(command, env=env, check=False).returncode
    # 1 is a server that failed cases, and 3 a run with cases that could not be judged; both are results.
    if status not in (0, 1, 3):
        raise ConformanceError(f"the run ended with status {status}")


def save(folder: Path, path: Path, scratch: Path) -> None:
    report = load_report(folder)
    if report.partial or not any(result.outcome in CONCLUSIVE for result in report.results):
        raise ConformanceError(f"the run stopped early or judged nothing, so {path.name} stays as it was")
    commands = {key: _portable(getattr(report, key)) for key in ("rerun", "serve", "model_command")}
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
    click.echo(f"{path}: {path.stat().st_size:,} bytes")


def _portable(command: str) -> str:
    """The reader's own build is on their PATH, and a template is where llama.cpp's source has it."""
    words = [word for word in shlex.split(command) if not word.startswith("--server-binary=")]
    return shlex.join(
        re.sub(r"(?<=^--template=).*/(?=models/templates/)", "llama.cpp/", word) for word in words
    )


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
