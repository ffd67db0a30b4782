"""Stop sequences, wherever tokens split them."""


class StopFilter:
    def __init__(self, stops: tuple[str, ...]) -> None:
        self._stops = stops
        self._held = ""
        self.stopped: str | None = None
        """The sequence that was found."""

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
