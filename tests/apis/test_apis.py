"""An API is one package and one registration."""

import ast
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

import conformance
from conformance.apis import APIS
from tests.support import mock
from tests.support.command import ROOT, read_report, run, write_case

PACKAGE = Path(conformance.__file__).parent
CASE = """\
purpose: A toy answers.
apis: [toy]
request: {toy: {mood: MOOD}}
turns:
  - history: [{toy: [A raw line.]}]
    user: Greet the toy.
    model: [{text: Hello.}]
"""


def test_a_toy_api_is_run_judged_saved_and_shown(tmp_path):
    cases, requests = write_case(tmp_path), []
    for mood in ("kind", "rude"):
        (cases / f"{mood}.yaml").write_text(CASE.replace("MOOD", mood))

    def handle(seen):
        if seen.path != "/v1/say":
            return mock.chat_server()(seen)
        requests.append(
            (seen.headers.get("x-toy-key"), seen.headers.get("authorization"), seen.body["lines"])
        )
        said = json.dumps(
            {"said": "Hello.", "over": True, "polite": seen.body.get("mood") != "rude"}
        ).encode()
        return mock.SSE_HEAD + b"data: %s\n\n" % said if seen.body["stream"] else mock.reply(200, said)

    with_toy = (sys.executable, "-c", "import tests.apis.toy_api, conformance.cli; conformance.cli.main()")
    with mock.serve(handle) as origin:
        options = ["--cases", cases, "--report", tmp_path / "r", "--api-key-env=KEY"]
        done = run("run", origin, *options, program=with_toy, cwd=ROOT, env={"KEY": "sk-toy-key"})
    failed = {
        r["id"]: [(f["rule"], f["breaks"]) for f in r["findings"]]
        for r in read_report(tmp_path / "r")["results"]
    }
    assert failed == {
        "kind[toy-stream]": [],
        "kind[toy-plain]": [],
        "mine/hello[chat-plain]": [],
        "rude[toy-stream]": [("toy.polite", [])],
        "rude[toy-plain]": [("toy.polite", [])],
    }, done.stdout
    assert requests[-1] == ("sk-toy-key", None, ["A raw line.", "Greet the toy."])

    (tmp_path / "toy.sse").write_text('data: {"said": "Hi.", "over": true}\n\n')
    assert "toy.polite" in run("check", tmp_path / "toy.sse", program=with_toy, cwd=ROOT).stdout
    # A release without that API still reads the results, and accuses nobody.
    assert "toy.polite" in run("summary", tmp_path / "r").stdout
    assert run("scorecard", tmp_path / "r", "-o", tmp_path / "site").returncode == 0
    assert "does not know the toy API" in run("check", tmp_path / "r").stdout
    assert "not a stream or a response of any API" in run("check", tmp_path / "toy.sse").stdout


def test_a_new_api_gets_the_shipped_cases_as_the_manual_says():
    manual = (ROOT / "docs/adding-an-api.md").read_text(encoding="utf-8")
    _, *arguments = shlex.split(re.search(r"python -c .*", manual)[0])
    done = run(*arguments[2:], program=(sys.executable, *arguments[:2]), cwd=ROOT)
    assert "basics/text-answer[toy-stream]" in done.stdout, done.stderr
    assert "basics/text-answer[toy-plain]" in done.stdout


# Data that has to name APIs: the default of format 1.
MAY_NAME_APIS = {"core/records/case.py"}
# A saved file has to be told from other protocols' files, by the fields that they share with an API.
MAY_NAME_APIS |= {"engine/saved.py", "wire/pasted/requests.py"}
# These put the mirror's cue into a user's own body, and may change nothing else in it.
MAY_NAME_APIS |= {"scripted/mirror_request.py"}
# The doctor rewrites a user's own body in the same way, and a chat template takes the messages of chat.
MAY_NAME_APIS |= {"tools/doctor/causes.py", "tools/doctor/rewrites.py", "tools/doctor/template.py"}
OWN_FIELDS = {
    *("choices", "delta", "tool_calls", "finish_reason", "response_format"),
    *("max_completion_tokens", "prompt_tokens", "completion_tokens"),
    *("output_index", "max_output_tokens", "function_call", "output_text", "call_id"),
}


def words_of_an_api(source):
    texts = [
        n.value
        for n in ast.walk(ast.parse(source))
        if isinstance(n, ast.Constant) and isinstance(n.value, str)
    ]
    names = {*APIS, *(api.path for api in APIS.values()), *OWN_FIELDS}
    prefixes = (*(f"{name}." for name in APIS), "response.")
    return [text for text in texts if text in names or (text.startswith(prefixes) and " " not in text)]


def test_nothing_outside_an_apis_package_names_it_or_its_fields():
    found = {
        name: words
        for path in PACKAGE.rglob("*.py")
        if (name := path.relative_to(PACKAGE).as_posix()) not in MAY_NAME_APIS
        and not name.startswith(("reference/", *(f"apis/{api}/" for api in APIS)))
        and (words := words_of_an_api(path.read_text(encoding="utf-8")))
    }
    # The template's own variables are not an API's.
    assert {
        name: words
        for name, words in found.items()
        if not name.startswith(("scripted/dialects/", "scripted/expected_prompt/"))
    } == {}


@pytest.mark.parametrize(
    "line", ['api == "chat"', 'data.get("choices")', 'explained_by={"responses.status"}']
)
def test_that_lint_fires(line):
    assert words_of_an_api(line)
