"""A stream cannot take a call back. Where a slip cannot be mended, a short call waits until it is known to be whole."""

import io
import json

from ..jsontext import loads
from .base import Turn

_LONGEST_HELD = 256


class HeldCall:
    def __init__(self, turn: Turn, name: str) -> None:
        self._turn = turn
        self._held: io.StringIO | None = io.StringIO()
        turn.start_call(name)

    def write(self, text: str) -> None:
        """Add JSON text to the arguments."""
        if self._held is None:
            self._turn.arguments(text)
            return
        self._held.write(text)
        if self._held.tell() >= _LONGEST_HELD:
            self._turn.arguments(self._held.getvalue())
            self._held = None

    def write_characters(self, text: str) -> None:
        """Add text to a string that is open."""
        self.write(json.dumps(text, ensure_ascii=False)[1:-1])

    def end(self) -> bool:
        """Return False, with nothing passed on, if what was held is no JSON."""
        if self._held is not None:
            try:
                loads(self._held.getvalue())
            except ValueError:
                return False
            self._turn.arguments(self._held.getvalue())
        self._turn.end_call()
        return True
