"""The command lines that repeat a run."""

import shlex
from typing import Any

import httpx

from conformance.core.options import RunOptions, flag_of
from conformance.core.records.results import Target
from conformance.servers.runner import load_runner
from conformance.servers.script import MODEL_FILE, MODEL_FOLDER, server_script

_TO_START = ("runner", "server_binary", "dialect", "template", "gguf", "cases", "server_arg")


def commands_of(options: RunOptions, target: Target) -> dict[str, Any]:
    """The fields of a run that say how to repeat it."""
    commands = {
        "rerun": rerun_command(options, target),
        "api_key_env": options.api_key_env,
        "serve": serve_command(options, target.url),
    }
    if options.runner and target.dialect and not (options.gguf or target.is_gateway):
        runner, port = load_runner(options.runner), httpx.URL(target.url).port or 80
        output = ["--format=hf", "-o", MODEL_FOLDER] if runner.uses("hf") else ["-o", MODEL_FILE]
        words = [*_words(options, "dialect", "template", "cases"), *output]
        commands["model_command"] = shlex.join(["conformance", "model", *words])
        commands["server_script"] = server_script(runner, target.dialect, port, options.server_arg)
    return commands


def rerun_command(options: RunOptions, target: Target) -> str:
    """A header's value is left for the user to fill in."""
    endpoint = [target.url, f"--model={target.model}"] if options.endpoint else []
    headers = [f"--header={header.partition(':')[0]}:…" for header in options.header]
    words = _words(
        options, *_TO_START, "upstream_port", "api_key_env", "api_key_header", "snapshots", "client", "costly"
    )
    return shlex.join(["conformance", "run", *endpoint, *words, *headers])


def serve_command(options: RunOptions, url: str) -> str:
    """Brings a runner's server back where `url` expects it. Empty for an endpoint."""
    if options.runner is None:
        return ""
    return shlex.join(["conformance", "serve", *_words(options, *_TO_START), f"--port={httpx.URL(url).port}"])


def _words(options: RunOptions, *names: str) -> list[str]:
    words = []
    for name in names:
        given = getattr(options, name)
        if given is True:
            words.append(flag_of(name))
        elif isinstance(given, tuple):
            words += [f"{flag_of(name)}={value}" for value in given]
        elif given:
            words.append(f"{flag_of(name)}={given}")
    return words
