"""Writes a runner as shell lines, without its secrets, for a reader who has only the server and the model."""

import re
import shlex
from collections.abc import Sequence

from conformance.core.records.runner import Runner
from conformance.servers.runner import fill
from conformance.servers.start import CONTEXT
from conformance.wire.credentials import HIDDEN, masked_command
from conformance.wire.secrets import Secrets

MODEL_FILE, MODEL_FOLDER = "scripted.gguf", "scripted"
PROJECTOR_FILE = f"mmproj-{MODEL_FILE}"
# This stands for the reader's folder until the words are quoted.
_HERE = "\0"


def server_script(
    runner: Runner, dialect: str, port: int, extra_args: Sequence[str], known: Secrets | None = None
) -> str:
    values = {
        "binary": runner.binary.name if runner.binary else "",
        "context": str(CONTEXT),
        "dialect": dialect,
        "folder": _HERE,
        "gguf": f"./{MODEL_FILE}",
        "here": ".",
        "hf": f"./{MODEL_FOLDER}",
        "key": HIDDEN,
        "upstream": "UPSTREAM",
        "mmproj": f"./{PROJECTOR_FILE}",
        "model": runner.model,
        "port": str(port),
        "python": "python",
        "threads": "1",
    }

    def shown(words: Sequence[str], extra_args: Sequence[str] = ()) -> list[str]:
        return masked_command([*(fill(word, values) for word in words), *extra_args], known)

    # An empty variable, or one that sets the threads, only tunes our own runs.
    needed = [f"{name}={text}" for name, text in runner.env.items() if text and text != "{threads}"]
    variables = [
        f"{name}={_quoted(text)}" for name, _, text in (each.partition("=") for each in shown(needed))
    ]

    def line(command: Sequence[str], extra_args: Sequence[str] = ()) -> str:
        return " ".join([*variables, *map(_quoted, shown(command, extra_args))])

    files = runner.files | runner.dialects.get(dialect, {})
    lines = [
        f"cat > {name} <<'END'\n{shown([text])[0].replace(_HERE, '.').rstrip()}\nEND"
        for name, text in files.items()
    ]
    lines.append(f"{line(runner.words_for(dialect), extra_args)} &")
    (ready,) = shown([f"http://127.0.0.1:{port}{runner.ready}"])
    lines.append(f"until curl -sf -o /dev/null {shlex.quote(ready)}; do sleep 1; done")
    return "\n".join([*lines, *map(line, runner.setup)])


def without_projector(script: str) -> str:
    """A request with no image needs no projector, which spares the reader of a bug report one file."""
    file = re.escape(f"./{PROJECTOR_FILE}")
    return re.sub(f'(?m) --mmproj {file}(?= )|^FROM "{file}"\n', "", script)


def _quoted(word: str) -> str:
    return '"$PWD"'.join(shlex.quote(run) if run else "" for run in word.split(_HERE)) or "''"


def setting_of(runner: Runner, known: Secrets | None = None) -> str | None:
    """An empty variable leaves the server at its default, so it is not named."""
    words = [f"{name}={runner.env[name]}" for name in runner.named_env if runner.env.get(name)]
    return " ".join(masked_command(words, known)).replace("{context}", str(CONTEXT)) or None


def flags_of(runner: Runner, dialect: str, extra_args: Sequence[str], known: Secrets | None = None) -> str:
    """Lists the server's arguments and settings that can change what it answers."""
    command = runner.words_for(dialect)
    # A shell's arguments are its script, and no flags of the server's.
    flags = [] if list(command[:2]) == ["sh", "-c"] else command[1:]
    words = masked_command([*flags, *extra_args], known)
    line = " ".join(words).replace("{context}", str(CONTEXT))
    line = re.sub(r" ?(--[\w-]+ )?(127\.0\.0\.1|\S*\{[a-z]+\}\S*)", "", line).strip()
    return "; ".join(filter(None, [line, runner.setup_notes.get(dialect) or runner.setup_notes.get("all")]))
