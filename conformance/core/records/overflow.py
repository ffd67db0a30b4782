"""The reports of a context overflow that make a client compact its conversation and go on."""

import re
from collections.abc import Collection

from conformance.core.records.base import Spec

EVENT = "event"
BARE = "bare"
TRIED_FORMS = ("400", "413", "422", "500", EVENT, BARE)


class OverflowHandling(Spec):
    """A form is an HTTP status, or `event` for an error in a stream.

    `bare` is chat's `data: {"error": ...}` in a stream of an API that has its own frame for errors.
    """

    forms: list[str] = []
    """The forms in which it heeds a wording or a code."""
    any_wording: list[str] = []
    """The forms that are enough by themselves."""
    codes: list[str] = []
    """Values of `error.code`."""
    wordings: list[str] = []
    """Parts of the message, in any letter case. `#` stands for a number, and `*` for any text.

    One that starts with `=` is the whole message.
    """

    def compacts(self, form: str, codes: Collection[str], message: str) -> bool | None:
        """None says that this form was never tried."""
        if form not in TRIED_FORMS:
            return None
        is_known = any(code in self.codes for code in codes) or any(
            _is_in(wording, message) for wording in self.wordings
        )
        return form in self.any_wording or (form in self.forms and is_known)


def _is_in(wording: str, message: str) -> bool:
    """Each piece is looked for once, after the one before, so no message can make this slow."""
    if wording.startswith("="):
        return message.lower().removesuffix(".") == wording[1:].lower()
    at = 0
    for piece in wording.split("*"):
        pattern = re.compile(r"\d[\d,]{0,20}".join(map(re.escape, piece.split("#"))), re.I)
        if not (found := pattern.search(message, at)):
            return False
        at = found.end()
    return True
