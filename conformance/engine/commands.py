"""The command lines that repeat a run. The user fills in the secrets that they leave out."""

import shlex
from typing import Any

import httpx

from conformance.core.records.results import Target
from conformance.engine.plan import Plan
from conformance.servers.script import MODEL_FILE, MODEL_FOLDER, server_script

_TO_START = (
    "runner",
    "server_binary",
    "dialect",
    "template",
    "gguf",
    "cases",
    "client_file",
    "server_arg",
    "unconfined",
)
_TO_JUDGE = ("upstream_port", "api_key_env", "api_key_header", "snapshots", "client", "costly", "header")


def commands_of(plan: Plan, target: Target) -> dict[str, Any]:
    """Gives the fields of a run that say how to repeat it."""
    commands = {
        "rerun": rerun_command(plan, target),
        "api_key_env": plan.api_key_env,
        "serve": serve_command(plan, target.url),
    }
    if plan.runner and target.dialect and not (plan.gguf or target.is_gateway):
        output = ["--format=hf", "-o", MODEL_FOLDER] if plan.runner.uses("hf") else ["-o", MODEL_FILE]
        words, port = (
            plan.words_of("dialect", "template", "cases", "client_file"),
            httpx.URL(target.url).port or 80,
        )
        commands["model_command"] = shlex.join(["conformance", "model", *words, *output])
        commands["server_script"] = server_script(
            plan.runner, target.dialect, port, plan.server_arg, plan.access.secrets
        )
    return commands


def rerun_command(plan: Plan, target: Target) -> str:
    endpoint = [] if plan.runner else [target.url, f"--model={target.model}"]
    return shlex.join(["conformance", "run", *endpoint, *plan.words_of(*_TO_START, *_TO_JUDGE)])


def serve_command(plan: Plan, url: str) -> str:
    """Brings a runner's server back where `url` expects it. An endpoint has no such command."""
    words = [*plan.words_of(*_TO_START), f"--port={httpx.URL(url).port}"]
    return shlex.join(["conformance", "serve", *words]) if plan.runner else ""
