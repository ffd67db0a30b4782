"""`conformance download`: fills a folder from which a runner builds with no network."""

import re
from pathlib import Path

import click

from conformance.core.errors import InputError
from conformance.core.text import counted, one_line, say
from conformance.servers.download import Downloader
from conformance.servers.offline import PLATFORMS, VARIABLE
from conformance.servers.runner import load_runner


@click.command("download")
@click.option(
    "--runner",
    "runner_name",
    default="reference-cpu",
    show_default=True,
    metavar="NAME",
    help="A shipped runner, or a .toml file.",
)
@click.option("--python-version", metavar="3.N", help="The other machine's Python.  [default: this one's]")
@click.option(
    "--platform",
    type=click.Choice([*PLATFORMS], case_sensitive=False),
    help="The other machine's platform.  [default: this one's]",
)
@click.option("--with-suite", is_flag=True, help="Add the wheels that installing the suite itself needs.")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The folder to fill.")
def command(
    runner_name: str, python_version: str | None, platform: str | None, with_suite: bool, output: Path
) -> None:
    """Download what a runner needs to build on a machine with no network.

    Copy the folder to that machine, and name it there in CONFORMANCE_DOWNLOADS. The machine needs only Python,
    a C++ compiler and its GPU's toolkit.
    """
    if python_version is not None and not re.fullmatch(r"3\.(1[1-9]|[2-9]\d)(\.\d+)?", python_version):
        raise InputError(f"--python-version takes 3.11 or later, not {python_version!r}")
    runner = load_runner(runner_name)
    if not (runner.requirements or runner.build or with_suite):
        raise InputError(
            f"the suite builds and installs nothing for {runner.name}, so there is nothing to download"
        )
    downloader = Downloader(output.expanduser(), python_version, platform, say)
    downloader.add_runner(runner)
    if with_suite:
        downloader.add_suite()
    files = downloader.files()
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    click.echo(one_line(f"{output} has {counted(len(files), 'file')}, {megabytes:.1f} MB."))
    click.echo(f"Copy it to the other machine, and name it there in {VARIABLE}.")
