"""Counts the tokens of a script. A server that reports another count has pushed the model off that script."""

import itertools

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.pieces import Piece, joined
from conformance.scripted.dialects.template import Template, analyse_template
from conformance.scripted.dialects.writing import write
from conformance.scripted.phrases import Handshake
from conformance.scripted.program import prompt_ending
from conformance.scripted.scripts import has_script, plain_script, turn_script
from conformance.scripted.served_format import ServedFormat
from conformance.scripted.steps import written_tokens

_Versions = list[tuple[tuple[Piece, ...], list[bytes]]]


def served_template(dialect: Dialect, handshake: Handshake) -> Template:
    return ServedFormat.unpack(handshake.format).template if handshake.format else analyse_template(dialect)


class TokenCounts:
    def __init__(self, dialect: Dialect, handshake: Handshake, counted: int | None) -> None:
        """`counted` is the server's count for the handshake, which shows whether and how it counts."""
        self._dialect = dialect
        self._template = served_template(dialect, handshake)
        self._ending = prompt_ending(dialect, self._template)
        ((_, tokens),) = written_tokens(
            plain_script(handshake.answer, dialect, self._template.thinking), self._ending
        )
        written = len(tokens)
        self._latest: tuple[str, int, _Versions] = ("", 0, [])
        # Servers differ on whether the end token counts.
        self._offset = counted - written if counted in (written, written - 1) and counted else None

    def of_turn(self, case: Case, index: int) -> list[int]:
        """The counts that the server may report, one for each version of the script. Empty if it does not count."""
        return [] if self._offset is None else [count + self._offset for count in self.written(case, index)]

    def written(self, case: Case, index: int) -> list[int]:
        """The counts with the end token. Empty if the model is not meant to write all of its script."""
        turn = case.spec.turns[index]
        if turn.contrary is not None or turn.expect.reply is not None:
            return []
        settings = case.settings(index)
        switches = (api.read_request(settings.raw_fields(name)).thinking for name, api in APIS.items())
        closer = self._ending.think_closer if False in switches else None
        versions = [tokens for _, tokens in self._versions(case, index)]
        counts = {len(tokens) - start for tokens in versions for start in _starts(tokens, closer)}
        for tokens, (opener, _) in itertools.product(versions, self._ending.other_blocks):
            # The prompt may hold the script's own opener, or open a block that the model first has to close.
            if tokens[0] == opener[0]:
                counts.add(len(tokens) - len(opener))
            else:
                counts |= {len(tokens) - start + 1 for start in _starts(tokens, self._ending.think_closer)}
        return sorted(counts)

    def spells_a_marker(self, case: Case, index: int) -> bool:
        """Whether a marker had to become plain text, which no real model writes and a grammar may forbid."""
        for pieces, tokens in self._versions(case, index):
            markers = [piece.data for piece in pieces if piece.special]
            if sum(token in markers for token in tokens) < len(markers):
                return True
        return False

    def text_of(self, case: Case, index: int) -> str:
        """The turn's text with its markers and its end token, if the prompt sets off no tripwire."""
        turn = case.spec.turns[index]
        parts = turn.model if turn.contrary is None else turn.contrary
        pieces = write(parts, self._dialect, self._template.thinking) if has_script(turn) else []
        return joined(pieces).decode(errors="replace")

    def _versions(self, case: Case, index: int) -> _Versions:
        if self._latest[:2] != (case.id, index):
            script = turn_script(case, index, self._dialect, self._template.thinking)
            self._latest = (
                case.id,
                index,
                written_tokens(script, self._ending) if has_script(case.spec.turns[index]) else [],
            )
        return self._latest[2]


def _starts(tokens: list[bytes], think_closer: bytes | None) -> list[int]:
    """With thinking off, the prompt may already close the think block, and hold the white space after it."""
    if think_closer not in tokens:
        return [0]
    after = tokens.index(think_closer) + 1
    return [0, after, after + tokens[after].isspace()]
