"""The console for screen readers and braille: it hears every key, and only ever appends."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from voice99.console import signals
from voice99.console.board import Board
from voice99.console.editor import Editor
from voice99.console.keys import Keystroke, Press, Stroke
from voice99.console.reports import Announce, Key, Line
from voice99.console.streams import Output, Report
from voice99.console.terminal import hold_terminal
from voice99.text.printable import showable

_CURSOR_KEYS = (Press.LEFT, Press.RIGHT, Press.HOME, Press.END)  # their effect could not be shown
_USUAL_ROWS = 24


class PlainConsole:
    scripted = False
    ending_on_signals = staticmethod(signals.ending_on_signals)

    def __init__(self, completions: Sequence[str]) -> None:
        self._editor = Editor(completions)
        self._output = Output()
        self._echoed = ""  # what stands on the unfinished last line
        self._is_private = False

    async def run(self, report: Report) -> None:
        def press(stroke: Stroke) -> None:
            if isinstance(stroke, Keystroke):
                moves_cursor = stroke in _CURSOR_KEYS and not self._editor.setting
                self._press(Press.OTHER if moves_cursor else stroke, report)

        try:
            await hold_terminal(self._editor, press, self._output.lost.wait)
            report(Key.END_OF_INPUT)
        finally:
            self.privacy(False)
            self._end_line()

    def write(self, line: str) -> None:
        """What was being typed is shown again at the next key, so that it is read out once."""
        self._end_line()
        self._output.line(line)

    def privacy(self, on: bool) -> None:
        """Lines can't be taken back, so blank ones push them off the top of the terminal."""
        self._editor.privacy(on)
        if self._is_private and not on:
            self._end_line()
            with suppress(AttributeError, OSError, ValueError):  # the output is no terminal
                rows = os.get_terminal_size(sys.stdout.fileno()).lines or _USUAL_ROWS
                self._output.send("\n" * rows)
        self._is_private = on

    def show(self, board: Board) -> None:
        self._editor.offer(board.offered, board.prompt)

    def want_line(self) -> None:
        """A person types when they like."""

    def _press(self, stroke: Keystroke, report: Report) -> None:
        before, choice = self._editor.text, self._editor.choice
        for item in self._editor.press(stroke):
            if isinstance(item, Line):
                is_written = choice is not None and choice.spoken.lower() == item.text
                self._echo("" if is_written else item.text)
                self._end_line()
            elif isinstance(item, Announce) and item.text != self._editor.text:
                self.write(item.text)
            report(item)
        if stroke in (Press.ESCAPE, Press.CONTROL_Z):
            self._end_line()
        elif self._editor.text != before:
            self._echo(self._editor.text, erasing=stroke is Press.BACKSPACE)

    def _echo(self, text: str, erasing: bool = False) -> None:
        text = showable(text, self._output.encoding)
        gone = self._echoed[len(text) :]
        if erasing and gone and gone.isascii():
            self._output.send("\b \b" * len(gone))  # as the terminal's own echo does
        else:
            if not text.startswith(self._echoed):
                self._end_line()
            self._output.send(text[len(self._echoed) :])
        self._echoed = text

    def _end_line(self) -> None:
        if self._echoed:
            self._echoed = ""
            self._output.send("\n")
