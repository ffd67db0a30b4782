import json

import pytest

from conformance.apis import APIS
from conformance.catalog.conversation import Conversation
from conformance.catalog.load import load_catalog
from conformance.catalog.optional import needs_of
from conformance.core.errors import InputError
from conformance.rules.image_places import images_of

CALL = {"call": "read_file", "arguments": {"path": "a"}}


def load(tmp_path, turn):
    spec = {"purpose": "A test.", "apis": [*APIS], "stream": [False], "tools": ["read_file"], "turns": [turn]}
    (tmp_path / "case.yaml").write_text(json.dumps(spec))
    return load_catalog([tmp_path])


def test_every_api_gets_the_images_in_its_own_form(tmp_path):
    history = [
        {"user": "<image:red.jpg> Read both files."},
        {"assistant": [CALL, CALL]},
        {"results": ["<image:blue.png>", "<image:yellow.png>"]},
    ]
    for case in load(tmp_path, {"history": history, "model": [{"text": "Done."}]}):
        request = APIS[case.api].read_request(json.loads(Conversation(case, "m").request(0).body))
        role = "user" if case.api == "chat" else "tool"
        sent = [(each.image.name, each.place.role) for each in images_of(request)]
        assert sent == [("red.jpg", "user"), ("blue.png", role), ("yellow.png", role)]
        assert (case.spec.turns[0].cue_phrase, needs_of(case)) == ("Read both files.", ["images"])
        if case.api == "chat":
            assert [each.role for each in request.messages] == ["user", "assistant", "tool", "tool", "user"]


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ({"user": "See <image:pink.png>"}, r"turns\[0\].user: there is no image pink.png; there are red.png"),
        ({"history": [{"developer": "See <image:red.png>"}]}, "can stand only in `user`"),
        ({"history": [{"chat": [{"role": "user", "content": "See <image:red.png>"}]}]}, "a whole value"),
    ],
)
def test_a_mistake_is_named(tmp_path, turn, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, turn)
