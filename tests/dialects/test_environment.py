"""Templates get what transformers gives them."""

from pathlib import Path

import pytest

from conformance.scripted.dialects.renderer import open_renderer


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ strftime_now('%d %b %Y') }}", "15 Jan 2026"),
        ("{{ tools is none }}", "True"),
        ("{{ {'é': '<'} | tojson }}", '{"é": "<"}'),
        ("{{ {'é': 1} | tojson(true, 1) }}", '{\n "\\u00e9": 1\n}'),
        ("{{ {'b': 1, 'a': 2} | tojson(false, none, (',', ':'), true) }}", '{"a":2,"b":1}'),
    ],
)
def test_a_template_s_functions(source, text):
    with open_renderer(Path("made-up.jinja"), source, "<s>", "</s>") as renderer:
        assert renderer.render([], [], for_generation=True) == text


def test_a_template_s_variables_come_with_their_constants():
    source = "{% set own = 1 %}{{ own }}{{ loud }}{{ mode in ['a', 'b'] }}"
    with open_renderer(Path("made-up.jinja"), source, "<s>", "</s>") as renderer:
        assert renderer.variables() == {"loud": [], "mode": ["a", "b"]}
