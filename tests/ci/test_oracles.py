import hashlib

import pytest
import yaml

from conformance.core.errors import ConformanceError
from scripts.fetch_oracles import LIST, fetch
from tests.support import mock
from tests.support.oracles import ORACLES, needs_oracles

CASSETTE = b"interactions:\n- response: {body: one}\n- response: {body: {string: 'data: two'}}\n"


@needs_oracles
def test_every_oracle_is_at_hand():
    names = [name for source in yaml.safe_load(LIST.read_bytes()) for name in source["files"]]
    assert len(names) > 60
    assert [name for name in names if not (ORACLES / name).is_file()] == []


def fetched(folder, sha256):
    file = {"path": "c.yaml", "sha256": sha256, "response": 1}
    source = {"repository": "a/b", "commit": "123", "files": {"streams/two.sse": file}}

    def handle(seen):
        return mock.reply(200, CASSETTE) if seen.path == "/a/b/123/c.yaml" else mock.error(404, "absent")

    with mock.serve(handle) as origin:
        fetch([source], folder, origin)
    return (folder / "streams/two.sse").read_text()


def test_a_stream_is_taken_from_its_cassette(tmp_path):
    assert fetched(tmp_path, hashlib.sha256(CASSETTE).hexdigest()) == "data: two"


def test_a_file_with_another_hash_is_refused(tmp_path):
    with pytest.raises(ConformanceError, match="hash"):
        fetched(tmp_path, "0" * 64)
    assert list(tmp_path.iterdir()) == []
