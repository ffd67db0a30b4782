"""`conformance runners` lists what this machine can build and run, and what it lacks."""

import click

from conformance.core.errors import LaunchError
from conformance.core.records.runner import Runner
from conformance.servers.build import needs_compiling
from conformance.servers.confinement import obstacle
from conformance.servers.machine import (
    find_binary,
    find_engine,
    installed_builds,
    missing_tools,
    probe,
    wrong_system,
)
from conformance.servers.runner import load_runner, shipped_runners

_SOFTWARE_DEVICES = ("llvmpipe", "swiftshader")


@click.command("runners")
def command() -> None:
    """List the runners, and what this machine lacks for each."""
    runners = [load_runner(name) for name in shipped_runners()]
    width = max(len(runner.name) for runner in runners) + 2
    for runner in runners:
        click.echo(f"{click.style(runner.name.ljust(width), bold=True)}{runner.description}")
        for line in _status(runner):
            click.echo(" " * width + line)


def _status(runner: Runner) -> list[str]:
    if system := wrong_system(runner):
        return [f"missing: {system}"]
    lines = []
    if runner.binary:
        try:
            lines.append(f"installed: {find_binary(runner.binary)}")
        except LaunchError as error:
            lines.append(f"missing: {error}")
        if builds := installed_builds(runner.binary):
            lines.append(f"builds: {', '.join(builds)}")
    if runner.engine and not runner.engine.bundled:
        try:
            lines.append(f"engine: {find_engine(runner.engine, None)}")
        except LaunchError as error:
            lines.append(f"missing: {error}")
    if runner.all_interfaces and (problem := obstacle()):
        lines.append(f"needs --unconfined: it listens on every interface, and {problem}")
    if runner.build and needs_compiling(runner):
        lines += [f"missing: {tool}" for tool in missing_tools(runner.build)] or ["builds on first use"]
    elif runner.build:
        lines.append("built")
    if runner.device and runner.device.probe:
        device = probe(runner.device)
        if device is None:
            lines.append(f"device: none seen ({runner.device.probe[0]} is absent or lists none)")
        elif any(name in device.lower() for name in _SOFTWARE_DEVICES):
            lines.append(f"device: {device}, a software device")
        else:
            lines.append(f"device: {device}")
    return lines
