"""Gives a script's tokens to the reference's parser and its reply to the judge, with no model and no server."""

from conformance.catalog.load import build_cases
from conformance.reference.conversation import Tool
from conformance.rules.judge.verdict import judge
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.template import Thinking
from conformance.scripted.dialects.writing import write
from conformance.scripted.expectation import expectation
from conformance.scripted.irregular import slip_made
from tests.faults.writer import Call, Said
from tests.faults.writer import write as write_reply
from tests.reference.formats import read
from tests.rules.build import CHAT, record, step


def slipped(parts, index, keeps=(), **slip):
    """A case whose part at `index` has the slip."""
    model = [part | {"write": {"slip": slip}} if at == index else part for at, part in enumerate(parts)]
    turn = {"user": "Do as you are told.", "model": model, "expect": {"agreed": False, "keeps": list(keeps)}}
    data = {"purpose": "A slip.", "tools": ["save_file", "get_weather"], "stream": [False], "turns": [turn]}
    return build_cases("slip", data)[0]


def judged(case, dialect, thinking):
    """The script, and the result of what the reference's parser makes of it."""
    parts = case.spec.turns[0].model
    *pieces, _ = write(parts, dialect, thinking)
    tools = {tool.name: Tool(tool.name, "", tool.parameters) for tool in case.tools[0]}
    got = read(dialect.name, [piece.data.decode() for piece in pieces], tools, thinking is Thinking.OPENED)
    reply = write_reply(
        CHAT, Said(got.text, [Call(*call) for call in got.calls], got.reasoning), stream=False
    )
    script = joined(pieces).decode()
    facts = {"script": script, "script_tokens": [10], "slip": slip_made(parts, dialect)}
    return script, judge(record(step(reply, dict(expectation(case, 0)) | facts)))
