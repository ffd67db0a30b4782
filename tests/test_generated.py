from scripts.write_generated import generated_files


def test_generated_files_are_current():
    stale = [
        path.name for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text
    ]
    assert stale == [], "run `nox -s generate`"
