"""Turns a script into steps: after these last tokens, say that one.

The model remembers only its last WINDOW tokens, so no window may come twice. Where one would, the
repeat is split into tokens differently. Its text stays the same.
"""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from conformance.errors import ScriptError
from conformance.scripted.boundaries import Run
from conformance.scripted.scripts import Script, Sign
from conformance.scripted.writing import Piece

WINDOW = 4
# Tries without progress before a marker may be spelt as plain text, and before the search gives up.
_PATIENCE, _DESPAIR = 300, 30_000

Window = tuple[bytes, ...]
Versions = dict[frozenset[Sign], tuple[Piece, ...]]


@dataclass(frozen=True)
class Step:
    after: Window
    lacking: frozenset[Sign]
    token: bytes
    instead: tuple[bytes, ...]
    """The next best tokens, for a server that forbids the first."""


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
    openings = [other[0] for pieces in script.versions.values() for other in (pieces, *pieces[0].otherwise)]
    closes_at_once = any(piece.data == stage.think_closer for piece in openings)
    layout = _Layout(stage, closed_after=() if closes_at_once else None)
    layout.branch((), script.versions)
    if stage.like_closer is None:
        return layout.steps
    answering = [step for step in layout.steps if step.after[:1] == (stage.think_closer,)]
    return layout.steps + [replace(step, after=(stage.like_closer, *step.after[1:])) for step in answering]


@dataclass
class _Layout:
    stage: Stage
    closed_after: Window | None
    """Where the script closes the think block that the prompt opened."""
    steps: list[Step] = field(default_factory=list)
    futures: dict[Window, memoryview | None] = field(default_factory=dict)
    """Each window in use, with all that is said after it; None where that is not settled."""
    successors: dict[Window, bytes] = field(default_factory=dict)

    def branch(self, window: Window, versions: Versions) -> None:
        by_first: dict[Piece, Versions] = {}
        for lacking, pieces in versions.items():
            by_first.setdefault(pieces[0], {})[lacking] = pieces
        for group in by_first.values():
            self._follow(window, group)

    def _follow(self, window: Window, versions: Versions) -> bytes:
        """Lays out versions that begin alike, and gives their first token."""
        columns = zip(*versions.values(), strict=False)
        shared = [same[0] for same in itertools.takewhile(lambda same: len(set(same)) == 1, columns)]
        rest = {lacking: pieces[len(shared) :] for lacking, pieces in versions.items()}
        run = Run(shared, final=not any(rest.values()))
        tokens = self._search(window, run, _PATIENCE) or self._search(window, run, 0)
        if not tokens:
            raise ScriptError(
                f"found no way to split {run.data[:60]!r} into tokens; remove its `cut` or vary it"
            )
        first, start = tokens[0], 0
        while start < len(run.data):
            token = tokens.pop(0) if tokens else self.successors[window]
            others = [other for other in run.piece_at(start).otherwise if other[0].data != token]
            instead = tuple(self._follow(window, dict.fromkeys(versions, other)) for other in others)
            self.steps += [Step(window, lacking, token, instead) for lacking in versions]
            self.successors[window] = token
            window, start = self._slide(window, token), start + len(token)
        if not run.final:
            self.branch(window, rest)
        return first

    def _search(self, window: Window, run: Run, patience: int) -> list[bytes]:
        """Depth first. It stops short on reaching a window that already leads to the same end."""
        furthest = stuck = 0

        def ends(window: Window, start: int) -> Iterator[int]:
            yield from run.token_ends(start, join_first=self._next_is_taken(window, run, start))
            if stuck >= patience:
                yield from run.ends_past_markers(start)

        path = [(window, 0, ends(window, 0))]
        while path:
            window, start, options = path[-1]
            stuck += 1
            if stuck > _DESPAIR or (end := next(options, None)) is None:
                path.pop()
                if path:
                    del self.futures[window]
                continue
            token = run.data[start:end]
            after = self._slide(window, token)
            if token in self.stage.unsayable and not run.piece_at(start).special:
                continue
            arrived = self._arrives(after, run, end)
            if not arrived:
                if after in self.futures or self._could_follow_prompt(after):
                    continue
                self.futures[after] = run.future(end)
            if arrived or end == len(run.data):
                return [run.data[a:b] for a, b in itertools.pairwise([*(step[1] for step in path), end])]
            path.append((after, end, ends(after, end)))
            if end > furthest:
                furthest, stuck = end, 0
        return []

    def _arrives(self, window: Window, run: Run, at: int) -> bool:
        """Whether nothing is left to lay out."""
        if run.final and at == len(run.data):
            return True
        return self.futures.get(window) is not None and self.futures[window] == run.future(at)

    def _next_is_taken(self, window: Window, run: Run, start: int) -> bool:
        """Looks one token ahead, so that the boundary that a repeat gives up lies inside the repeat."""
        for _ in range(2):
            if start == len(run.data):
                return False
            end = run.piece_end(start)
            window, start = self._slide(window, run.data[start:end]), end
        return window in self.futures and not self._arrives(window, run, start)

    def _slide(self, window: Window, token: bytes) -> Window:
        # Forgetting the reasoning lets a prompt that closes the think block itself lead into the answer.
        if token == self.stage.think_closer and self.closed_after in (None, window):
            self.closed_after = window
            return (token,)
        return (*window, token)[-WINDOW:]

    def _could_follow_prompt(self, window: Window) -> bool:
        """Whether the end of the prompt and the first tokens of the script would look like `window`."""
        for size, token in enumerate(window, 1):
            before, after = b"".join(window[:size]), window[size:]
            like_prompt = self.stage.ending.endswith(before) or before.endswith(self.stage.ending)
            if token == self.stage.last_token and like_prompt and (not after or after in self.futures):
                return True
        return False
