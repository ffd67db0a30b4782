"""Generated cases on the reference, and fuzzing, bisecting and bug reports on released builds."""

import json
import os
import re
import subprocess
import time

import pytest

from conformance.catalog.load import load_catalog
from conformance.core.options import RunOptions
from conformance.core.yamlfile import load_yaml
from conformance.engine.plan import one_plan
from conformance.engine.run import run_suite
from conformance.engine.selection import Selection
from conformance.scripted.dialects.load import DIALECTS
from conformance.tools.fuzz.cases import generate
from conformance.tools.fuzz.fuzzer import Fuzzer
from conformance.tools.fuzz.shrink import size_of
from scripts.install_servers import install_llama_cpp
from tests.support import mock
from tests.support.command import CONFORMANCE, clean_environment, need, read_report, run

LLAMA = ("--runner=llama-server", "--server-binary=9222")


@pytest.fixture(scope="module")
def builds():
    need("micromamba")
    return [install_llama_cpp(build) for build in (7327, 9222)]


@pytest.mark.parametrize(("dialect", "count"), [("qwen-xml", 80)])
def test_the_reference_has_no_fault(tmp_path, dialect, count):
    done = run("fuzz", f"--dialect={dialect}", "--seed=2", f"--count={count}", "-o", tmp_path)
    assert re.search(r"0 distinct faults; \d+ pass$", done.stdout), done.stdout
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "dialect"), list(enumerate(DIALECTS, 100)))
def test_the_reference_has_no_finding_in_5000_cases(tmp_path, seed, dialect):
    run("generate", f"--seed={seed}", "--count=700", f"--dialect={dialect}", "-o", tmp_path / "cases")
    results = run_suite(cases=tmp_path / "cases", dialect=dialect).results
    assert [
        (each.id, each.findings, each.reason) for each in results if each.findings or each.outcome != "pass"
    ] == []


@pytest.mark.slow
def test_each_fault_becomes_a_small_case_that_fails_again_and_a_baseline_silences_it(builds, tmp_path):
    words = ("fuzz", *LLAMA, "--dialect=qwen-xml", "--api=chat", "--count=30", "--baseline=known.yaml", "-o")
    found = run(*words, "found", "--update-baseline", cwd=tmp_path)
    cases = list((tmp_path / "found").glob("*.yaml"))
    assert cases, found.stdout
    for path in cases:
        assert len(path.read_text().splitlines()) <= 40
        assert "llama-server --model ./scripted.gguf" in path.with_suffix(".md").read_text()
    run("run", *LLAMA, "--dialect=qwen-xml", "--cases=found", "--report=again", cwd=tmp_path)
    keys = {
        each["id"].partition("[")[0]: [f["key"] for f in each["findings"]]
        for each in read_report(tmp_path / "again")["results"]
    }
    assert all(any(path.read_text().startswith(f"# {key}, ") for key in keys[path.stem]) for path in cases)
    assert run(*words, "none", cwd=tmp_path).returncode == 0


def refuses_bounds(seen):
    return (
        mock.error(400, "no bounds")
        if "imum" in json.dumps(seen.body.get("tools"))
        else mock.says(seen, "{}")
    )


def any_request(answer):
    return lambda seen: answer(seen) if "Job " in json.dumps(seen.body) else mock.chat_server()(seen)


@pytest.mark.slow
def test_on_an_endpoint_only_the_request_is_left(tmp_path):
    with mock.serve(any_request(refuses_bounds)) as origin:
        done = run("fuzz", origin, "--api=chat", "--count=80", "-o", tmp_path / "found")
        (path,) = (tmp_path / "found").glob("error.refused-no-bounds*.yaml")
        again = run("run", origin, "--cases", path)
    data = load_yaml(path).data
    assert (done.returncode, again.returncode, list(data["turns"][0])) == (1, 1, ["user"])
    assert len(data["tools"][0]["parameters"]["properties"]) == 1


@pytest.mark.parametrize(("limit", "status"), [("--time-limit=2", 1), ("--time-limit=600", 2)])
@pytest.mark.slow
def test_a_time_limit_or_an_interrupt_keeps_what_was_found(tmp_path, limit, status):
    def slowly(seen):
        time.sleep(0.2)
        return mock.error(500, "down")

    with mock.serve(any_request(slowly)) as origin:
        command = [*CONFORMANCE, "fuzz", origin, "--api=chat", "--count=300", limit, "-o", tmp_path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=clean_environment()) as process:
            while status == 2 and process.poll() is None and not list(tmp_path.glob("*.md")):
                time.sleep(0.05)
            if status == 2:
                process.terminate()
            output = process.communicate(timeout=60)[0]
    assert (process.returncode, "error.status-5xx" in output) == (status, True)
    assert load_catalog([tmp_path])


@pytest.mark.slow
def test_bisect_names_the_first_change_and_skips_a_build_that_cannot_start(builds):
    words = ("bisect", "--runner=llama-server", "--case=mcp/backlog[chat-stream-1.28]")
    done = run(*words, "7327", "/bin/false", builds[1])
    assert (done.returncode, f"first change: {builds[1]}, after 7327" in done.stdout) == (0, True), (
        done.stdout
    )
    assert [run(*words, build).returncode for build in ("b7327", "/bin/false", "9222")] == [1, 125, 0]


def test_a_bug_report_reproduces_with_nothing_of_ours_but_a_small_model(builds, tmp_path):
    case = "values/padding[chat-plain-indented-line]"
    run("run", *LLAMA, "--dialect=qwen-xml", f"--case={case}", "--report=r", cwd=tmp_path)
    (script,) = re.findall(r"```sh\n(.*?)\n```", run("report", "r", case, cwd=tmp_path).stdout, re.S)
    run("model", "--dialect=qwen-xml", f"--case={case}", "-o", "scripted.gguf", cwd=tmp_path)
    assert (tmp_path / "scripted.gguf").stat().st_size < 1_000_000
    done = run("-c", script, program=["sh"], cwd=tmp_path, env={"PATH": f"{builds[1].parent}:{os.defpath}"})
    assert '"finish_reason":"tool_calls"' in done.stdout


@pytest.mark.slow
def test_the_time_limit_ends_a_request_that_hangs(tmp_path):
    with mock.serve(any_request(lambda seen: time.sleep(600))) as origin:
        done = run("fuzz", origin, "--api=chat", "--time-limit=1", "-o", tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (3, "0 distinct faults; no case ran")


@pytest.mark.slow
def test_a_drawn_conversation_shows_a_rounded_number_and_is_shrunk_to_it(tmp_path):
    need("micromamba")
    options = RunOptions.parse(
        runner="llama-server", server_binary=install_llama_cpp(9222), dialect="qwen-xml"
    )
    drawn = (each for each in generate(1, 2000, ["chat"]) if each.name.startswith("conversations/"))
    draft = next(each for each in drawn if "123456.789" in json.dumps(each.data))
    fuzzer = Fuzzer(one_plan(options, Selection()), tmp_path, None, lambda _: None)
    fuzzer.search(iter([draft]), lambda _: None)
    fuzzer.faults = {key: each for key, each in fuzzer.faults.items() if "number changed" in key}
    fuzzer.shrink()
    (fault,) = fuzzer.faults.values()
    (turn,) = fault.draft.data["turns"]
    assert size_of(fault.draft) < size_of(draft)
    assert [len(each["assistant"][0]["arguments"]) for each in turn["history"] if "assistant" in each] == [1]
