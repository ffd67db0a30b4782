"""The image cases on servers whose model cannot see, and on a model that is taken for a real one."""

import base64
import struct
import zlib

import pytest

from conformance.core.images import images
from conformance.core.mirror_reply import MIRROR_CUE, read_mirror
from conformance.core.records.terms import Mode, Outcome
from conformance.rules.image_places import colours_in
from tests.faults.bench import told
from tests.faults.planted import FAULTS
from tests.faults.planted.images import is_image, replace_images
from tests.faults.planted.refusals import refuse

PROBE, RESULT = "images/user-message[chat-plain]", "claude-code/image-result[messages-stream]"


def refusing(status):
    return lambda visit: refuse(visit, is_image, "This model cannot see", status) or visit.forward()


def dropping(visit):
    replace_images(visit.request, ".")
    return visit.forward()


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize("case", [PROBE, RESULT])
@pytest.mark.parametrize(
    ("behaviour", "outcome", "rules"),
    [
        (refusing(400), Outcome.UNSUPPORTED, []),
        (refusing(500), Outcome.FAIL, ["error.status-5xx"]),
        (dropping, Outcome.UNSUPPORTED, ["image.ignored"]),
    ],
    ids=["4xx", "5xx", "dropped"],
)
def test_a_model_that_cannot_see(bench, case, mode, behaviour, outcome, rules):
    if (case, mode, behaviour) == (RESULT, Mode.ANY_MODEL, dropping):
        rules = []  # The script names the colour without seeing it.
    result = bench.run(case, behaviour, mode)
    assert (result.outcome, [each.rule for each in result.findings]) == (outcome, rules), told(result)
    assert result.lacks == ["images"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cache_is_keyed_by_the_text_alone", "image of an earlier request"),
        ("images_swapped", "images in another order"),
        ("output_with_an_image_given_as_json", "image in a tool's result shown as text"),
    ],
)
def test_the_fault_has_its_own_name(bench, name, cause):
    result = bench.run(FAULTS[name].cases[0], FAULTS[name].behaviour)
    assert [each.cause for each in result.findings] == [cause]


def test_on_any_model_the_count_shows_which_image_was_dropped(bench):
    def dropped_and_not_named(visit):
        replace_images(visit.history[:-3], ".")
        return visit.forward().replacing(b"Red", b"Well")

    case = "images/several[chat-stream]"
    assert bench.run(case, mode=Mode.ANY_MODEL).outcome is Outcome.PASS
    (finding,) = bench.run(case, dropped_and_not_named, Mode.ANY_MODEL).findings
    assert finding.message.startswith("image 1 (red.jpg, in a user's message) adds 0 input tokens")


def png(width, height, row):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    file = b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, (header, b"IDAT" + zlib.compress(b"\0" + row), b"IEND"))
    )
    return f"data:image/png;base64,{base64.b64encode(file).decode()}"


def show(bench, urls):
    content = [{"type": "text", "text": MIRROR_CUE}]
    content += [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    body = {"model": "scripted", "messages": [{"role": "user", "content": content}]}
    return bench.proxy.client.post("/chat/completions", json=body)


def test_the_model_tells_every_shipped_image_and_takes_no_other_for_one(bench):
    reply = show(bench, [*(each.url for each in images().values()), png(1, 1, b"\xff\x80\x00")])
    prompt = read_mirror(reply.json()["choices"][0]["message"]["content"])
    assert colours_in(prompt.text) == [*(each.colour for each in images().values()), "other"]


def test_the_reference_refuses_a_huge_image_by_its_header(bench):
    assert show(bench, [png(5000, 5000, b"")]).json()["error"]["code"] == "image_too_large"


def test_a_damaged_image_and_a_whole_one_are_different_faults(bench):
    planted = FAULTS["damaged_image_is_a_500"], FAULTS["image_in_an_output_refused"]
    results = [bench.run(each.cases[-1], each.behaviour) for each in planted]
    assert [result.musts[0].key for result in results] == ["error: a damaged image", "error: an image"]


def test_a_server_with_no_custom_calls_is_not_said_to_refuse_their_images(bench):
    def refuses(visit):
        return refuse(visit, lambda item: item.get("type") == "custom_tool_call", "No.") or visit.forward()

    result = bench.run("images/custom-tool-result[responses-stream]", refuses)
    assert [each.key for each in result.musts] == ["error: an earlier call to a custom tool"]
