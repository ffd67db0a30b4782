"""Cases made on the spot, and llama-server's raw completion of a prompt, which involves no parser."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
from dataclasses import dataclass

import httpx
import pytest

from conformance.catalog.load import load_catalog
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.template import Thinking, analyse_template
from conformance.scripted.dialects.writing import write
from conformance.scripted.expressible import left_out
from conformance.scripted.gguf_file import write_gguf
from conformance.scripted.phrases import tripped
from conformance.scripted.program import Program, compile_program
from conformance.scripted.prompts import Prompts
from conformance.scripted.scripts import has_script, plain_script
from scripts.install_servers import install_llama_cpp

HARSH = {"temperature": 1.5, "top_k": 0, "top_p": 1, "min_p": 0, "repeat_penalty": 1.3}


def make_cases(folder, **specs):
    for name, spec in specs.items():
        whole = {"purpose": "A test.", "apis": ["responses"], "stream": [True], "tools": ["save_note"]} | spec
        (folder / f"{name}.yaml").write_text(json.dumps(whole, ensure_ascii=False))
    return load_catalog([folder])


def says(user, *parts, **more):
    """A turn; a part that is a string is text."""
    return {"user": user, "model": [{"text": p} if isinstance(p, str) else p for p in parts], **more}


def one_turn(user, *parts, **more):
    return {"turns": [says(user, *parts, **more)]}


def note(text, **write):
    return {"call": "save_note", "arguments": {"text": text}, "write": write}


def every_script(cases, dialect_name, brief=False):
    """For each distinct turn: its name, a prompt of all its texts, and what the model has to say to that.

    A `brief` prompt has only the cue, the tripwire's phrase, and the namespaced functions that are called.
    """
    dialect, prompts, seen = load_dialect(dialect_name), Prompts(), set()
    template = analyse_template(dialect)
    for case in cases:
        if left_out(case, load_dialect(dialect_name), template.thinking is not Thinking.NEVER):
            continue
        for turn, tools, texts in zip(case.spec.turns, case.tools, prompts.by_turn(case), strict=True):
            if not has_script(turn) or turn.cue_phrase in seen:
                continue
            seen.add(turn.cue_phrase)
            if brief:
                called = {getattr(part, "call", None) for part in turn.model}
                texts = {
                    turn.cue_phrase,
                    *(turn.tripwire.phrases if turn.tripwire and turn.tripwire.missing else ()),
                }
                texts |= {f"{f.name} {f.description}" for t in tools for f in t.tools if f.name in called}
            prompt = "\n".join(sorted(texts)) + template.ending
            pieces = write(turn.model if turn.contrary is None else turn.contrary, dialect, template.thinking)
            wire = turn.tripwire
            if wire and (wrong := [each for each in wire.phrases if (each in prompt) == bool(wire.found)]):
                alarm = tripped(wrong[0], bool(wire.found))
                (pieces,) = plain_script(alarm, dialect, template.thinking).versions.values()
            yield case.id, prompt, joined(pieces).decode()


@dataclass
class Model:
    program: Program
    client: httpx.Client

    def post(self, path, **body):
        return self.client.post(path, json=body).raise_for_status().json()

    def tokens(self, text, ending=None, **options):
        """What the model says to `text`, as the vocabulary spells it."""
        ending = analyse_template(self.program.dialect).ending if ending is None else ending
        options = {"n_predict": 2000, "return_tokens": True, **HARSH, **options}
        spellings = list(self.program.vocabulary.ids)
        return [
            spellings[token] for token in self.post("/completion", prompt=text + ending, **options)["tokens"]
        ]

    def say(self, text, ending=None, **options):
        """With the end token."""
        ids = [self.program.vocabulary.ids[token] for token in self.tokens(text, ending, **options)]
        return self.post("/detokenize", tokens=ids)["content"]

    def count(self, text):
        return len(self.post("/tokenize", content=text)["tokens"])


@contextlib.contextmanager
def served(cases, dialect, folder, *flags, build=9222):
    if not shutil.which("micromamba") and not os.environ.get("CI"):
        pytest.skip("micromamba is needed to install llama-server")
    program = compile_program(cases, load_dialect(dialect))
    write_gguf(program, folder / "model.gguf")
    port = free_port()
    command = [install_llama_cpp(build), "-m", folder / "model.gguf", "--port", str(port), "--offline"]
    command += ["--host", "127.0.0.1", "--jinja", "-c", "34000", "-t", "1", "-np", "1", *flags]
    with running(command, port, folder) as client:
        yield Model(program, client)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(command, port, folder):
    log = folder / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=600) as client,
    ):
        try:
            while not _is_up(client):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            yield client
        finally:
            process.kill()


def _is_up(client):
    try:
        return client.get("/health").is_success
    except httpx.TransportError:
        return False
