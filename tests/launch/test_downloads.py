"""A folder of downloads is filled from an index on loopback, and real uv builds from it with the index gone."""

import functools
import hashlib
import http.server
import io
import subprocess
import tarfile
import threading
import zipfile

import pytest
from click.testing import CliRunner

from conformance.cli import main
from conformance.core.errors import InputError, LaunchError
from conformance.servers.build import prepare
from conformance.servers.offline import CHECKSUMS
from conformance.servers.runner import load_runner

PURE = "py3-none-any"
LEAF = f"leaf-1.0-{PURE}.whl"
# The package that it builds lists the files that the build saw.
BACKEND = """
import pathlib, zipfile
def build_wheel(folder, config_settings=None, metadata_directory=None):
    name = "llama_cpp_python-9.9-py3-none-any.whl"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr("llama_cpp.py", f"print(*{sorted(map(str, pathlib.Path().rglob('*.c')))})")
        wheel.write("PKG-INFO", "llama_cpp_python-9.9.dist-info/METADATA")
        wheel.writestr("llama_cpp_python-9.9.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("llama_cpp_python-9.9.dist-info/RECORD", "")
    return name
"""
BUILT = ["ggml/src/ggml-cuda/a.c", "src/models/a.c", "tools/mtmd/models/a.c"]
NOT_BUILT = ["docs/a.c", "ggml/src/ggml-opencl/a.c", "models/a.c", "tools/server/a.c"]


def metadata(name, version):
    return f"Metadata-Version: 2.2\nName: {name}\nVersion: {version}\n"


class Index:
    def __init__(self, folder):
        self.folder = folder

    def publish(self, name, file, data):
        (self.folder / name).mkdir(exist_ok=True)
        (self.folder / name / file).write_bytes(data)
        with (self.folder / name / "index.html").open("a") as page:
            page.write(f'<a href="{file}#sha256={hashlib.sha256(data).hexdigest()}">{file}</a>\n')

    def wheel(self, name, version="1.0", tag=PURE, code="", needs=""):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as wheel:
            wheel.writestr(f"{name}.py", code)
            info = f"{name}-{version}.dist-info"
            wheel.writestr(
                f"{info}/METADATA", metadata(name, version) + (needs and f"Requires-Dist: {needs}\n")
            )
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")
        self.publish(name, f"{name}-{version}-{tag}.whl", data.getvalue())

    def source(self):
        files = {f"vendor/llama.cpp/{name}": "" for name in BUILT + NOT_BUILT} | {
            "PKG-INFO": metadata("llama_cpp_python", "9.9"),
            "pyproject.toml": "[build-system]\nrequires = ['backend']\nbuild-backend = 'backend'\n",
        }
        data = io.BytesIO()
        with tarfile.open(fileobj=data, mode="w:gz") as archive:
            for name, text in files.items():
                member = tarfile.TarInfo(f"llama_cpp_python-9.9/{name}")
                member.size = len(text)
                archive.addfile(member, io.BytesIO(text.encode()))
        self.publish("llama-cpp-python", "llama_cpp_python-9.9.tar.gz", data.getvalue())


@pytest.fixture
def index(tmp_path, monkeypatch):
    index = Index(tmp_path / "index")
    index.folder.mkdir()
    index.wheel("root", needs="leaf")
    index.wheel("leaf")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=index.folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("CONFORMANCE_DOWNLOADS", raising=False)
        monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
        monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))
        yield index
        server.shutdown()


