"""What a seed gives, and what shrinking proposes."""

import json

from conformance.catalog.load import load_catalog
from conformance.core.userschema import violation
from conformance.core.yamlfile import case_yaml, load_yaml
from conformance.scripted.expectation import expectation
from conformance.tools.fuzz.cases import generate
from conformance.tools.fuzz.shrink import edits_of, with_edit
from tests.support.command import run


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.yaml")}


def test_a_seed_gives_the_same_files_whatever_the_count_and_the_hash_seed(tmp_path):
    for name, seed, count in (("a", 3, 60), ("b", 3, 40), ("c", 4, 40)):
        run(
            "generate",
            f"--seed={seed}",
            f"--count={count}",
            "-o",
            tmp_path / name,
            env={"PYTHONHASHSEED": str(count)},
        )
    a, b, c = (files(tmp_path / name) for name in "abc")
    assert (len(a), b.items() <= a.items(), set(b.values()) & set(c.values())) == (60, True, set())
    assert len(load_catalog([tmp_path / "a"])) == 60


def test_a_file_holds_its_case_exactly_and_in_few_lines(tmp_path):
    for draft in generate(5, 300):
        (path := tmp_path / "case.yaml").write_text(text := case_yaml(draft.data), encoding="utf-8")
        assert json.dumps(load_yaml(path).data) == json.dumps(draft.data)
        assert text.count("\n") <= 40


def test_a_contrary_script_breaks_its_schema_and_the_other_does_not():
    drafts = [draft for draft in generate(6, 600) if "json_output" in draft.data.get("request", {})]
    for draft in drafts:
        (turn,), schema = draft.data["turns"], draft.data["request"]["json_output"]
        assert violation(json.loads(turn["model"][-1]["text"]), schema, check_formats=True) is None
        assert all(
            violation(json.loads(part["text"]), schema, check_formats=True)
            for part in turn.get("contrary", ())
        )
    assert len(drafts) > 50


def test_no_case_rests_on_the_order_of_keys():
    cases = [draft.case() for draft in generate(7, 300)]
    assert not [case.id for case in cases if expectation(case, 0).unsorted_keys]


def test_shrinking_keeps_what_a_tripwire_and_a_reference_need():
    smaller = [
        each.data
        for draft in generate(8, 60)
        for edit in edits_of(draft, keeps_script=False)
        if (each := with_edit(draft, edit, new_cue=True))
    ]
    assert len(smaller) > 300
    for data in smaller:
        text = json.dumps(data)
        for phrase in data["turns"][0].get("tripwire", {}).get("missing", ()):
            assert text.count(phrase) > 1
        assert ("/Part0" in text) <= ('"Part0"' in text)


def test_for_an_endpoint_no_script_is_edited():
    for draft in generate(9, 40):
        for each in filter(
            None, (with_edit(draft, edit, new_cue=False) for edit in edits_of(draft, keeps_script=True))
        ):
            scripts = [
                [(turn.cue_phrase, turn.model) for turn in one.case().spec.turns if turn.model]
                for one in (draft, each)
            ]
            assert scripts[0] == scripts[1]
