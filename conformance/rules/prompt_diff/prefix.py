"""Checks that a server keeps one turn's prompt as the start of the next wherever the template does.

A prefix cache holds only up to the first byte that differs, and all after it is computed again.
"""

from conformance.core.records.prompt import PromptExpectation, Rendering
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.align import align
from conformance.rules.prompt_diff.atoms import Lexer, common_ends
from conformance.rules.prompt_diff.compare import nearest
from conformance.rules.prompt_diff.difference import Difference, differs, named, noun
from conformance.rules.prompt_diff.gaps import DATE, without_dates

_SHOWN = 60


def moved_prefix(
    earlier: PromptExpectation, earlier_prompt: str, later: PromptExpectation, later_prompt: str
) -> Difference | None:
    """Names the first byte of the earlier prompt that the later one changes, unless the template changes it too."""
    moves = common_ends(earlier_prompt, later_prompt)[0]
    if moves == len(earlier_prompt):
        return None
    first, second = nearest(earlier, earlier_prompt).rendering, nearest(later, later_prompt).rendering
    expected = earlier.text_of(first)
    # To move a system message to the top is fair in one prompt, but a template that has a place for it keeps more.
    in_place = [each for each in later.renderings if each.later_system == "in place" and not each.ignores]
    rivals = [
        second,
        *(
            each
            for each in in_place
            if second.later_system != "in place" and each.variables == second.variables
        ),
    ]
    keeps = max(common_ends(expected, later.text_of(each))[0] for each in rivals)

    lexer = Lexer([*earlier.control, *earlier.markers])
    ours, theirs = lexer.atoms(expected), lexer.atoms(earlier_prompt)
    pairs = [(at, other) for at, other in enumerate(align(ours.keys, theirs.keys)) if other >= 0]
    kept = [theirs.ends[other] for at, other in pairs if ours.ends[at] <= keeps]
    must_keep = len(earlier_prompt) if keeps == len(expected) else max(kept, default=0)
    if moves >= must_keep or _is_a_new_day(earlier_prompt, later_prompt, must_keep, expected):
        return None
    offset = next((ours.starts[at] for at, other in pairs if theirs.ends[other] > moves), len(expected))
    kind, place = _place(earlier, first, offset)
    byte, size = (len(earlier_prompt[:end].encode(errors="surrogatepass")) for end in (moves, must_keep))
    sentence = (
        f"The next turn's prompt differs from this one's at byte {byte:,}, {place}, "
        f"although the template keeps the first {size:,} bytes."
    )
    shown = (text[max(moves - _SHOWN, 0) : moves + _SHOWN] for text in (earlier_prompt, later_prompt))
    return differs(Level.SHOULD, f"prefix changed {kind}", sentence, *shown)


def _is_a_new_day(earlier: str, later: str, size: int, expected: str) -> bool:
    """A template that shows the date changes at midnight on any server."""
    start = without_dates(earlier[:size], times=False)
    return DATE in without_dates(expected) and without_dates(later, times=False).startswith(start)


def _place(expectation: PromptExpectation, rendering: Rendering, offset: int) -> tuple[str, str]:
    end = 0
    for piece in expectation.pieces_of(rendering):
        start, end = end, end + len(piece.text)
        if piece.part is not None and offset < end:
            part, where = expectation.parts[piece.part], "in" if start <= offset else "before"
            return f"{where} {noun(part.kind)}", f"{where} {named(part)}"
    return "at the end", "after the last message"
