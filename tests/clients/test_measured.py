"""The clients' files hold what the measuring command writes, and verdicts can be held against tasks."""

import shutil

import pytest
from click.testing import CliRunner
from pydantic import ValidationError

from conformance.core.clients.profiles import PROFILES
from conformance.core.records.drive import Drive
from conformance.core.records.overflow import OverflowHandling
from conformance.reports.verdicts import ClientStatus, Verdict
from conformance.rules import RULES
from conformance.rules.judge.verdict import judge
from conformance.rules.overflow import KNOWN_TO_ALL
from scripts.compare_verdicts import disagreement
from scripts.measure.__main__ import main
from scripts.nightly import DRIVEN_CLIENTS
from tests.faults.reply import MESSAGES, Reply, frame
from tests.rules.build import HELLO, RESPONSES, case, says


def test_the_nightly_run_has_every_client_that_can_be_driven():
    assert set(DRIVEN_CLIENTS) == {name for name, client in PROFILES.items() if client.drive}


@pytest.mark.parametrize("name", DRIVEN_CLIENTS)
def test_each_release_is_measured_in_each_mode(name):
    client = PROFILES[name]
    modes = [(api, stream) for api in client.apis for stream in (True, False) if client.can_send(api, stream)]
    compacts = any(need.name == "compaction" for need in client.needs)
    for version in client.versions:
        for api, stream in modes:
            found = [*client.measurements(version, api, stream)]
            faults = {fault.partition("/")[0] for each in found for fault in (*each.breaks, *each.copes)}
            assert {"error.refused", "error.status-5xx", "reply.calls"} <= faults <= RULES.keys()
            assert any(each.tools for each in found)
            assert any(each.fields for each in found)
            advised = ("400", [], f"This model's {KNOWN_TO_ALL.replace('N', '8192')}.")
            assert any(each.overflow and each.overflow.compacts(*advised) for each in found) == compacts


@pytest.mark.parametrize(
    ("form", "code", "message", "compacts"),
    [
        ("400", "", "Sorry: the Limit Is 32,768 tokens, so shorten it", True),
        ("400", "", "the limit is unknown, so shorten it", False),
        ("400", "", "Too long.", True),
        ("400", "", "It is too long.", False),
        ("400", "too_long", "", True),
        ("413", "", "", True),
        ("500", "too_long", "Too long.", False),
        ("418", "too_long", "", None),
    ],
)
def test_an_overflow_is_known_by_its_form_code_or_wording(form, code, message, compacts):
    handling = OverflowHandling(
        forms=["400", "413"],
        any_wording=["413"],
        codes=["too_long"],
        wordings=["limit is #*shorten", "=too long"],
    )
    assert handling.compacts(form, [code], message) is compacts


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"command": []}, "needs `command` or `loop`"),
        ({"command": ["run"]}, r"needs \${prompt}"),
        ({"variables": {"URL": "${url}"}}, r"\${url} stands for nothing here"),
        ({"files": {"../.bashrc": "text"}}, "relative path"),
        ({"files": {"settings.json": "text"}}, "as keys and values"),
        ({"package": "--global"}, "the name of a package"),
    ],
)
def test_a_drive_section_that_cannot_work_is_refused(change, message):
    good = {"registry": "npm", "package": "shopbot", "command": ["run", "${prompt}"]}
    assert Drive(**good).command
    with pytest.raises(ValidationError, match=message):
        Drive(**good | change)


@pytest.mark.parametrize(
    ("status", "missing", "failing", "agrees"),
    [
        ("works", [], [], True),
        ("works", [], ["opencode-shell"], False),
        ("works", [], ["opencode"], False),
        ("partial", ["MCP tools with $ref"], ["opencode"], True),
        ("partial", ["MCP tools"], [], False),
        ("partial", ["parallel calls"], [], True),
        ("broken", [], ["opencode-shell"], True),
        ("broken", [], ["opencode"], False),
        ("not established", [], [], False),
    ],
)
def test_a_verdict_agrees_only_with_the_tasks_that_it_foretells(status, missing, failing, agrees):
    verdict = Verdict("opencode", "opencode", "agent", [], ClientStatus(status), "", missing=missing)
    faults = {
        f"tasks/{task}[chat-stream-1.19.5]": "it hung" if task in failing else None
        for task in ("opencode-shell", "opencode")
    }
    assert (disagreement("opencode", verdict, faults) is None) == agrees


@pytest.mark.slow
@pytest.mark.usefixtures("namespaces")
def test_a_check_fails_with_what_the_file_has_wrong_and_a_measurement_mends_it(tmp_path, monkeypatch):
    client = PROFILES["opencode"].model_copy(deep=True)
    for path in client.path.parent.glob("opencode.*"):
        shutil.copy(path, tmp_path)
    monkeypatch.setitem(PROFILES, "opencode", client.read_from(tmp_path / "opencode.yaml"))
    written, sections = client.path.read_text(), client.measured[client.versions[0]]
    sections["chat"] = sections["chat"].model_copy(update={"tools": client.tool_handling("responses")})
    checked = CliRunner().invoke(main, ["opencode", "--part=tools", "--check"])
    assert checked.exit_code == 1
    assert any(line.startswith("+") and "close-root" in line for line in checked.stdout.splitlines())
    assert CliRunner().invoke(main, ["opencode", "--part=tools"]).exit_code == 0
    assert client.path.read_text() == written


@pytest.mark.parametrize(
    ("api", "message", "breaks_pi"),
    [
        (RESPONSES, "the request exceeds the available context size", False),
        (RESPONSES, "the context size is too small for these words", True),
        (RESPONSES, "out of memory", True),
        (MESSAGES, "the request exceeds the available context size", True),
    ],
)
def test_a_bare_error_breaks_no_agent_that_compacts_on_it(api, message, breaks_pi):
    reply = Reply(api, frame({"error": {"message": message}}))
    result = judge(case(reply, {"answer": "overflow", "least_input": 40_000}, stream=True))
    (found,) = (each for each in result.musts if each.rule == f"error.{api}-frame")
    assert ("pi" in found.breaks) is breaks_pi
    assert {"codex", "claude-code"} & {*found.breaks}


@pytest.mark.parametrize("is_after_a_result", [True, False])
def test_claude_code_gets_by_if_only_the_answer_to_a_result_comes_as_reasoning(is_after_a_result):
    messages = [
        {"role": "user", "content": "Read a.txt."},
        {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "read", "input": {}}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": "oak"}]},
    ]
    reply = says(MESSAGES, "", reasoning=HELLO)
    (found,) = judge(case(reply, messages=messages if is_after_a_result else messages[:1])).musts
    assert (found.key, "pi" in found.breaks) == ("reply.text: as reasoning", True)
    assert ("claude-code" in found.copes, "claude-code" in found.breaks) == (
        is_after_a_result,
        not is_after_a_result,
    )
