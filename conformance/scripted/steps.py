"""Turns a script into steps: after these last tokens, say that one.

The model remembers only its last WINDOW tokens, so no window may come twice. Where one would, the
repeat is split into tokens differently. Its text stays the same.
"""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from conformance.core.errors import ScriptError
from conformance.scripted.boundaries import Segment
from conformance.scripted.dialects.pieces import Piece, joined
from conformance.scripted.scripts import PromptFlag, Script

WINDOW = 4
# After this many tries without progress a marker may be spelt as plain text, and then the search gives up.
TRIES_BEFORE_SPLITTING_MARKERS, MAX_BACKTRACKS = 20_000, 30_000

Window = tuple[bytes, ...]
Versions = dict[frozenset[PromptFlag], tuple[Piece, ...]]


@dataclass(frozen=True)
class TokenStep:
    after: Window
    lacking: frozenset[PromptFlag]
    token: bytes
    instead: tuple[bytes, ...]
    """The next best tokens, for a server that forbids the first."""


@dataclass(frozen=True)
class PromptEnding:
    """The end of one model's prompts, which every script has to allow for."""

    ending: bytes
    """The text that follows the last message."""
    last_token: bytes
    """The last token of `ending`."""
    think_closer: bytes | None
    """The token that closes the think block, if the prompt opens one."""
    alt_think_end: bytes | None
    """The last token of a prompt that opens no think block, in a template that otherwise does."""
    reserved: Collection[bytes]
    """No script may say one of these as a token, because that token is a cue or a control token."""
    other_blocks: tuple[tuple[Window, bytes], ...] = ()
    """The last tokens of each prompt that opens a think block on request, and the token that closes it."""


def steps_of(script: Script, prompt_end: PromptEnding) -> list[TokenStep]:
    steps = _lay_out(script, prompt_end).steps
    answering = [step for step in steps if step.after[:1] == (prompt_end.think_closer,)]
    closers = dict.fromkeys([prompt_end.alt_think_end, *(closer for _, closer in prompt_end.other_blocks)])
    more = [
        replace(step, after=(closer, *step.after[1:]))
        for closer in closers
        if closer and closer != prompt_end.think_closer
        for step in answering
    ]
    for opener, closer in prompt_end.other_blocks:
        # A script that opens the block itself goes on from the prompt's opener as from its own.
        if not any(step.token == opener[0] for step in steps):
            more += [TokenStep(opener, step.lacking, closer, ()) for step in steps if not step.after]
    return steps + more


def written_tokens(script: Script, prompt_end: PromptEnding) -> list[tuple[tuple[Piece, ...], list[bytes]]]:
    """Each version, with the tokens that the model writes for it, up to its end token."""
    layout = _lay_out(script, prompt_end)
    following = {(step.after, step.lacking): step.token for step in layout.steps}
    versions = []
    for lacking, pieces in script.versions.items():
        window: Window = ()
        tokens, left = [], len(joined(pieces))
        while left > 0 and (token := following.get((window, lacking))):
            tokens.append(token)
            window, left = layout.slide(window, token), left - len(token)
        versions.append((pieces, tokens))
    return versions


def _lay_out(script: Script, prompt_end: PromptEnding) -> "_Layout":
    openings = [other[0] for pieces in script.versions.values() for other in (pieces, *pieces[0].otherwise)]
    closes_at_once = any(piece.data == prompt_end.think_closer for piece in openings)
    layout = _Layout(prompt_end, closed_after=() if closes_at_once else None, landmarks=script.landmarks)
    layout.branch((), script.versions)
    return layout


