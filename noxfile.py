"""The project's tasks. Run them as `./dev nox [-s NAME]`, which provides the environment."""

import datetime
import os
import shutil
import sys
from pathlib import Path

import nox

sys.path.insert(0, str(Path(__file__).parent))

from scripts.nightly import ALL_DIALECTS, CELLS, DRIVEN_CLIENTS, Cell

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "tests"]

# These slow tests need torch or a GPU build, so the sessions `transformers` and `nightly` run them.
TRANSFORMERS_TESTS = "tests/scripted/test_transformers.py"
NO_DEVICE_TEST = "tests/launch/test_real_servers.py::test_a_gpu_build_with_no_device_is_an_error"
# A vendor's failures, and the cases that it left unjudged, are the result. Ours are a regression.
VENDORS_CODES = [0, 1, 3]


def script(session: nox.Session, name: str, *arguments: str) -> None:
    session.run("python", "-m", f"scripts.{name}", *arguments)


def build_reference(session: nox.Session) -> None:
    """Builds it before pytest starts, so that its progress can be seen."""
    from conformance.servers.build import prepare
    from conformance.servers.runner import load_runner

    prepare(load_runner("reference-cpu"), session.log)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff, mypy, import-linter and actionlint."""
    from conformance.core.paths import cache_dir
    from conformance.servers.conda import install

    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--cache-dir", str(cache_dir() / "mypy"))
    session.run("lint-imports")
    if shutil.which("micromamba") or os.environ.get("CI"):
        session.run(str(install(cache_dir() / "actionlint", "actionlint=1.7") / "bin" / "actionlint"))
    else:
        session.warn("actionlint is skipped: micromamba is not installed")


@nox.session
def tests(session: nox.Session) -> None:
    """The suite's own tests."""
    build_reference(session)
    # xdist would start the files with few tests last, and those take longest.
    workers = ["-n", "auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
    # The tests start the product a thousand times, and some containers forbid Python to cache its bytecode.
    caching = {"PYTHONDONTWRITEBYTECODE": None}
    session.run("pytest", "-q", *workers, "-rfEs", *session.posargs, env=caching)


@nox.session
def slow(session: nox.Session) -> None:
    """The tests that take long, or need a download or a third-party program."""
    build_reference(session)
    elsewhere = [f"--deselect={test}" for test in (TRANSFORMERS_TESTS, NO_DEVICE_TEST)]
    session.run("pytest", "-m", "slow", *elsewhere, *session.posargs)


@nox.session
def clients(session: nox.Session) -> None:
    """The real clients: their tasks on the reference, and our imitation of their requests."""
    session.run("pytest", "-m", "slow", "tests/clients", *session.posargs)


@nox.session
@nox.parametrize("client", [nox.param(name, id=name) for name in DRIVEN_CLIENTS])
def newest(session: nox.Session, client: str) -> None:
    """Measure a client's newest release, and fail with what differs from its file."""
    script(session, "measure", "--check", f"{client}@newest", *session.posargs)


@nox.session
def verdicts(session: nox.Session) -> None:
    """Each client's verdict from cases, beside what the real program does, on real servers."""
    script(session, "compare_verdicts", *session.posargs)


@nox.session
def strictness(session: nox.Session) -> None:
    """List the one-field changes again, and measure which of them break the SDKs."""
    script(session, "strictness", *session.posargs)


# Only uv reads that variable, and only pip reads pip's settings. Either can choose torch's CPU build.
@nox.session(venv_backend="uv" if os.environ.get("UV_TORCH_BACKEND") else "venv", reuse_venv=True)
def transformers(session: nox.Session) -> None:
    """The scripted model as safetensors: every script under transformers, and the suite on `transformers serve`."""
    from scripts.make_granite import TORCH

    session.install("--editable=.", "hypothesis", TORCH, "transformers[serving]")
    session.run("pytest", "-m", "slow", TRANSFORMERS_TESTS)
    session.run("conformance", "model", "--format=hf", "--output=build/transformers/model")
    options = ["--runner=scripts/transformers-serve.toml", "--report=build/transformers/report"]
    session.run("conformance", "run", *options, *session.posargs, success_codes=VENDORS_CODES)


@nox.session
def granite(session: nox.Session) -> None:
    """Any-model mode with a real model, on the reference or on the runner that the arguments name."""
    from scripts.make_granite import make_granite

    session.run("conformance", "run", f"--gguf={make_granite()}", *session.posargs)


@nox.session
def wheel(session: nox.Session) -> None:
    """The built wheel, on each supported Python and with the oldest and newest `openai`."""
    session.run("tox", *session.posargs)


@nox.session
@nox.parametrize("cell", [nox.param(cell, id=cell.name) for cell in CELLS])
def nightly(session: nox.Session, cell: Cell) -> None:
    """One cell of the nightly matrix, reported under build/nightly/."""
    from conformance.reports.store import earlier_results
    from scripts.install_servers import install_for
    from scripts.setup_lavapipe import setup_lavapipe

    report = Path("build/nightly", cell.name)
    shutil.rmtree(report, ignore_errors=True)
    options = [
        f"--runner={cell.runner}",
        f"--dialect={cell.dialect}",
        f"--target-name={cell.target}",
        *cell.options,
    ]
    if binary := install_for(cell.runner, cell.version):
        options.append(f"--server-binary={binary}")
    environment = setup_lavapipe() if "lavapipe" in cell.target else {}
    session.run(
        *("conformance", "run", *options, f"--report={report}", *session.posargs),
        # The token is for the download, and the server must not get it.
        env={**environment, "GITHUB_TOKEN": None},
        success_codes=[0] if cell.runner.startswith("reference") else VENDORS_CODES,
    )
    # A crash of the suite exits with 1 too.
    if not (run := earlier_results(report)) or run.exit_code not in VENDORS_CODES:
        session.error("the run did not come to its end")
    if cell.name in ("reference-lavapipe-hermes", "reference-cuda-hermes"):
        session.run("pytest", "-m", "slow", NO_DEVICE_TEST, "-k", cell.runner, env=environment)


@nox.session
def fuzz(session: nox.Session) -> None:
    """Generated cases on the reference, in each dialect, with the date as the seed."""
    seed = datetime.datetime.now(datetime.UTC).strftime("%Y%m%d")
    for dialect in ALL_DIALECTS:
        options = [f"--dialect={dialect}", f"--seed={seed}", "--count=640", f"--output=build/fuzz/{dialect}"]
        session.run("conformance", "fuzz", *options, *session.posargs)


@nox.session
def site(session: nox.Session) -> None:
    """The scorecards of reports/ and of the nightly cells, in build/site."""
    script(session, "merge_nightly")


@nox.session
def publish(session: nox.Session) -> None:
    """Judge the published servers again, into reports/."""
    script(session, "publish_reports", *session.posargs)


@nox.session
def release(session: nox.Session) -> None:
    """The check before a release: every published report is from today's cases."""
    script(session, "publish_reports", "--check")


@nox.session
def templates(session: nox.Session) -> None:
    """Judge the current llama-server on each of llama.cpp's chat templates, into docs/templates.md."""
    script(session, "judge_templates", *session.posargs)


@nox.session
def benchmark(session: nox.Session) -> None:
    """Speed and memory, each beside its target."""
    script(session, "benchmark", *session.posargs)


@nox.session
def generate(session: nox.Session) -> None:
    """Rewrite the generated schemas and docs."""
    script(session, "write_generated")
    script(session, "write_coverage")


@nox.session
def transcripts(session: nox.Session) -> None:
    """Run the commands of the README and the tutorial, and write their output into those pages."""
    script(session, "write_transcripts")
