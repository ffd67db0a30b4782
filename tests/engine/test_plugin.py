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