@dataclass
class _Layout:
    prompt_end: PromptEnding
    closed_after: Window | None
    """The window after which the script closes the think block that the prompt opened."""
    landmarks: frozenset[bytes]
    steps: list[TokenStep] = field(default_factory=list)
    futures: dict[Window, memoryview | None] = field(default_factory=dict)
    """Each window in use maps to all that is said after it, or to None if the prompt or the server decides that."""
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
        segment = Segment(shared, final=not any(rest.values()))
        tokens = self._search(window, segment, TRIES_BEFORE_SPLITTING_MARKERS) or self._search(
            window, segment, 0
        )
        if not tokens:
            raise ScriptError(
                f"found no way to split {segment.data[:60]!r} into tokens; remove its `cut` or vary it"
            )
        first, start, path = tokens[0], 0, []
        while start < len(segment.data):
            token = self.successors[window] = tokens.pop(0) if tokens else self.successors[window]
            path.append((window, token, segment.piece_at(start)))
            window, start = self.slide(window, token), start + len(token)
        # A second choice may lead back into this path, so all of the path is laid out first.
        for before, token, piece in path:
            others = [other for other in piece.otherwise if other[0].data != token]
            instead = tuple(self._follow(before, dict.fromkeys(versions, other)) for other in others)
            self.steps += [TokenStep(before, lacking, token, instead) for lacking in versions]
        if not segment.final:
            self.branch(window, rest)
        return first

    def _search(self, window: Window, segment: Segment, tries_before_splitting: int) -> list[bytes]:
        """Searches depth first, and stops at a window that already leads to the same end."""
        furthest = stuck = 0

        def ends(window: Window, start: int) -> Iterator[int]:
            yield from segment.token_ends(start, join_first=self._next_is_taken(window, segment, start))
            if stuck >= tries_before_splitting:
                yield from segment.ends_past_markers(start)

        path = [(window, 0, ends(window, 0))]
        while path:
            window, start, options = path[-1]
            stuck += 1
            if stuck > MAX_BACKTRACKS or (end := next(options, None)) is None:
                path.pop()
                if path:
                    del self.futures[window]
                continue
            token = segment.data[start:end]
            after = self.slide(window, token)
            if token in self.prompt_end.reserved and not segment.piece_at(start).special:
                continue
            arrived = self._arrives(after, segment, end)
            if not arrived:
                if after in self.futures or self._could_follow_prompt(after):
                    continue
                self.futures[after] = segment.future(end)
            if arrived or end == len(segment.data):
                return [segment.data[a:b] for a, b in itertools.pairwise([*(step[1] for step in path), end])]
            path.append((after, end, ends(after, end)))
            if end > furthest:
                furthest, stuck = end, 0
        return []

    def _arrives(self, window: Window, segment: Segment, at: int) -> bool:
        """Whether nothing is left to lay out."""
        if segment.final and at == len(segment.data):
            return True
        return self.futures.get(window) is not None and self.futures[window] == segment.future(at)

    def _next_is_taken(self, window: Window, segment: Segment, start: int) -> bool:
        """Looks one token ahead, so that the boundary that a repeat gives up lies inside the repeat."""
        for _ in range(2):
            if start == len(segment.data):
                return False
            end = segment.piece_end(start)
            window, start = self.slide(window, segment.data[start:end]), end
        return window in self.futures and not self._arrives(window, segment, start)

    def slide(self, window: Window, token: bytes) -> Window:
        if token in self.landmarks:
            return (token,)
        # The window restarts after the think block, so the answer also follows a prompt that closed the block.
        if token == self.prompt_end.think_closer and self.closed_after in (None, window):
            self.closed_after = window
            return (token,)
        return (*window, token)[-WINDOW:]

    def _could_follow_prompt(self, window: Window) -> bool:
        """Whether the end of the prompt and the first tokens of the script would look like `window`."""
        for size, token in enumerate(window, 1):
            before, after = b"".join(window[:size]), window[size:]
            like_prompt = self.prompt_end.ending.endswith(before) or before.endswith(self.prompt_end.ending)
            # Where the prompt ends in one token, the user's last words come before it, and no script has those.
            like_prompt &= size == 1 or token != self.prompt_end.ending
            if token == self.prompt_end.last_token and like_prompt and (not after or after in self.futures):
                return True
        return False
