"""Decides what goes on the terminal, so that beside a screen reader each line is heard once.

A reader speaks all new text in a terminal, and can't be asked not to. So while one runs and the
game has a voice, the terminal is kept still and the lines are held back. The other way round would
not do: a reader is silent about a window that is not in front, and can't be paced or cut short.
"""

from collections import deque
from typing import TYPE_CHECKING

from voice99.console.reports import Announce, ConsoleReport, Key, Typed
from voice99.language.phrasing import screen_reader

if TYPE_CHECKING:
    from voice99.audio.reader_watch import ReaderWatch
    from voice99.console.scripted import ScriptedConsole
    from voice99.console.terminal import TerminalConsole

_LINES_HELD = 24  # the reader will read them all when they are shown


class Display:
    def __init__(
        self, console: "TerminalConsole | ScriptedConsole", watch: "ReaderWatch | None"
    ) -> None:
        self._console, self._watch = console, watch
        self._held: deque[str] = deque(maxlen=_LINES_HELD)
        self._is_holding = False
        self._is_asked_for = False  # the player wants the text, even if it is read twice

    @property
    def is_read_aloud(self) -> bool:
        """Whether a screen reader has the game's text before it."""
        return bool(self._watch and self._watch.present) and not self._is_holding

    def update(self, *, muted: bool) -> None:
        console, watch = self._console, self._watch
        if console.scripted or not watch:
            return
        present, was_holding = watch.present, self._is_holding
        is_spoken = watch.game_speaks and not muted
        self._is_holding = is_spoken and present is not False and not self._is_asked_for
        note = screen_reader.STILL if self._is_holding and present else ""
        if console.keep_still(note):
            watch.shown(note)
        if was_holding and muted:  # these have been heard, and the reader would say them again
            self._held.clear()
        while self._held and not self._is_holding:
            self.write(self._held.popleft())

    def write(self, line: str) -> None:
        if self._is_holding:
            self._held.append(line)
            return
        if self._watch:
            self._watch.shown(line)
        self._console.write(line)

    def privacy(self, on: bool) -> None:
        if not on:
            self._held.clear()
        if not self._console.scripted:
            self._console.privacy(on)

    def note(self, report: ConsoleReport) -> None:
        """Take in what a key has done, which a screen reader responds to as well."""
        if not (watch := self._watch):
            return
        match report:
            case Key.ANY:
                watch.key_pressed()
            case Key.SCREEN if watch.present:
                self._is_asked_for = not self._is_asked_for
            case Typed():
                watch.typed()
            case Announce(text) if not self._is_holding:
                watch.shown(text)
