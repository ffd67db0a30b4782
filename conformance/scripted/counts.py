"""How many tokens a script takes. A server that counts others has pushed the model off it."""

from conformance.catalog.case import Case
from conformance.dialects.dialect import Dialect
from conformance.dialects.template import analyse_template
from conformance.scripted.phrases import Handshake
from conformance.scripted.program import prompt_ending
from conformance.scripted.scripts import Script, has_script, plain_script, turn_script
from conformance.scripted.steps import script_lengths


class TokenCounts:
    def __init__(self, dialect: Dialect, handshake: Handshake, counted: int | None) -> None:
        """`counted` is the server's count for the handshake, which shows whether and how it counts."""
        self._dialect, self._template = dialect, analyse_template(dialect)
        (written,) = self._lengths(plain_script(handshake.answer, dialect, self._template.thinking))
        # Servers differ on whether the end token counts.
        self._offset = counted - written if counted in (written, written - 1) and counted else None

    def of_turn(self, case: Case, index: int) -> list[int]:
        """One for each version of the script; none where the server's counts say nothing."""
        turn = case.spec.turns[index]
        if (
            self._offset is None
            or not has_script(turn)
            or turn.contrary is not None
            or turn.expect.reply is not None
        ):
            return []
        script = turn_script(case, index, self._dialect, self._template.thinking)
        return sorted(length + self._offset for length in self._lengths(script))

    def _lengths(self, script: Script) -> set[int]:
        return script_lengths(script, prompt_ending(self._dialect, self._template))
