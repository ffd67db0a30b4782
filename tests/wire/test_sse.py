import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.wire.sse import Decoder

FRAGMENTS = [
    b"data",
    b"event",
    b":",
    b" ",
    b"\r",
    b"\n",
    b"\r\n",
    b"x",
    b"{",
    b"\xe2\x80\xa8",
    b"\xef\xbb\xbf",
    b"\xff",
]


def decode(*chunks):
    decoder = Decoder()
    events = [event for chunk in chunks for event in decoder.feed(chunk)]
    return events, decoder.close(), decoder.stray_lines, decoder.first_comment


def split_at(data, cuts):
    return [data[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), len(data)])]


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        (b"data: a\n\n", [(None, "a")]),
        (b"data:a\r\rdata:  b\r\n\r\n", [(None, "a"), (None, " b")]),
        (b"data: a\ndata\ndata: b\n\n", [(None, "a\n\nb")]),
        (b"event: x\n\ndata: a\n\n", [(None, "a")]),
        (b"event: x\nid: 1\n: note\ndata: a\n\ndata: b\n\n", [("x", "a"), (None, "b")]),
        (b"\xef\xbb\xbfdata: a\n\n\xef\xbb\xbfdata: b\n\n", [(None, "a")]),
        ("data: a\u2028b\x0b\x85c\n\n".encode(), [(None, "a\u2028b\x0b\x85c")]),
        (b"data: \xff\n\n", [(None, "\ufffd")]),
        (b"Data: a\n\ndata : a\n\n", []),
        (b"data\n\n", [(None, "")]),
    ],
)
def test_follows_the_standard(stream, expected):
    events, unterminated, _, _ = decode(stream)
    assert [(event.name, event.data) for event in events] == expected
    assert unterminated is None


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n"])
def test_an_unterminated_event_is_not_dispatched(ending):
    events, unterminated, _, _ = decode(b"data: a" + ending)
    assert (events, unterminated.data) == ([], "a")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=3)).map(b"".join), st.lists(st.integers(0, 80))
)
def test_no_split_changes_anything(stream, cuts):
    assert decode(*split_at(stream, cuts)) == decode(stream) == decode(*split_at(stream, range(len(stream))))


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.text(st.characters(exclude_characters="\r\n", codec="utf-8")), min_size=1)),
    st.sampled_from(["\n", "\r", "\r\n"]),
    st.lists(st.integers(0, 200)),
)
def test_reads_back_what_was_written_and_where(messages, end, cuts):
    written = [end.join(f"data: {line}" for line in lines).encode() for lines in messages]
    stream = b"".join(event + 2 * end.encode() for event in written)
    events = decode(*split_at(stream, cuts))[0]
    assert [event.data for event in events] == ["\n".join(lines) for lines in messages]
    assert [stream[slice(*event.span)] for event in events] == written
