"""Names the damage to one text."""

import html
import re
from collections.abc import Iterator

from conformance.core.records.terms import Level
from conformance.core.text import counted
from conformance.rules.prompt_diff.atoms import common_ends, unescaped
from conformance.rules.prompt_diff.difference import Difference, differs

# A server that cuts a text may say so in a few words.
_LONGEST_NOTICE = 80
_SHORTEST_CUT = 20


def text_differences(
    expected: str, observed: str, noun: str, subject: str, *, escaped: bool = False, ends_count: bool = True
) -> Iterator[Difference]:
    """`escaped` says that `expected` is itself spelt with escapes. Unless `ends_count`, trimming is only spelling."""
    if expected == observed:
        return
    meant = unescaped(expected) if escaped else expected
    readings = [observed, unescaped(observed), html.unescape(observed), html.unescape(unescaped(observed))]
    readings.append(unescaped(readings[1]))
    if meant in readings:
        sentence = f"The prompt spells {subject} with other escapes than the template does."
        yield differs(Level.SHOULD, f"escapes in {noun}", sentence, expected, observed)
        return
    seen = max(
        readings[escaped:], key=lambda each: (each.split() == meant.split(), sum(common_ends(meant, each)))
    )
    damage, verb = _damage(meant, seen)
    is_spelling = damage == "padded" or (damage == "trimmed" and not ends_count)
    sentence = f"The prompt {verb.replace('$it', subject)}."
    yield differs(
        Level.SHOULD if is_spelling else Level.MUST, f"{noun} {damage}", sentence, expected, observed
    )


def _damage(meant: str, seen: str) -> tuple[str, str]:
    if not seen.strip() and meant.strip():
        return "lost", "lacks $it"
    if meant.strip() == seen.strip():
        if len(seen) < len(meant):
            return "trimmed", "lacks white space at the start or end of $it"
        return "padded", "has other white space at the start or end of $it"
    if "".join(meant.split()) == "".join(seen.split()):
        return _white_space_damage(meant.strip(), seen.strip())
    same_start, same_end = common_ends(meant, seen)
    lost, gained = len(meant) - same_start - same_end, len(seen) - same_start - same_end
    at_an_end = not meant[:same_start].strip() or not meant[len(meant) - same_end :].strip()
    is_clean_cut = at_an_end and not gained
    has_notice = (
        gained <= _LONGEST_NOTICE and lost >= 2 * gained + _SHORTEST_CUT and same_start + same_end > gained
    )
    if (is_clean_cut or has_notice) and gained < len(seen):
        return "cut", f"lacks {lost:,} of the {counted(len(meant), 'character')} of $it"
    return "changed", "has other text in $it"


def _white_space_damage(meant: str, seen: str) -> tuple[str, str]:
    if len(re.findall(r"\S\s*\n", seen)) < len(re.findall(r"\S\s*\n", meant)):
        return "lines joined", "joins lines of $it"
    if re.sub(r"(?m)^[ \t]+", "", meant) == re.sub(r"(?m)^[ \t]+", "", seen):
        return "indentation changed", "changes the indentation of $it"
    return "white space changed", "changes the white space inside $it"
