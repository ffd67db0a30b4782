"""One request's way from logits to events. All its state is here, so requests cannot disturb each other."""

import codecs
from typing import Literal

from .conversation import Conversation
from .dialects.base import Parser
from .events import CallEnd, CallStart, Event, Finish, Logprob, Reasoning, Text, Usage
from .sampler import Logits, Sampler, logprob
from .vocabulary import Vocabulary


class StopFilter:
    """Finds stop sequences, wherever tokens split them."""

    def __init__(self, stops: tuple[str, ...]) -> None:
        self._stops = stops
        self._held = ""
        self.stopped: str | None = None
        """The stop sequence that was found."""

    def feed(self, text: str) -> str:
        """Return the text that is now sure to come before any stop sequence."""
        text = self._held + text
        # The first to be completed wins, as it would if the text came a character at a time.
        found = [(at + len(stop), at, stop) for stop in self._stops if (at := text.find(stop)) >= 0]
        if found:
            self.stopped, self._held = min(found)[2], ""
            return text[: min(found)[1]]
        longest = max(map(len, self._stops), default=0)
        starts = range(max(0, len(text) - longest), len(text))
        sure = next((at for at in starts if any(s.startswith(text[at:]) for s in self._stops)), len(text))
        self._held = text[sure:]
        return text[:sure]

    def flush(self) -> str:
        held, self._held = self._held, ""
        return held


class Generation:
    def __init__(
        self,
        conversation: Conversation,
        prompt: list[int],
        limit: int,
        sampler: Sampler,
        parser: Parser,
        vocabulary: Vocabulary,
    ) -> None:
        self.tokens = list(prompt)
        self.cached = 0
        self.finished = False
        self._conversation = conversation
        self._limit = limit
        self._sampler = sampler
        self._parser = parser
        self._vocabulary = vocabulary
        # A token can end in the middle of a character.
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._stops = StopFilter(conversation.stop)
        self._logprobs: list[Logprob] = []
        self._written = 0
        self._reasoned = 0
        self._called = False
        self._in_text = False

    @property
    def started(self) -> bool:
        return self._written > 0

    def step(self, logits: Logits) -> list[Event]:
        token = self._sampler.pick(logits)
        self.tokens.append(token)
        self._written += 1
        if token in self._vocabulary.enders:
            parsed = self._parser.feed(self._decoder.decode(b"", final=True)) + self._parser.close()
            self.finished = True
        else:
            if (wanted := self._conversation.sampling.top_logprobs) is not None:
                self._logprobs.append(logprob(logits, token, wanted, self._vocabulary.pieces))
            parsed = self._parser.feed(self._decoder.decode(self._vocabulary.pieces[token]))
        events = self._filtered(parsed)
        if self.finished:
            return events + self._finish("tool_calls" if self._called else "stop")
        if self._written == self._limit:
            # The parser is not closed: nothing is made up to make a truncated call look whole.
            return events + self._finish("length")
        return events

    def _filtered(self, parsed: list[Event]) -> list[Event]:
        events: list[Event] = []
        for event in parsed:
            if isinstance(event, Text):
                # Stop sequences apply to the answer alone; inside a call they would break its JSON.
                events += self._text(self._stops.feed(event.text))
            else:
                events += [*self._text(self._stops.flush()), event]
                self._in_text = False
            if isinstance(event, Reasoning):
                self._reasoned = self._written
            self._called |= isinstance(event, CallStart)
            if self._stops.stopped or (isinstance(event, CallEnd) and self._conversation.choice.single):
                self.finished = True
                break
        return events

    def _text(self, text: str) -> list[Event]:
        if not text:
            return []
        logprobs, self._logprobs = self._logprobs, []
        if not self._in_text:
            logprobs = _spelling(text, logprobs)
        self._in_text = True
        return [Text(text, tuple(logprobs))]

    def _finish(self, reason: Literal["stop", "tool_calls", "length"]) -> list[Event]:
        self.finished = True
        usage = Usage(len(self.tokens) - self._written, self.cached, self._written, self._reasoned)
        return [*self._text(self._stops.flush()), Finish(reason, usage, self._stops.stopped)]


def _spelling(text: str, logprobs: list[Logprob]) -> list[Logprob]:
    """Leave out the reasoning and markup that came before the tokens of `text`."""
    start = b"".join(entry.piece for entry in logprobs).rfind(text.encode())
    for index, entry in enumerate(logprobs):
        start -= len(entry.piece)
        if start < 0:
            return logprobs[index:]
    return []
