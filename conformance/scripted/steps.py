"""Turns a script into steps: after these last tokens, say that one.

The model remembers only its last WINDOW tokens, so no window may come twice. Where one would, the
repeat is split into tokens differently. Its text stays the same.
"""

import bisect
import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from conformance.errors import ScriptError
from conformance.scripted.scripts import Script, Sign
from conformance.scripted.writing import LONGEST_TOKEN, Piece, joined

WINDOW = 4
_TRIES_A_PIECE = 2000

Window = tuple[bytes, ...]
Versions = dict[frozenset[Sign], tuple[Piece, ...]]
_ALWAYS = frozenset[Sign]()


@dataclass(frozen=True)
class Step:
    after: Window
    lacking: frozenset[Sign]
    token: bytes
    second: bytes | None
    """The next best token, for a server that forbids the first."""


@dataclass(frozen=True)
class Stage:
    """What all scripts of one model have to allow for."""

    ending: bytes
    """How prompts end."""
    last_token: bytes
    """The last token of `ending`."""
    think_closer: bytes | None
    """Set where the prompt opens a think block."""
    like_closer: bytes | None
    """Ends those prompts that open none after all."""
    unsayable: Collection[bytes]
    """Texts whose token would mean something else: a cue, or a control token."""


def steps_of(script: Script, stage: Stage) -> list[Step]:
    layout = _Layout(stage)
    openings = [
        first for pieces in script.versions.values() for first in (pieces[0], *pieces[0].otherwise[:1])
    ]
    if any(piece.data == stage.think_closer for piece in openings):
        layout.closed_after = ()
    layout.branch((), script.versions)
    if stage.like_closer is None:
        return layout.steps
    answering = [step for step in layout.steps if step.after[:1] == (stage.think_closer,)]
    return layout.steps + [replace(step, after=(stage.like_closer, *step.after[1:])) for step in answering]


class _Run:
    """Pieces in a row, and the places where a token of them may end."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.data = joined(pieces)
        self.ends = list(itertools.accumulate(len(piece.data) for piece in pieces))

    def piece_at(self, start: int) -> Piece:
        return self.pieces[bisect.bisect_right(self.ends, start)]

    def token_ends(self, start: int) -> Iterator[int]:
        """Best first: as written, joined to the next pieces, shorter, and last of all swallowing a marker."""
        first = last = bisect.bisect_right(self.ends, start)
        yield self.ends[first]
        if self.pieces[first].special:
            return
        while self._joins(last, start) and not self.pieces[last + 1].special:
            last += 1
            yield self.ends[last]
        # Never inside a character, unless the case asked for that.
        yield from (end for end in range(self.ends[last] - 1, start, -1) if self.data[end] & 0xC0 != 0x80)
        while self._joins(last, start) and last + 2 < len(self.pieces):
            last += 1
            yield self.ends[last]

    def _joins(self, index: int, start: int) -> bool:
        """Whether a token from `start` may take in the piece after this one."""
        if index + 1 == len(self.pieces) or self.ends[index + 1] - start > LONGEST_TOKEN:
            return False
        return not self.pieces[index].firm and not self.pieces[index + 1].otherwise


@dataclass
class _Layout:
    stage: Stage
    steps: list[Step] = field(default_factory=list)
    futures: dict[Window, memoryview | None] = field(default_factory=dict)
    """Each window in use, with all that is said after it; None where that depends on the prompt."""
    closed_after: Window | None = None
    """Where the script closes the think block that the prompt opened."""

    def branch(self, window: Window, versions: Versions) -> None:
        by_first: dict[Piece, Versions] = {}
        for lacking, pieces in versions.items():
            by_first.setdefault(pieces[0], {})[lacking] = pieces
        for group in by_first.values():
            self._follow(window, group, list(group) if len(by_first) > 1 else [_ALWAYS])

    def _follow(self, window: Window, versions: Versions, conditions: Sequence[frozenset[Sign]]) -> bytes:
        """Lays out versions that begin alike, and gives their first token. It is said on `conditions`."""
        columns = zip(*versions.values(), strict=False)
        shared = [same[0] for same in itertools.takewhile(lambda same: len(set(same)) == 1, columns)]
        rest = {lacking: pieces[len(shared) :] for lacking, pieces in versions.items()}
        run, final = _Run(shared), not any(rest.values())
        tokens = self._tokens(window, run, final)
        start = 0
        for token in tokens:
            otherwise = run.piece_at(start).otherwise
            second = None
            if otherwise and otherwise[0].data != token:
                second = self._follow(window, {_ALWAYS: otherwise}, [])
            self.steps += [Step(window, lacking, token, second) for lacking in conditions]
            window, start, conditions = self._slide(window, token), start + len(token), [_ALWAYS]
        if not final:
            self.branch(window, rest)
        return tokens[0]

    def _tokens(self, window: Window, run: _Run, final: bool) -> list[bytes]:
        """A search, depth first. It stops early on reaching a window that already leads to the same end."""
        future = memoryview(run.data)
        settled = final and not any(piece.otherwise for piece in run.pieces)
        path = [(window, 0, run.token_ends(0))]
        for _ in range(_TRIES_A_PIECE * len(run.pieces)):
            window, start, ends = path[-1]
            if (end := next(ends, None)) is None:
                if len(path) == 1:
                    break
                del self.futures[path.pop()[0]]
                continue
            token = run.data[start:end]
            if token in self.stage.unsayable and not run.piece_at(start).special:
                continue
            after = self._slide(window, token)
            known = settled and self.futures.get(after) == future[end:]
            if not known and not (final and end == len(run.data)):
                if self._is_taken(after):
                    continue
                self.futures[after] = future[end:] if settled else None
            if known or end == len(run.data):
                return [run.data[a:b] for a, b in itertools.pairwise([*(step[1] for step in path), end])]
            path.append((after, end, run.token_ends(end)))
        raise ScriptError(f"found no way to split {run.data[:60]!r} into tokens; remove its `cut` or vary it")

    def _slide(self, window: Window, token: bytes) -> Window:
        # Forgetting the reasoning lets a prompt that closes the think block itself lead into the answer.
        if token == self.stage.think_closer and self.closed_after in (None, window):
            self.closed_after = window
            return (token,)
        return (*window, token)[-WINDOW:]

    def _is_taken(self, window: Window) -> bool:
        return window in self.futures or self._could_follow_prompt(window)

    def _could_follow_prompt(self, window: Window) -> bool:
        """Whether the end of the prompt and the first tokens of the script would look like `window`."""
        for size, token in enumerate(window, 1):
            before, after = b"".join(window[:size]), window[size:]
            like_prompt = self.stage.ending.endswith(before) or before.endswith(self.stage.ending)
            if token == self.stage.last_token and like_prompt and (not after or after in self.futures):
                return True
        return False
