"""A runner as shell lines, for a reader who has the server and the model, and nothing of ours."""

import re
import shlex
from collections.abc import Sequence

from conformance.core.records.runner import Runner
from conformance.servers.runner import fill
from conformance.servers.start import CONTEXT

MODEL_FILE, MODEL_FOLDER = "scripted.gguf", "scripted"
# Stands for the reader's folder until the words are quoted.
_HERE = "\0"


def server_script(runner: Runner, dialect: str, port: int, extra_args: Sequence[str]) -> str:
    values = {
        "binary": runner.binary.name if runner.binary else "",
        "context": str(CONTEXT),
        "dialect": dialect,
        "folder": _HERE,
        "gguf": f"./{MODEL_FILE}",
        "here": ".",
        "hf": f"./{MODEL_FOLDER}",
        "key": "sk-YOUR-KEY",
        "upstream": "UPSTREAM",
        "model": runner.model,
        "port": str(port),
        "python": "python",
        "threads": "1",
    }

    def quoted(word: str) -> str:
        return '"$PWD"'.join(shlex.quote(run) if run else "" for run in fill(word, values).split(_HERE))

    # The others only tune our own runs.
    variables = [
        f"{name}={quoted(text)}" for name, text in runner.env.items() if text and text != "{threads}"
    ]

    def line(command: Sequence[str]) -> str:
        return " ".join([*variables, *(quoted(word) or "''" for word in command)])

    files = runner.files | runner.dialects.get(dialect, {})
    lines = [
        f"cat > {name} <<'END'\n{fill(text, values).replace(_HERE, '.').rstrip()}\nEND"
        for name, text in files.items()
    ]
    lines.append(
        " ".join(
            [
                line([*runner.command, *runner.args, *runner.dialect_args.get(dialect, [])]),
                *map(shlex.quote, extra_args),
                "&",
            ]
        )
    )
    lines.append(
        f"until curl -sf -o /dev/null {shlex.quote(f'http://127.0.0.1:{port}{runner.ready}')}; do sleep 1; done"
    )
    return "\n".join([*lines, *map(line, runner.setup)])


def flags_of(runner: Runner, dialect: str, extra_args: Sequence[str]) -> str:
    """The server's arguments, and the lines of its files, that can change what it answers."""
    words = [*runner.command[1:], *runner.args, *runner.dialect_args.get(dialect, []), *extra_args]
    line = " ".join(words).replace("{context}", str(CONTEXT))
    line = re.sub(r" ?(--[\w-]+ )?(127\.0\.0\.1|\S*\{[a-z]+\}\S*)", "", line).strip()
    return "; ".join(filter(None, [line, runner.setup_notes.get(dialect) or runner.setup_notes.get("all")]))
