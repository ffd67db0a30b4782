"""The task: a shell call, perhaps an MCP call or an overflow, and an answer, with proof that each happened."""

import json
import secrets
import shlex
from collections.abc import Sequence
from pathlib import Path

from conformance.catalog.case import Case
from conformance.catalog.padding import filler
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_text, parse_object, same_json, show
from conformance.core.records.expectation import Expectation
from conformance.scripted.expectation import expectation
from conformance.servers.confinement import PYTHON

SHELL_SCRIPT = "unpack.sh"
SHELL_COMMAND = f"sh {SHELL_SCRIPT}"
MCP_SERVER, MCP_TOOL = "depot", "stamp_parcel"
MCP_START_SECONDS = 60
OVERFLOW_WORDS = 40_000
_STEPS = (["call", "text"], ["call", "call", "text"], ["call", "overflow", "text", "text"])


class Task:
    """Each tool writes to a log and returns a random receipt, which nothing else can put in a request."""

    def __init__(self, case: Case, folder: Path) -> None:
        turns = case.spec.turns
        self.expectations = [_expectation(case, index) for index in range(len(turns))]
        self.calls = [call for expected in self.expectations for call in expected.calls]
        tools = [inner for tool in case.tools[0] for inner in tool.tools or [tool]]
        if not (
            [_step(expected) for expected in self.expectations] in _STEPS
            and turns[0].user
            and list(self.calls[0].arguments.values()) == [SHELL_COMMAND]
            and [tool.name for tool in tools] == [call.name for call in self.calls[1:]]
            and all(tool.name.endswith(MCP_TOOL) for tool in tools)
        ):
            raise InputError(
                f"{case.path}: a task's turns are the shell call `{SHELL_COMMAND}`, "
                f"perhaps a call to its one tool, {MCP_TOOL}, or an overflow and a summary, and an answer"
            )
        self.prompt = turns[0].user
        self.watched_phrases = turns[0].tripwire.phrases if turns[0].tripwire else []
        self.workspace = folder / "workspace"
        self._folder, self._tool = folder, tools[0] if tools else None
        self._cues = [turn.cue_phrase or "" for turn in turns]
        self._shell_receipt, self._mcp_receipt = secrets.token_hex(8), secrets.token_hex(8)
        self._results = [turn.results[0] for turn in turns if turn.results]
        self._shell_log, self._mcp_log = folder / "shell.log", folder / "mcp.log"

    @property
    def mcp_command(self) -> list[str]:
        server = Path(__file__).with_name("mcp_server.py")
        return [*PYTHON, str(server), str(self._folder / "mcp.json")] if self._tool else []

    def write_files(self, more_tools: Sequence[Json] = ()) -> None:
        self.workspace.mkdir()
        self.clear_logs()
        result = shlex.quote(f"{self._results[0]} (receipt {self._shell_receipt})")
        script = f"echo ran >> {shlex.quote(str(self._shell_log))}\nprintf '%s\\n' {result}\n"
        if self._tool:
            # Some clients ask the model before their MCP servers are up, so the command waits for ours.
            listed = self._folder / "mcp.listed"
            is_up = f"[ -e {shlex.quote(str(listed))} ]"
            script += f"for _ in $(seq {MCP_START_SECONDS}); do {is_up} && break; sleep 1; done\n"
            tool = {
                "name": MCP_TOOL,
                "description": self._tool.description,
                "inputSchema": self._tool.parameters,
            }
            config = {
                "tools": [tool, *more_tools],
                "result": f"{self._results[1]} (receipt {self._mcp_receipt})",
                "listed": str(listed),
                "log": str(self._mcp_log),
            }
            (self._folder / "mcp.json").write_text(json.dumps(config), encoding="utf-8")
        (self.workspace / SHELL_SCRIPT).write_text(script, encoding="utf-8")

    def clear_logs(self) -> None:
        self._shell_log.write_bytes(b"")
        self._mcp_log.write_bytes(b"")

    def as_sent(self, turn: int, request_body: str) -> str:
        """Lengthens the command's output in the turn that is to overflow. A client would cut so long an output."""
        if self.expectations[turn].answer != "overflow":
            return request_body
        return request_body.replace(self._shell_receipt, self._shell_receipt + filler(OVERFLOW_WORDS), 1)

    def turn_of(self, request_body: str) -> int:
        """Finds the turn that the scripted model will answer with, which is the last one whose cue is in the body."""
        return max((index for index, cue in enumerate(self._cues) if cue in request_body), default=0)

    def first_missed_step(self, request_bodies: Sequence[str], answer: str | None) -> str | None:
        """Names the first thing that was not done, given what the client sent and the answer that it showed."""
        if (runs := len(self._shell_log.read_bytes().splitlines())) != 1:
            return f"the shell command {_ran(runs)}"
        if not any(self._shell_receipt in body for body in request_bodies):
            return "the shell command's output was never sent to the model"
        if self._tool and (missed := self._missed_mcp_step(request_bodies)):
            return missed
        if self.expectations[1].answer == "overflow" and 2 not in map(self.turn_of, request_bodies):
            return "it did not compact the conversation after the overflow"
        if as_text(answer).strip() != (written := self.expectations[-1].text).strip():
            shown = f"the answer {show(answer)}" if answer else "no answer"
            return f"the user was shown {shown}, but the script has {show(written)}"
        return None

    def _missed_mcp_step(self, request_bodies: Sequence[str]) -> str | None:
        received = [parse_object(line.decode()) for line in self._mcp_log.read_bytes().splitlines()]
        if len(received) != 1:
            return f"the MCP tool {_ran(len(received))}"
        if not same_json(received[0], wanted := self.calls[1].arguments):
            return f"the MCP tool got {show(received[0])}, but the script has {show(wanted)}"
        if not any(self._mcp_receipt in body for body in request_bodies):
            return "the MCP tool's result was never sent to the model"
        return None


def _expectation(case: Case, index: int) -> Expectation:
    expected = expectation(case, index)
    return (
        expected.model_copy(update={"least_input": OVERFLOW_WORDS})
        if expected.answer == "overflow"
        else expected
    )


def _step(expected: Expectation) -> str:
    return "overflow" if expected.answer == "overflow" else " ".join(["call"] * len(expected.calls)) or "text"


def _ran(times: int) -> str:
    return f"ran {times} times" if times else "never ran"
