"""Patches of the built-in templates, which are as strict as the vendors'."""

from pathlib import Path

import pytest

from conformance.apis import APIS
from conformance.core.jsonvalues import compact
from conformance.scripted.dialects.environment import render
from conformance.scripted.dialects.renderer import BUILT_IN
from conformance.tools.doctor.template import patched_for
from tests.doctor.running import diagnose
from tests.doctor.test_diagnosis import exchange, values
from tests.support import mock
from tests.support.marks import slow_except

SYSTEM, USER = ({"role": role, "content": f"A {role} text."} for role in ("system", "user"))
FIRST, SECOND = exchange(1, "One."), exchange(2, "Two.")
TWO_CALLS = [FIRST[0] | {"tool_calls": FIRST[0]["tool_calls"] + SECOND[0]["tool_calls"]}, FIRST[1], SECOND[1]]
REFUSED = {
    "qwen-xml, two system messages": [SYSTEM, {"role": "developer", "content": "Be brief."}, USER],
    "qwen-xml, a late one": [SYSTEM, USER, {"role": "system", "content": "Be brief."}],
    "mistral, a late one": [SYSTEM, USER, *FIRST, {"role": "system", "content": "Be brief."}],
    "mistral, two questions": [USER, {"role": "user", "content": "And that."}],
    "llama3, two calls": [USER, *TWO_CALLS],
}


def source_of(name):
    return (BUILT_IN / f"{name.partition(',')[0]}.jinja").read_text()


def rendered(source, messages):
    messages = [each | {"content": each["content"] or ""} for each in messages]
    return render(source, compact({"messages": messages, "bos_token": "", "eos_token": ""}))


@pytest.mark.parametrize("name", slow_except("mistral, a late one", list(REFUSED)))
def test_the_patch_renders_every_text_and_changes_no_other_prompt(name):
    source, messages = source_of(name), REFUSED[name]
    as_passed = [each | {"role": each["role"].replace("developer", "system")} for each in messages]
    patched = patched_for(
        source, APIS["chat"], {"messages": messages}, rendered(source, as_passed)["error"]
    ).text
    prompt = rendered(patched, as_passed)["text"]
    places = [prompt.index(each["content"]) for each in messages if each["content"]]
    assert places == sorted(places)
    assert rendered(patched, [SYSTEM, USER, *FIRST]) == rendered(source, [SYSTEM, USER, *FIRST])


@pytest.mark.slow
def test_a_template_without_system_messages_keeps_saying_so():
    check = "{{ raise_exception('System role not supported') if messages[0].role == 'system' }}"
    source = check + "{% for m in messages %}{{ m.content }}{% endfor %}"
    assert (
        patched_for(source, APIS["chat"], {"messages": [SYSTEM, USER]}, "System role not supported") is None
    )


def test_no_patch_drops_a_message():
    shown = "m.content if m.role != 'tool' else raise_exception('No tools here at all')"
    source = "{% for m in messages %}{{ " + shown + " }}{% endfor %}"
    assert patched_for(source, APIS["chat"], {"messages": [USER, *FIRST]}, "No tools here at all") is None


@pytest.mark.parametrize(
    ("error", "shown", "is_patched"),
    [
        ("System message must be at the beginning.", True, True),
        pytest.param("System message must be at the beginning.", False, True, marks=pytest.mark.slow),
        pytest.param("The gateway takes one system message.", True, False, marks=pytest.mark.slow),
    ],
)
def test_it_patches_the_servers_template_or_the_given_one_if_that_raises_the_error(
    tmp_path, error, shown, is_patched
):
    def handle(seen):
        if seen.path.startswith("/props") and shown:
            return mock.reply(200, {"chat_template": source_of("qwen-xml")})
        if "chat" not in seen.path:
            return mock.error(404, "no")
        return (
            mock.error(500, error)
            if "system" in values(seen.body["messages"][1:], "role")
            else mock.says(seen)
        )

    flags = [] if shown else [f"--template={BUILT_IN / 'qwen-xml.jinja'}"]
    _, found = diagnose(tmp_path, handle, {"model": "m", "messages": REFUSED["qwen-xml, a late one"]}, *flags)
    (fault,) = found["faults"]
    assert ("template" in fault["files"]) == is_patched
    if is_patched:
        path = Path(tmp_path, fault["files"]["template"])
        assert (f"--chat-template-file {path}" in fault["advice"][0], fault["steps"][0]["seen"]) == (
            True,
            "rendering",
        )
        assert path.read_text().endswith(source_of("qwen-xml"))
