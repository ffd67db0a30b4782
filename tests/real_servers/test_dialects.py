"""Derived dialects, and several at once, on real servers."""

import subprocess

import pytest

from conformance import run_suite
from conformance.core.errors import InputError
from conformance.scripted.dialects.load import load_dialect
from scripts.install_servers import install_llama_cpp
from tests.dialects.templates import saved
from tests.support.command import CONFORMANCE, need, read_report, run

CASE = """
purpose: A call arrives.
apis: [chat]
tools:
  - name: note
    description: Keeps one short note.
    parameters: {type: object, properties: {text: {type: string}}, required: [text]}
turns:
  - user: Keep the note called NAME.
    MORE
    model: [{call: note, arguments: {text: "TEXT"}}]
"""
XML = (
    "<|use|><function={{ call.name }}>{% for k, v in call.arguments.items() %}"
    "<parameter={{ k }}>{{ v }}</parameter>{% endfor %}</function><|used|>"
)


@pytest.fixture
def cases(tmp_path):
    folder = tmp_path / "cases" / "mine"
    folder.mkdir(parents=True)
    (folder / "plain.yaml").write_text(CASE.replace("MORE", "").replace("NAME", "plain"))
    (folder / "indented.yaml").write_text(
        CASE.replace("MORE", "").replace("NAME", "indented").replace("TEXT", "  x")
    )
    return folder.parent


def test_a_model_from_a_template_needs_no_flag_behind_an_endpoint(tmp_path, cases):
    need("micromamba")
    wire = "tripwire: {missing: Keeps one short note, means: the description was dropped}"
    (cases / "mine" / "described.yaml").write_text(CASE.replace("MORE", wire).replace("NAME", "described"))
    path = saved(tmp_path, XML)
    names = "{% for tool in tools %}{{ tool.function.name }}{% endfor %}"
    path.write_text(path.read_text().replace("{{ tools | tojson }}", names))
    (tmp_path / "d.toml").write_text(run("dialect", path).stdout)
    for option in (f"--template={path}", f"--dialect={tmp_path / 'd.toml'}"):
        assert run("model", option, "--cases", cases, "-o", tmp_path / "m.gguf").returncode == 0
        server = [
            "--runner=llama-server",
            f"--server-binary={install_llama_cpp(9222)}",
            f"--gguf={tmp_path / 'm.gguf'}",
        ]
        with subprocess.Popen(
            [*CONFORMANCE, "serve", *server, "--port=0"], stdout=subprocess.PIPE, text=True
        ) as serving:
            try:
                judged = run_suite(endpoint=serving.stdout.readline().strip(), cases=cases)
            finally:
                serving.terminate()
        assert (judged.target.dialect, judged.target.dialect_origin) == (
            "made-up",
            "derived" if option.startswith("--template") else "file",
        )
        assert {result.outcome for result in judged.results if result.case == "mine/plain"} <= {
            "pass",
            "warn",
        }
        assert set(judged.left_out.values()) == {
            "the template itself leaves out what this case looks for in the prompt"
        }


def test_a_fault_in_a_derived_format_says_so_and_shows_the_script(tmp_path, cases):
    need("micromamba")
    (tmp_path / "vendor.jinja").write_text(load_dialect("qwen-xml").template_source)
    server = ("--runner=llama-server", f"--server-binary={install_llama_cpp(9222)}")
    done = run("run", *server, "--template", tmp_path / "vendor.jinja", "--cases", cases)
    assert (done.returncode, "derived from vendor.jinja, which is an inference" in done.stdout) == (1, True)
    assert r"<parameter=text>\n  x\n</parameter>" in done.stdout


def test_the_reference_says_that_it_lacks_a_format(tmp_path):
    with pytest.raises(InputError, match="the reference has no parser"):
        run_suite(template=saved(tmp_path))


@pytest.mark.parametrize("workers", [[], ["-n2"]])
@pytest.mark.slow
def test_several_dialects_have_a_report_each_one_baseline_and_one_summary(tmp_path, cases, workers):
    need("micromamba")
    server = (
        "--runner=llama-server",
        f"--server-binary={install_llama_cpp(9222)}",
        "--cases",
        cases,
        *workers,
    )
    words = ("run", *server, "--dialect=hermes", "--dialect=qwen-xml", "--report", tmp_path / "r")
    done = run(*words)
    assert (done.returncode, ", only in qwen-xml" in done.stdout) == (1, True), done.stdout
    assert [read_report(tmp_path / "r" / name)["exit_code"] for name in ("hermes", "qwen-xml")] == [0, 1]
    assert "only in qwen-xml" in run("summary", tmp_path / "r").stdout.replace("`", "")
    assert run("check", tmp_path / "r").stdout.endswith("2 fail\n")
    run(*words, "--baseline", tmp_path / "b.yaml", "--update-baseline")
    gated = run(*words, "--baseline", tmp_path / "b.yaml")
    assert (gated.returncode, "0 new, 0 fixed, 2 known" in gated.stdout) == (0, True), gated.stdout


def test_the_library_gives_a_run_for_each_dialect(cases):
    runs = run_suite(dialect=["glm", "hermes"], cases=cases)
    assert (list(runs.by_dialect), len(runs.results), runs.exit_code) == (["glm", "hermes"], 8, 0)


def test_an_endpoint_has_one_dialect():
    with pytest.raises(InputError, match="several dialects need --runner"):
        run_suite(endpoint="127.0.0.1:1", dialect="all")
