import pytest

from conformance.apis import APIS
from conformance.core.errors import InputError
from conformance.wire.address import parse_address
from conformance.wire.secrets import gather_secrets


@pytest.mark.parametrize(
    ("typed", "base"),
    [
        ("localhost:8080", "http://localhost:8080/v1"),
        (" HTTP://LocalHost:8080/ \n", "http://localhost:8080/v1"),
        ("localhost:8080/v1/", "http://localhost:8080/v1"),
        ("localhost:8080//v1//", "http://localhost:8080/v1"),
        ("http://localhost:12434/engines/v1", "http://localhost:12434/engines/v1"),
        ("127.0.0.1/api/v1", "http://127.0.0.1/api/v1"),
        ("[::1]:8080/v1/chat/completions", "http://[::1]:8080/v1"),
        ("localhost:8080/v1/responses/", "http://localhost:8080/v1"),
        ("api.example.com/v1/models", "https://api.example.com/v1"),
        ("http://me:pw@localhost:1/v1?key=k#top", "http://localhost:1/v1"),
    ],
)
def test_base_url(typed, base):
    assert parse_address(typed, [api.path for api in APIS.values()]).bases[0] == base


@pytest.mark.parametrize(
    "typed", ["", "ftp://localhost", "http://", "localhost:port", "localhost:99999", "a b"]
)
def test_what_is_no_url_is_refused(typed):
    with pytest.raises(InputError, match="should look like"):
        parse_address(typed)


def test_a_bad_url_does_not_show_its_password():
    with pytest.raises(InputError) as refusal:
        parse_address("http://me:hunter2/x@localhost")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("header", ["no-colon-secret", "bad name: secret", "x: line\nsecret", "x: sécret"])
def test_a_bad_header_is_refused_without_its_value(header):
    with pytest.raises(InputError) as refusal:
        gather_secrets(parse_address("localhost"), None, [header])
    assert "cret" not in str(refusal.value)


def test_a_key_given_in_place_of_its_variable_is_not_shown():
    with pytest.raises(InputError, match="it is not set"):
        gather_secrets(parse_address("localhost"), "sk-abc123", [])


def test_blanking_keeps_the_length_and_spares_the_protocol():
    secrets = gather_secrets(
        parse_address("localhost"),
        None,
        ['a: Bearer s/"x"-123', "b: content"],
        public_words=APIS["chat"].public_words(),
    )
    assert secrets.blank(rb'{"content":"s\/\"x\"-123"}') == b'{"content":"************"}'
