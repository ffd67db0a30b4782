"""`conformance report`, on a toy server that says what it was sent."""

import json
import socket
import sys

import pytest

from conformance.reports.reproduction import start_lines
from conformance.servers.runner import load_runner
from conformance.servers.script import server_script
from tests.scorecard.runs import conformance, finding, result, run, save, save_hostile
from tests.support import mock
from tests.support.bug_reports import run_report, shell_of

TOY = """
import http.server, os, sys
class Echo(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.send_response(200); self.end_headers(); self.wfile.write(b"got " + body)
    do_GET = do_POST
assert open(sys.argv[1], "rb").read(4) == b"GGUF"
http.server.HTTPServer(("127.0.0.1", int(sys.argv[2])), Echo).serve_forever()
"""
CASE, OTHER = "basics/text-answer[chat-plain]", "basics/tool-call[chat-plain]"
REFUSED = finding("error.refused", fault="error: a later system message")


def saved(folder, failures):
    """`failures` has the finding and the bodies of each case. The finding is about the last body."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "bin").mkdir()
    (folder / "bin/toy").write_text(f"#!{sys.executable} -S{TOY}")
    (folder / "bin/toy").chmod(0o755)
    results = []
    for number, (case, (found, *bodies)) in enumerate(failures.items()):
        # The server had another port when these were sent.
        sent = [
            {"api": "chat", "url": "http://127.0.0.1:1/v1/chat/completions", "body": each} for each in bodies
        ]
        steps = [{"exchange": {"request": each, "status": 200}, "expected": {}} for each in sent]
        recording = {"id": case, "api": "chat", "mode": "scripted", "trials": [{"steps": steps}]}
        (folder / f"{number}.json").write_text(json.dumps(recording))
        found = {"fault": "", "step": len(bodies) - 1} | found
        results.append(result(case, "fail", found, record=f"{number}.json", agreed=True))
    script = f"toy ./scripted.gguf {port} &\nuntil curl -sf -o /dev/null http://127.0.0.1:{port}/; do sleep 1; done"
    about = {"server_script": script, "model_command": "conformance model -o scripted.gguf", "serve": "serve"}
    return save(folder, run(*results, target={"dialect": "hermes", "dialect_origin": "built-in"}, **about))


def written(tmp_path, failures):
    done = conformance("report", saved(tmp_path, failures), "-o", tmp_path / "out")
    assert done.exit_code == 0, done.output
    (report,) = (tmp_path / "out").glob("*/report.md")
    return report.parent


def test_a_report_has_the_smallest_request_and_runs_beside_its_files(tmp_path):
    small = json.dumps({"q": "it's $(small) `too`\u2028" * 60}, ensure_ascii=False)
    folder = written(
        tmp_path, {CASE: (finding(), json.dumps({"q": "large" * 999})), OTHER: (finding(), small)}
    )
    assert sorted(each.name for each in folder.iterdir()) == ["report.md", "scripted.gguf"]
    answer, _, status = run_report(folder, tmp_path / "bin").rpartition("\nHTTP ")
    assert (json.loads(answer.removeprefix("got ")), status) == (json.loads(small), "200\n")


@pytest.mark.slow
def test_both_requests_of_a_comparison_are_sent_and_a_huge_one_is_a_file(tmp_path):
    huge = json.dumps({"q": "word " * 9000})
    folder = written(tmp_path, {CASE: (finding("prompt.input-tokens"), '{"q": 1}', huge)})
    assert len((folder / "report.md").read_text()) < 4000
    assert run_report(folder, tmp_path / "bin") == f'got {{"q": 1}}\nHTTP 200\ngot {huge}\nHTTP 200\n'


def test_a_refusal_needs_no_model_where_a_server_runs(tmp_path):
    folder = written(tmp_path, {CASE: (REFUSED, '{"q": 1}')})
    (folder / "scripted.gguf").unlink()
    with mock.serve(lambda seen: mock.error(400, f"no {seen.body['q']} at {seen.path}")) as origin:
        printed = run_report(folder, "/nowhere", SERVER_URL=origin)
    assert printed == '{"error": {"message": "no 1 at /v1/chat/completions"}}\nHTTP 400\n'


def test_a_server_that_dies_at_once_ends_the_report(tmp_path):
    folder = written(tmp_path, {CASE: (finding(), "{}")})
    (folder / "scripted.gguf").unlink()
    printed = run_report(folder, tmp_path / "bin")
    assert "No such file" in printed
    assert printed.endswith("The server did not start.\n")


@pytest.mark.slow
def test_a_server_that_never_listens_and_ignores_the_signal_is_ended(tmp_path):
    folder = written(tmp_path, {CASE: (finding(), "{}")})
    (tmp_path / "bin/toy").write_text("#!/bin/sh\ntrap '' TERM\nexec sleep 600\n")
    assert run_report(folder, tmp_path / "bin", START_SECONDS="1") == "The server did not start.\n"


@pytest.mark.parametrize(("runner", "seconds"), [("llama-server", 25), ("vllm", 300), ("sglang", 300)])
def test_a_report_waits_as_long_as_its_server_takes_to_start(runner, seconds):
    lines = start_lines(server_script(load_runner(runner), "hermes", 8080, ()))
    assert f"START_SECONDS:-{seconds}}}" in "".join(lines)


def test_a_printed_report_makes_its_model(tmp_path):
    printed = conformance("report", saved(tmp_path, {CASE: (finding(), "{}")}), "basics/text-answer").output
    assert f"[ -e scripted.gguf ] || conformance model -o scripted.gguf --case '{CASE}'" in shell_of(printed)


def test_a_report_that_was_edited_is_not_replaced(tmp_path):
    folder = written(tmp_path, {CASE: (finding(), "{}")})
    (folder / "report.md").write_text("mine")
    assert conformance("report", tmp_path, "-o", tmp_path / "out").exit_code == 4
    assert (folder / "report.md").read_text() == "mine"


def test_names_from_a_results_file_stay_inside_the_folder(tmp_path):
    conformance("report", save_hostile(tmp_path / "run"), "-o", tmp_path / "deep/out")
    assert [each.parent.parent for each in tmp_path.rglob("report.md")] == [tmp_path / "deep/out"]
