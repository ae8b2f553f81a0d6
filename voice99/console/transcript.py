"""The full console's record of what was said and typed, and how far it is paged back."""

import time
from collections import deque

_LINES_KEPT = 500
_PAUSE_SECONDS = 0.25  # Lines that come closer together than this are one passage.

Entry = tuple[str, str]  # A style and a line.


class Transcript:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=_LINES_KEPT)
        self.passage = 0  # The number of entries in the latest passage.
        self.is_news = False  # The latest passage tells of plays, which the table shows too.
        self.pages_back = 0
        self._added_at = 0.0
        self._public: deque[Entry] | None = None  # The entries from before privacy went on.

    def privacy(self, on: bool) -> None:
        """When privacy goes off, forget all that was added while it was on."""
        if on and self._public is None:
            self._public = self.entries.copy()
        elif not on and self._public is not None:
            self.entries, self._public = self._public, None
            self.passage = self.pages_back = 0

    def add(self, text: str, typed: bool = False) -> None:
        now = time.monotonic()
        if typed or now - self._added_at > _PAUSE_SECONDS:
            self.passage, self.is_news = 0, False
        self._added_at = now
        self.entries.append(("typed", f"> {text}") if typed else ("", text))
        self.passage = min(self.passage + 1, len(self.entries))
        self.pages_back = 0
