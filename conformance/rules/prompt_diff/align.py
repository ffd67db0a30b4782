"""Pairs the equal items of two sequences, in order.

difflib alone takes minutes on a long prompt. So, as in patience diff, runs of items that each side has once are
paired first, and difflib gets only the short stretches between them.
"""

import bisect
import difflib
from collections import Counter
from collections.abc import Sequence

from conformance.rules.prompt_diff.atoms import common_ends

_SMALL = 10_000
_MAX_DEPTH = 8
_RUN_LENGTHS = (8, 3, 1)


def align(first: Sequence[str], second: Sequence[str]) -> list[int]:
    """Returns the index in `second` for each item of `first`, or -1."""
    partner = [-1] * len(first)
    stretches = [(0, len(first), 0, len(second), 0)]
    while stretches:
        start, stop, other_start, other_stop, depth = stretches.pop()
        same_start, same_end = common_ends(first[start:stop], second[other_start:other_stop])
        partner[start : start + same_start] = range(other_start, other_start + same_start)
        partner[stop - same_end : stop] = range(other_stop - same_end, other_stop)
        start, other_start = start + same_start, other_start + same_start
        stop, other_stop = stop - same_end, other_stop - same_end
        ours, theirs = first[start:stop], second[other_start:other_stop]
        if not (ours and theirs):
            continue
        if len(ours) * len(theirs) <= _SMALL:
            for at, other, size in difflib.SequenceMatcher(None, ours, theirs, False).get_matching_blocks():
                partner[start + at : start + at + size] = range(
                    other_start + other, other_start + other + size
                )
        elif depth < _MAX_DEPTH and (anchors := _anchors(ours, theirs)):
            done, other_done = start, other_start
            for at, other in anchors:
                partner[start + at] = other_start + other
                if done < start + at and other_done < other_start + other:
                    stretches.append((done, start + at, other_done, other_start + other, depth + 1))
                done, other_done = start + at + 1, other_start + other + 1
            stretches.append((done, stop, other_done, other_stop, depth + 1))
    return partner


def _anchors(first: Sequence[str], second: Sequence[str]) -> list[tuple[int, int]]:
    for length in _RUN_LENGTHS:
        if pairs := _pairs(_runs(first, length), _runs(second, length), most=1):
            return _longest_rising(pairs)
    # A text that repeats itself has no unique run. Runs that both sides have equally often are paired in order.
    length = _RUN_LENGTHS[0]
    return _longest_rising(_pairs(_runs(first, length), _runs(second, length), most=len(first)))


def _runs(items: Sequence[str], length: int) -> list[tuple[str, ...]]:
    return list(zip(*(items[shift:] for shift in range(length)), strict=False))


def _pairs(ours: list[tuple[str, ...]], theirs: list[tuple[str, ...]], most: int) -> list[tuple[int, int]]:
    our_counts, their_counts = Counter(ours), Counter(theirs)
    places: dict[tuple[str, ...], list[int]] = {}
    for at in reversed(range(len(theirs))):
        if their_counts[theirs[at]] == our_counts[theirs[at]] <= most:
            places.setdefault(theirs[at], []).append(at)
    return [(at, places[run].pop()) for at, run in enumerate(ours) if run in places]


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [pairs[index] for index in _rising([other for _, other in pairs])]


def _rising(numbers: Sequence[int]) -> list[int]:
    """Returns the indexes of a longest rising subsequence."""
    tails: list[int] = []
    last: list[int] = []
    before = []
    for index, number in enumerate(numbers):
        length = bisect.bisect_left(tails, number)
        before.append(last[length - 1] if length else -1)
        tails[length : length + 1], last[length : length + 1] = [number], [index]
    chain = last[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return chain[::-1]
