import gzip
import zlib

import pytest
import zstandard

from conformance.wire.encodings import Inflater, NotInflatable, inflate

TEXT = b"data: one\n\n" * 50
FORMS = [
    ("gzip", gzip.compress(TEXT, mtime=0)),
    ("GZIP", gzip.compress(TEXT[:100], mtime=0) + gzip.compress(TEXT[100:], mtime=0)),
    ("deflate", zlib.compress(TEXT)),
    ("deflate", zlib.compress(TEXT, wbits=-15)),
    ("identity", TEXT),
]


@pytest.mark.parametrize(("encoding", "data"), [*FORMS, ("zstd", zstandard.compress(TEXT))])
def test_a_whole_body(encoding, data):
    assert inflate(data, encoding, 1000) == TEXT


@pytest.mark.parametrize(("encoding", "data"), FORMS)
def test_a_body_that_comes_a_byte_at_a_time(encoding, data):
    inflater = Inflater(encoding)
    assert b"".join(inflater.feed(bytes([byte]), 1000) for byte in data) == TEXT


@pytest.mark.parametrize(("encoding", "compress"), [("gzip", gzip.compress), ("zstd", zstandard.compress)])
def test_the_size_is_bounded(encoding, compress):
    assert len(inflate(compress(bytes(10**7)), encoding, 1000)) == 1001


@pytest.mark.parametrize("encoding", ["gzip", "zstd", "br"])
def test_what_cannot_be_read_is_an_error(encoding):
    with pytest.raises(NotInflatable):
        inflate(TEXT, encoding, 1000)
