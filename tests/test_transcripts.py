"""The README and the tutorial show what the real Codex and the real llama-server do today."""

import pytest

from conformance.servers.confinement import obstacle
from scripts.write_transcripts import PAGES, with_real_output
from tests.support.command import need
from tests.support.marks import slow_except

README, TUTORIAL = PAGES
# The prose rests on these words, so writing a page again cannot hide that its story no longer holds.
STORY = {
    README: ['the client got "text": "   return x\\n"'],
    TUTORIAL: [
        'ERROR: {"error":{"code":400',
        "[must] error.refused",
        "Try: restart llama-server with --chat-template-file",
        '"role": "developer"',
        "The capital of Portugal is Lisbon.",
        ": partial: MCP tools",
    ],
}


@pytest.mark.parametrize("page", slow_except(README, PAGES), ids=lambda page: page.name)
def test_the_page_shows_real_output(page):
    need("micromamba")
    need("npm")
    if problem := obstacle():
        pytest.skip(problem)
    text = with_real_output(page)
    assert [words for words in STORY[page] if words not in text] == []
    assert page.read_text(encoding="utf-8") == text, "run `nox -s transcripts`"
