"""Installing the plugin changes nothing in a project's own pytest."""

import sys

import pytest

from tests.support import mock
from tests.support.command import read_report, run, write_case

PYTEST = (sys.executable, "-m", "pytest")
OPTIONS = """
def pytest_addoption(parser):
    parser.addoption("--model")
    parser.addoption("--report", action="store_true")
    parser.addoption("--endpoint")
    parser.addoption("--snapshot-update", action="store_true")
"""
TEST = "def test_own(pytestconfig):\n    assert pytestconfig.getoption('model') == 'theirs'\n"


@pytest.fixture(params=["conftest.py", "tests/conftest.py", "their_plugin.py"])
def project(request, tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "test_own.py").write_text(TEST)
    (tmp_path / request.param).write_text(OPTIONS)
    plugin = ["-p", "their_plugin"] if request.param == "their_plugin.py" else []
    return lambda *words: run(*plugin, *words, program=PYTEST, cwd=tmp_path)


def test_the_projects_options_stay_its_own(project):
    done = project("--model=theirs", "--report", "--snapshot-update", "--endpoint=elsewhere")
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout


@pytest.mark.slow
def test_the_long_forms_reach_the_suite_beside_them(project, tmp_path):
    with mock.serve(mock.chat_server(models=["a b", "c"])) as origin:
        ours = ("--conformance-endpoint", origin, "--conformance-model=a b", "--conformance-report=out")
        done = project(*ours, f"--cases={write_case(tmp_path)}", "--model=theirs")
    assert (done.returncode, read_report(tmp_path / "out")["target"]["model"]) == (0, "a b"), done.stdout


def test_a_folder_of_tests_beside_an_endpoint_is_explained(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "test_own.py").write_text(TEST)
    done = run("--endpoint=127.0.0.1:1", "tests", program=PYTEST, cwd=tmp_path)
    assert (done.returncode, "tests holds no conformance case" in done.stdout) == (4, True), done.stdout


@pytest.fixture(params=["tests/conformance", "conformance"])
def project_with_our_name(request, tmp_path):
    package = tmp_path / request.param
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("THEIRS = True\n")
    (package / "conftest.py").write_text(OPTIONS.replace('"--endpoint"', '"--other"'))
    (package / "test_spec.py").write_text("import conformance\ndef test(): assert conformance.THEIRS\n")
    (tmp_path / "pytest.ini").write_text(f"[pytest]\npythonpath = .\ntestpaths = {request.param}\n")
    return lambda *words: run(*words, program=PYTEST, cwd=tmp_path)


def test_a_package_named_conformance_stays_the_projects(project_with_our_name):
    done = project_with_our_name("--model=theirs")
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout


def test_such_a_project_can_still_judge_a_server(project_with_our_name, tmp_path):
    with mock.serve(mock.chat_server()) as origin:
        done = project_with_our_name("--endpoint", origin, f"--cases={write_case(tmp_path)}", "-v")
    assert (done.returncode, "mine/hello[chat-plain]" in done.stdout) == (0, True), done.stdout


def test_an_ordinary_run_imports_nothing_of_the_suite(tmp_path):
    (tmp_path / "test_own.py").write_text("import sys\ndef test(): assert 'conformance' not in sys.modules\n")
    assert run(program=PYTEST, cwd=tmp_path).returncode == 0
