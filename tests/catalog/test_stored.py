"""Cases that name earlier replies: how they are written, checked and selected."""

import json

import pytest

from conformance.apis.common.turn import Turn
from conformance.apis.responses.stored import STORAGE
from conformance.catalog.conversation import Conversation
from conformance.catalog.load import build_cases
from conformance.core.errors import InputError
from conformance.core.options import RunOptions
from conformance.core.records.exchange import Request
from conformance.engine.selection import select

TURNS = [{"user": "The first."}, {"user": "The second."}, {"user": "The third.", "after": 1}]
LOOP, COPY = "basics/tool-loop[responses-plain]", "stored/basics/tool-loop[responses-plain]"


def built(turns=TURNS, **more):
    return build_cases("own", {"purpose": "Own.", "apis": ["responses"], "turns": turns} | more)[0]


@pytest.mark.parametrize(
    ("delivery", "previous", "entries"),
    [
        ("in-turn", None, ["The first.", "Reply 0", "The third."]),
        ("stored", "resp_0", ["The third."]),
        ("item-references", None, ["The first.", "msg_0", "The third."]),
    ],
)
def test_a_branch_holds_or_names_only_its_own_history(delivery, previous, entries):
    conversation = Conversation(built(delivery=delivery), "m")
    for index in range(2):
        conversation.request(index)
        item = {"type": "message", "id": f"msg_{index}", "content": [{"text": f"Reply {index}"}]}
        conversation.append_reply(Turn(items=(item,)), f"resp_{index}")
    body = json.loads(conversation.by_id(conversation.request(2)).body)
    assert (body.get("previous_response_id"), body["store"]) == (previous, delivery != "in-turn")
    assert [item.get("id") or item["content"][0]["text"] for item in body["input"]] == entries


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"delivery": "stored", "apis": ["chat"]}, r"delivery: needs `apis: \[responses\]`"),
        ({"turns": [{"user": "The first.", "after": 1}]}, "after: needs an earlier turn"),
        ({"delivery": "overlap"}, "after: needs an earlier turn"),
        ({"turns": [TURNS[0], TURNS[2] | {"fresh": True}]}, "exclude each other"),
    ],
)
def test_a_case_that_cannot_be_sent_is_bad_input(more, said):
    with pytest.raises(InputError, match=said):
        built(**more)


@pytest.mark.parametrize(
    ("options", "chosen"),
    [({"case": LOOP}, [LOOP]), ({"case": LOOP, "stored": True}, [LOOP, COPY]), ({"case": COPY}, [COPY])],
)
def test_a_copy_runs_when_it_is_asked_for_and_needs_only_its_originals_model(options, chosen):
    selection = select(RunOptions.parse(**options), is_gateway=False)
    assert ([case.id for case in selection.chosen], [case.id for case in selection.named]) == (chosen, [LOOP])


@pytest.mark.parametrize(("given", "segment"), [("../models?x", "..%2Fmodels%3Fx"), ("..", "%2E%2E")])
def test_a_servers_id_stays_one_segment_of_the_path(given, segment):
    request = Request(api="responses", url="http://localhost/v1/responses", body="{}")
    assert STORAGE.side_requests["delete"](request, given).url == f"{request.url}/{segment}"
