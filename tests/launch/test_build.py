import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from conformance.core.cache import is_finished, make_once
from conformance.core.errors import LaunchError
from conformance.servers.build import library_folder, prepare
from conformance.servers.installer import first_build_error
from conformance.servers.runner import load_runner


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))


def test_a_killed_build_is_made_again_from_nothing(tmp_path):
    folder = tmp_path / "build"
    program = """
import os, pathlib, sys
from conformance.core.cache import make_once
folder = pathlib.Path(sys.argv[1])
make_once(folder, lambda: ((folder / "half").mkdir(parents=True), os.kill(os.getpid(), 9)), print)
"""
    subprocess.run([sys.executable, "-c", program, folder], check=False)
    assert (folder / "half").exists()
    assert not is_finished(folder)
    make_once(folder, folder.mkdir, print)
    assert is_finished(folder)
    assert not (folder / "half").exists()


def test_a_second_builder_waits_and_builds_nothing(tmp_path):
    building, waiting = threading.Event(), threading.Event()
    builds = []

    def build():
        building.set()
        builds.append(waiting.wait(30))

    with ThreadPoolExecutor() as pool:
        first = pool.submit(make_once, tmp_path / "build", build, print)
        building.wait(30)
        make_once(tmp_path / "build", build, lambda _: waiting.set())
        first.result()
    assert builds == [True]


def test_a_missing_compiler_is_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)
    with pytest.raises(
        LaunchError, match=r"^reference-cpu cannot be built without a C\+\+ compiler \(.*install.*\)$"
    ):
        prepare(load_runner("reference-cpu"), print)


def test_only_what_changes_the_library_compiles_it_again(monkeypatch):
    def folder(name):
        return library_folder(load_runner(name).build)

    plain = folder("reference-cpu")
    assert folder("llama-cpp-python") == plain
    assert folder("reference-vulkan") != plain
    monkeypatch.setenv("CMAKE_ARGS", "-DGGML_NATIVE=OFF")
    assert folder("reference-cpu") != plain


def test_a_failed_install_shows_why_and_is_not_kept(toy, tmp_path):
    runner = toy(f"requirements = ['{tmp_path}/absent-1.0-py3-none-any.whl']").runner
    for _ in range(2):
        with pytest.raises(LaunchError, match=r"(?s)packages of toy failed.*absent-1\.0"):
            prepare(runner, print)


def test_an_error_of_cmake_is_shown_down_to_its_reason(tmp_path):
    # This is from the log of a SYCL build.
    log = tmp_path / "build.log"
    log.write_text("""\
DEBUG -- Found /opt/lib/libmkl_tbb_thread.so.2
DEBUG CMake Error at CMakeLists.txt:233 (find_package):
DEBUG   Found package configuration file:
DEBUG
DEBUG     /opt/lib/cmake/mkl/MKLConfig.cmake
DEBUG
DEBUG   but it set MKL_FOUND to FALSE so package "MKL" is considered to be NOT
DEBUG   FOUND.  Reason given by package:
DEBUG
DEBUG   The required variable OMP_LIBRARY has an invalid value
DEBUG
DEBUG -- Configuring incomplete, errors occurred!
""")
    first, *_, last = first_build_error(log).split("\n")
    assert first == "CMake Error at CMakeLists.txt:233 (find_package):"
    assert last == "The required variable OMP_LIBRARY has an invalid value"
