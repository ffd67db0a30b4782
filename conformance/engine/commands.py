"""The command lines that repeat a run."""

import shlex

import httpx

from conformance.options import RunOptions, flag_of
from conformance.records.results import Target

_TO_START = ("runner", "server_binary", "dialect", "template", "gguf", "cases", "server_arg")


def rerun_command(options: RunOptions, target: Target) -> str:
    """A header's value is left for the user to fill in."""
    endpoint = [target.url, f"--model={target.model}"] if options.endpoint else []
    headers = [f"--header={header.partition(':')[0]}:…" for header in options.header]
    words = _words(options, *_TO_START, "api_key_env", "api_key_header", "snapshots", "client", "costly")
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
