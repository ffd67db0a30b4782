"""Downloads from a stand-in for GitHub, whose archives are laid out as the projects' release workflows pack them."""

import hashlib
import io
import platform
import sys
import tarfile
import zipfile

import pytest
import zstandard

from conformance.core.errors import LaunchError
from scripts.install_servers import install_for
from scripts.merge_nightly import restore_history
from tests.support import mock

LLAMA_CPP, OLLAMA = "/repos/ggml-org/llama.cpp/releases", "/repos/ollama/ollama/releases"
OLLAMA_ASSET = "ollama-linux-amd64.tar.zst"


def tar(files, links=None, mode="w"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            archive.addfile(member, io.BytesIO(content))
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
    return data.getvalue()


def llama_cpp(tag):
    files = {f"llama-{tag}/llama-server": tag.encode(), f"llama-{tag}/libggml.so.0.1": b"library"}
    links = {f"llama-{tag}/libggml.so.0": "libggml.so.0.1"}
    return {f"llama-{tag}-bin-ubuntu-x64.tar.gz": tar(files, links, "w:gz")}


def ollama(tag):
    files = {"bin/ollama": tag.encode(), "lib/ollama/llama-server": b"", "lib/ollama/cuda_v13/big.so": b""}
    return {OLLAMA_ASSET: zstandard.compress(tar(files))}


class GitHub:
    def __init__(self):
        self.origin, self.answers, self.tokens = "", {}, {}

    def handle(self, seen):
        path = seen.path.partition("?")[0]
        self.tokens[path] = {name.lower(): value for name, value in seen.headers.items()}.get("authorization")
        return mock.reply(200, self.answers[path]) if path in self.answers else mock.error(403, "rate limit")

    def release(self, route, tag, files, prerelease=False):
        assets = []
        for name, data in files.items():
            self.answers[path := f"/download/{tag}/{name}"] = data
            digest = f"sha256:{hashlib.sha256(data).hexdigest()}"
            url = self.origin + path
            assets.append({"name": name, "state": "uploaded", "digest": digest, "browser_download_url": url})
        about = {"tag_name": tag, "draft": False, "prerelease": prerelease, "assets": assets}
        self.answers[f"{route}/tags/{tag}"] = about = about | {"published_at": "2026-12-30T01:02:03Z"}
        self.answers.setdefault(route, []).insert(0, about)

    def artifact(self, day, branch="main", repository=1, expired=False):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.writestr(f"cell/{day}", "")
        self.answers[f"/zip/{day}"] = data.getvalue()
        run = {"repository_id": 1, "head_repository_id": repository, "head_branch": branch}
        url = f"{self.origin}/zip/{day}"
        return {"created_at": day, "expired": expired, "workflow_run": run, "archive_download_url": url}


@pytest.fixture
def github(tmp_path, monkeypatch):
    stand_in = GitHub()
    with mock.serve(stand_in.handle) as stand_in.origin:
        variables = {"API_URL": stand_in.origin, "TOKEN": "t", "REPOSITORY": "o/r", "REF_NAME": "main"}
        for name, value in variables.items():
            monkeypatch.setenv(f"GITHUB_{name}", value)
        monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path))
        monkeypatch.setattr(platform, "machine", lambda: "x86_64")
        monkeypatch.setattr(sys, "platform", "linux")
        yield stand_in


def test_the_newest_llama_cpp_is_its_last_build_with_binaries(github):
    for tag in ("b9999", "b11002"):
        github.release(LLAMA_CPP, tag, llama_cpp(tag), prerelease=True)
    github.release(LLAMA_CPP, "v1.0.0", {"nightly-tag.txt": b"b9999"})
    github.release(LLAMA_CPP, "b11003", {}, prerelease=True)
    binary = install_for("llama-server", "newest")
    assert (binary.read_text(), binary.stat().st_mode & 0o100) == ("b11002", 0o100)
    assert binary.with_name("libggml.so.0").read_text() == "library"
    assert (binary.parents[1] / "released").read_text() == "2026-12-30"
    assert list(github.tokens.values()) == ["Bearer t", None]

    github.release(LLAMA_CPP, "b11004", llama_cpp("b11004"), prerelease=True)
    assert install_for("llama-server", "newest").read_text() == "b11004"


def test_the_newest_ollama_is_no_candidate_and_has_its_engine(github):
    for tag in ("v0.40.4", "v0.41.0", "v0.42.0-rc1", "v0.40.5"):
        github.release(OLLAMA, tag, ollama(tag), prerelease="rc" in tag)
    binary = install_for("ollama-jinja", "newest")
    assert binary.read_text() == "v0.41.0"
    assert [path.name for path in (binary.parents[1] / "lib/ollama").iterdir()] == ["llama-server"]
    assert install_for("ollama-default", "0.40.4").read_text() == "v0.40.4"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (None, "answers HTTP 403"),
        ({"ollama-linux-amd64.tgz": b""}, f"has the file {OLLAMA_ASSET}"),
        ({OLLAMA_ASSET: b"<html>"}, "cannot be unpacked"),
        ({OLLAMA_ASSET: zstandard.compress(tar({"../outside": b""}))}, "cannot be unpacked"),
        ({OLLAMA_ASSET: zstandard.compress(tar({"ollama": b""}))}, "has no ollama where"),
    ],
)
def test_a_release_that_cannot_be_used_says_why(github, tmp_path, files, words):
    if files:
        github.release(OLLAMA, "v0.41.0", files)
    with pytest.raises(LaunchError, match=words):
        install_for("ollama", "newest")
    assert not (tmp_path / "outside").exists()


def test_a_damaged_download_is_refused(github):
    github.release(OLLAMA, "v0.41.0", ollama("v0.41.0"))
    github.answers[f"/download/v0.41.0/{OLLAMA_ASSET}"] = ollama("other")[OLLAMA_ASSET]
    with pytest.raises(LaunchError, match="does not have the hash"):
        install_for("ollama", "newest")


def test_the_history_is_the_newest_of_this_branch(github, tmp_path):
    with pytest.raises(LaunchError, match="HTTP 403"):
        restore_history(tmp_path)
    listed = []
    github.answers["/repos/o/r/actions/artifacts"] = {"artifacts": listed}
    restore_history(tmp_path)
    assert not (tmp_path / "history").exists()
    listed += [github.artifact("1"), github.artifact("2"), github.artifact("3", expired=True)]
    listed += [github.artifact("4", branch="trial"), github.artifact("5", repository=2)]
    restore_history(tmp_path)
    assert [path.name for path in (tmp_path / "history/cell").iterdir()] == ["2"]
