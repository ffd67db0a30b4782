"""Says what a script's slip comes to in one dialect: for the judge, and to leave out one that changes nothing."""

from collections.abc import Iterator, Sequence

from conformance.core.jsonvalues import show
from conformance.core.records.expectation import SlipMade
from conformance.core.records.script import Part, Raw, Reasoning, Slip
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.pieces import Piece, joined
from conformance.scripted.dialects.slips import markers, with_slip
from conformance.scripted.dialects.template import Template, Thinking, analyse_template
from conformance.scripted.dialects.writing import plain_pieces

_MISTAKES = {
    "missing": "left out {}",
    "repeated": "wrote {} twice",
    "cut-short": "left out the last character of {}",
    "late": "wrote {} too late",
    "last": "wrote {} only at the end of its turn",
}


def slip_made(parts: Sequence[Part], dialect: Dialect) -> SlipMade | None:
    mistakes = [
        _MISTAKES[slip.mistake].format(show(own[slip.marker % len(own)]))
        for index, slip in _slips(parts)
        if (own := markers(plain_pieces(parts, index, dialect)))
    ]
    form = dialect.calls
    forms = [each for each in (form.argument, *form.argument_by_type.values()) if each]
    return SlipMade(mistake=" and ".join(mistakes), argument_forms=forms) if mistakes else None


def idle_slip(parts: Sequence[Part], dialect: Dialect, template: Template | None) -> str | None:
    """Says why a slip with `wrap: false` would try nothing new."""
    for index, slip in _slips(parts):
        if slip.wrap:
            continue
        written = [plain_pieces(parts, each, dialect) for each in range(len(parts))]
        own = markers(written[index])
        if slip.marker >= len(own):
            return f"{dialect.name} has fewer markers than the case counts"
        if isinstance(parts[index], Reasoning) and slip.marker < _markers_in_prompt(dialect, template):
            return "the prompt holds that marker, so the model does not write it"
        # A marker of one character is cut short by leaving it out.
        is_missing = slip.mistake == "cut-short" and len(own[slip.marker]) == 1
        if is_missing or _text(with_slip(written, index, slip)) == _text(written):
            return f"{dialect.name} has no such slip for that marker"
    return None


def _slips(parts: Sequence[Part]) -> Iterator[tuple[int, Slip]]:
    for index, part in enumerate(parts):
        if not isinstance(part, Raw) and part.write.slip:
            yield index, part.write.slip


def _markers_in_prompt(dialect: Dialect, template: Template | None) -> int:
    if dialect.reasoning is None or (template or analyse_template(dialect)).thinking is not Thinking.OPENED:
        return 0
    opener = dialect.reasoning.in_prompt or dialect.reasoning.open
    return len(markers([Piece(run.encode(), is_markup=True) for run in dialect.split(opener)]))


def _text(written: Sequence[Sequence[Piece]]) -> list[bytes]:
    return b"".join(map(joined, written)).split()
