"""A no-break space, as a web page or a chat program leaves it in a file."""

import pytest

from conformance import InputError
from conformance.core.files import MIB, read_toml
from conformance.core.yamlfile import load_yaml


@pytest.mark.parametrize(
    "line", ["b:\xa0x\nc: y", "b:\xa0x", "\xa0\xa0b: x", "b: \xa0x", "- \xa0x", "-\xa0x"]
)
def test_it_is_named_in_yaml(tmp_path, line):
    (tmp_path / "a").write_text(f"a:\n{line}\n")
    with pytest.raises(InputError, match="a:2: a no-break space"):
        load_yaml(tmp_path / "a")


@pytest.mark.parametrize("line", ["b =\xa01", "b\xa0= 1", 'b = ["x",\xa0"y"]'])
def test_it_is_named_in_toml(tmp_path, line):
    (tmp_path / "a").write_text(f"a = 1\n{line}\n")
    with pytest.raises(InputError, match="a:2: a no-break space"):
        read_toml(tmp_path / "a", MIB)


def test_it_stays_in_a_text(tmp_path):
    (tmp_path / "a").write_text('a: Oui\xa0!\nb: "\xa0"\nc: |\n  Note:\xa0x\nd:\n  - Oui\xa0!\n')
    assert load_yaml(tmp_path / "a").data == {
        "a": "Oui\xa0!",
        "b": "\xa0",
        "c": "Note:\xa0x\n",
        "d": ["Oui\xa0!"],
    }
