"""Decides what goes on the terminal, so that beside a screen reader each line is heard once.

A reader speaks all new text in a terminal, and can't be asked not to. So while one runs and the
game has a voice, the terminal is kept still and the lines are held back. The other way round would
not do: a reader is silent about a window that is not in front, and can't be paced or cut short.
"""

from collections import deque
from typing import TYPE_CHECKING

from voice99.console.reports import Announce, ConsoleReport, Key, Typed
from voice99.dialogue.stage import Stage

if TYPE_CHECKING:
    from voice99.audio.reader_watch import ReaderWatch
    from voice99.console.scripted import ScriptedConsole
    from voice99.console.terminal import TerminalConsole

STILL = "Speech only. Control L shows the text."
_LINES_ON_SCREEN = 24


class Display:
    def __init__(
        self, console: "TerminalConsole | ScriptedConsole", watch: "ReaderWatch", stage: Stage
    ) -> None:
        self._console, self._watch, self._stage = console, watch, stage
        self.could_keep_still = self._is_holding = False
        self._held: deque[str] = deque(maxlen=_LINES_ON_SCREEN)
        self._shown: deque[str] = deque(maxlen=_LINES_ON_SCREEN)

    @property
    def readable(self) -> str:
        """The game's text that a screen reader has before it, and could say at any moment."""
        if self._is_holding or not self._watch.present:
            return ""
        return "\n".join([*(() if self._console.scripted else self._console.buttons), *self._shown])

    def update(self, *, muted: bool) -> None:
        """Keep the terminal still, or show what was held back, as things now stand."""
        console, watch = self._console, self._watch
        watch.game_was_active.set()
        if console.scripted or not console.writes_to_terminal:
            return
        present, was_holding = watch.present, self._is_holding
        self.could_keep_still = watch.game_speaks and not muted and present is not False
        self._is_holding = self.could_keep_still and not self._stage.settings.screen_text
        note = STILL if self._is_holding and present else ""
        if console.keep_still(note) and note:
            self._reader_gets(note)
        if was_holding and muted:  # these have been heard, and the reader would say them again
            self._held.clear()
        while self._held and not self._is_holding:
            self.write(self._held.popleft())

    def write(self, line: str, *, is_spoken: bool = True) -> None:
        if self._is_holding and is_spoken:
            self._held.append(line)
        else:
            self._reader_gets(line)
            self._console.write(line)

    def privacy(self, on: bool) -> None:
        if not on:
            self._held.clear()
        if not self._console.scripted:
            self._console.privacy(on)

    def note(self, report: ConsoleReport) -> None:
        """Take in what a key has done, which a screen reader responds to as well."""
        match report:
            case Key.ANY:
                self._watch.key_pressed()
            case Typed():
                self._watch.typed()
            case Announce(text) if not self._is_holding:
                self._reader_gets(text)

    def _reader_gets(self, text: str) -> None:
        self._shown.append(text)
        self._watch.shown(text, self._stage.settings.rate)
