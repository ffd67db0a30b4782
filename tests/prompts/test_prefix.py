"""Wherever the template keeps one turn's prompt as the start of the next, the server has to."""

from dataclasses import replace

import pytest

from conformance.rules.prompt_diff import moved_prefix
from conformance.scripted.dialects.load import DIALECTS, derived_dialect, load_dialect
from conformance.scripted.expected_prompt import expect_prompt
from tests.dialects.templates import template
from tests.prompts.conversations import CONVERSATIONS
from tests.prompts.faults import FAULTS, first
from tests.prompts.server import prompt_of


def turns(name, size):
    later = CONVERSATIONS[name]
    return replace(later, messages=later.messages[:size]), later


def moved(dialect, conversations, prompts):
    earlier, later = (expect_prompt(dialect, each) for each in conversations)
    return moved_prefix(earlier, prompts[0], later, prompts[1])


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize(
    ("conversation", "size"), [("two-steps", 2), ("two-steps", 4), ("several-turns", 4), ("reasoning", 2)]
)
def test_what_the_template_itself_changes_is_no_fault(name, conversation, size):
    dialect, both = load_dialect(name), turns(conversation, size)
    prompts = [prompt_of(dialect, each) for each in both]
    assert moved(dialect, both, prompts) is None
    # A server that always spells the tools otherwise still keeps its cache.
    assert moved(dialect, both, [each.replace('"type": ', '"type":') for each in prompts]) is None


@pytest.mark.parametrize("name", DIALECTS)
def test_a_timestamp_is_named_by_its_first_byte(name):
    dialect, both = load_dialect(name), turns("several-turns", 4)
    stamped = [
        replace(each, messages=first(f"Um 10:11:1{n}")(each.messages, ())) for n, each in enumerate(both)
    ]
    prompts = [prompt_of(dialect, each) for each in stamped]
    found = moved(dialect, both, prompts)
    assert (
        found.kind == "prefix changed in system message"
        or found.kind == "prefix changed before system message"
    )
    assert f"at byte {prompts[0].encode().index(b'10:11:10') + 7:,}," in found.sentence


@pytest.mark.parametrize("name", DIALECTS)
def test_an_earlier_result_that_changes_is_named(name):
    dialect, both = load_dialect(name), turns("two-steps", 4)
    prompts = [
        prompt_of(dialect, each) for each in (both[0], FAULTS["a digit changed in a result"].planted())
    ]
    assert moved(dialect, both, prompts).kind == "prefix changed in tool result"


@pytest.mark.parametrize(("name", "is_a_fault"), [("hermes", True), ("qwen-xml", False), ("deepseek", False)])
def test_to_move_a_system_message_up_is_a_fault_where_the_template_has_a_place_for_it(name, is_a_fault):
    dialect, (earlier, later) = load_dialect(name), turns("later-system", 2)
    head, *rest = later.messages
    joined = [head | {"content": f"{head['content']}\n\n{rest[2]['content']}"}, *rest[:2], rest[3]]
    prompts = [prompt_of(dialect, earlier), prompt_of(dialect, replace(later, messages=joined))]
    assert bool(moved(dialect, (earlier, later), prompts)) == is_a_fault


def test_midnight_is_no_fault(tmp_path):
    (tmp_path / "dated.jinja").write_text("Today: {{ strftime_now('%Y-%m-%d') }}" + template())
    dialect, both = derived_dialect(tmp_path / "dated.jinja"), turns("several-turns", 4)
    prompts = [
        prompt_of(dialect, each).replace("2026-01-15", day)
        for each, day in zip(both, ("2027-02-28", "2027-03-01"), strict=True)
    ]
    assert moved(dialect, both, prompts) is None