@pytest.fixture
def folder(index, tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_DOWNLOADS", str(tmp_path / "my downloads, 2"))
    return tmp_path / "my downloads, 2"


@pytest.fixture
def download(index, folder, tmp_path):
    """Downloads for the runner that `toy` last wrote."""

    def run(*options):
        arguments = ["download", "--runner", str(tmp_path / "toy.toml"), "-o", str(folder), *options]
        return CliRunner().invoke(main, arguments)

    return run


@pytest.fixture
def compiled(toy, index):
    """A runner that builds from the index's source distribution."""
    index.source()
    index.wheel("backend", code=BACKEND)
    index.wheel("cmake", "4.2.1")
    index.wheel("ninja")
    return toy("requirements = ['root']\n[build]\nllama_cpp_python = '9.9'").runner


def files_built_from(runner):
    seen = subprocess.check_output([prepare(runner, print), "-c", "import root, leaf, llama_cpp"], text=True)
    return [name.removeprefix("vendor/llama.cpp/") for name in seen.split()]


def test_with_no_folder_a_build_takes_the_whole_source_from_the_index(compiled):
    assert files_built_from(compiled) == sorted(BUILT + NOT_BUILT)


def test_a_build_needs_only_the_folder_and_its_source_is_trimmed(compiled, index, download, folder, tmp_path):
    assert "has 6 files" in download().output
    index.folder.rename(tmp_path / "gone")
    listing = folder / CHECKSUMS
    listing.write_text("\ufeff" + listing.read_text().replace("\n", "\r\n\r\n"), encoding="utf-8")
    (folder / f"leaf-2.0-{PURE}.whl").write_text("It has no checksum, so it is not installed.")
    assert files_built_from(compiled) == BUILT


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / LEAF).unlink(), f"lacks {LEAF}; on a machine with a network"),
        (lambda folder: (folder / LEAF).write_text("cut"), f"SHA-256 is not as listed for {LEAF}"),
    ],
)
def test_a_bad_copy_is_refused_and_the_command_mends_it(toy, download, folder, damage, message):
    runner = toy("requirements = ['root']").runner
    download()
    damage(folder)
    with pytest.raises(InputError, match=message):
        prepare(runner, print)
    assert [line for line in download().output.split("\n") if "downloading" in line] == [
        f"downloading {LEAF}"
    ]
    assert prepare(runner, print).exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (None, "is not a folder"),
        ({}, f"has no {CHECKSUMS}"),
        ({CHECKSUMS: f"{'0' * 64}  ../outside\n"}, f"{CHECKSUMS}:1: not a SHA-256 and a file's name"),
    ],
)
def test_another_folder_is_refused(toy, index, folder, files, message):
    if files is not None:
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)
    with pytest.raises(InputError, match=message):
        prepare(toy("requirements = ['root']").runner, print)


def test_a_folder_for_another_python_names_the_command_for_this_one(toy, index, download, folder):
    for tag in ("cp399-cp399-manylinux_2_28_aarch64", "cp399-cp399-manylinux_2_28_x86_64"):
        index.wheel("native", tag=tag)
    runner = toy("requirements = ['native']").runner
    download("--python-version", "3.99", "--platform", "linux-aarch64")
    assert [file.name for file in folder.glob("*.whl")] == [
        "native-1.0-cp399-cp399-manylinux_2_28_aarch64.whl"
    ]
    with pytest.raises(
        LaunchError,
        match=r"lacks a package .* `conformance download --runner toy.toml --python-version 3\.\d\d ",
    ):
        prepare(runner, print)


def test_a_file_that_differs_from_the_index_is_not_kept(toy, index, download, folder):
    with zipfile.ZipFile(index.folder / "leaf" / LEAF, "a") as wheel:
        wheel.writestr("more.py", "")
    toy("requirements = ['leaf']")
    result = download()
    assert result.exit_code == 4
    assert LEAF in result.output
    assert "does not have the SHA-256" in result.output
    assert not (folder / LEAF).exists()


def test_bad_options_are_refused_before_anything_is_written(toy, download, folder):
    toy()
    assert "nothing to download" in download().output
    toy("requirements = ['root']")
    assert "takes 3.11 or later" in download("--python-version", "3.9").output
    folder.mkdir()
    (folder / "notes.txt").touch()
    assert "name another folder" in download().output
    assert [file.name for file in folder.iterdir()] == ["notes.txt"]


def test_one_folder_serves_every_backend():
    runners = [
        load_runner(f"reference-{name}") for name in ("cpu", "cuda", "metal", "rocm", "sycl", "vulkan")
    ]
    assert len({(*runner.requirements, runner.build.llama_cpp_python) for runner in runners}) == 1
