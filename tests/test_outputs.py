"""A command replaces only what the same command wrote and can make again."""

import gguf

from conformance.core.outputs import OutputFolder
from tests.support import mock
from tests.support.command import run, write_case


def test_model_replaces_a_scripted_model_and_no_other(tmp_path):
    cases, real = write_case(tmp_path), tmp_path / "real.gguf"
    writer = gguf.GGUFWriter(real, "llama")
    writer.add_name("scripted-by-somebody")
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    before = real.read_bytes()
    done = run("model", "--cases", cases, "-o", real)
    assert (done.returncode, "`conformance model`" in done.stdout, real.read_bytes()) == (4, True, before)
    assert [run("model", "--cases", cases, "-o", tmp_path / "ours.gguf").returncode for _ in range(2)] == [
        0,
        0,
    ]


def test_generate_keeps_a_case_that_was_edited(tmp_path):
    def generate(api):
        return run("generate", "--count=3", f"--api={api}", "-o", tmp_path)

    assert [generate(api).returncode for api in ("chat", "responses")] == [0, 0]
    edited = min(tmp_path.rglob("*.yaml"))
    edited.write_text(edited.read_text() + "# Mine.\n")
    before = {path: path.read_text() for path in tmp_path.rglob("*.yaml")}
    assert generate("responses").returncode == 4
    assert {path: path.read_text() for path in tmp_path.rglob("*.yaml")} == before


def test_fuzz_keeps_a_bug_report_that_was_filled_in(tmp_path):
    def handle(seen):
        return mock.error(500, "no") if "Job " in str(seen.body) else mock.chat_server()(seen)

    with mock.serve(handle) as origin:
        fuzz = ("fuzz", origin, "--count=1", "--api=chat", "-o", tmp_path)
        run(*fuzz)
        (report,) = tmp_path.glob("*.md")
        report.write_text("Filled in.")
        assert run(*fuzz).returncode == 1
    assert (report.read_text(), len(list(tmp_path.glob("*.md")))) == ("Filled in.", 2)


def test_junit_replaces_no_other_file(tmp_path):
    (notes := tmp_path / "notes.xml").write_text("<notes/>")
    done = run("run", "localhost:1", "--junitxml", notes, cwd=tmp_path)
    assert (done.returncode, "notes.xml exists" in done.stdout, notes.read_text()) == (4, True, "<notes/>")


def test_only_its_own_unchanged_files_are_removed_and_an_earlier_releases_list_is_read(tmp_path):
    (tmp_path / ".scorecard-files").write_text("old.html\n../outside.html")
    for name in ("old.html", "mine.html"):
        (tmp_path / name).write_text("before")
    OutputFolder(tmp_path, "scorecard").replace_all({"a.html": "a", "b/b.html": "b", "c.html": "c"})
    (tmp_path / "c.html").write_text("edited")
    OutputFolder(tmp_path, "scorecard").replace_all({"a.html": "new"})
    assert {path.name: path.read_text() for path in tmp_path.rglob("*.html")} == {
        "a.html": "new",
        "c.html": "edited",
        "mine.html": "before",
    }
