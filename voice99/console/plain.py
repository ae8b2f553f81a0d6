"""The console for screen readers and braille. It reads every key, and never redraws a line."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from voice99.console.editor import Keystroke, Press, Stroke
from voice99.console.reports import Announce, Line, Report
from voice99.console.streams import send_escape_codes, takes_escape_codes
from voice99.console.terminal import TerminalConsole
from voice99.text.printable import showable

# The cursor stays at the end of the line, because showing it elsewhere would mean redrawing.
_CURSOR_KEYS = (Press.LEFT, Press.RIGHT, Press.HOME, Press.END)
_USUAL_ROWS = 24
_TO_SECOND_SCREEN = "\x1b[?1049h\x1b[H"
# This erases up to the cursor first, for a terminal that has only one screen.
_TO_FIRST_SCREEN = "\x1b[1J\x1b[H\x1b[?1049l"


class PlainConsole(TerminalConsole):
    def __init__(self, completions: Sequence[str]) -> None:
        super().__init__(completions)
        self._echoed = ""  # The typed text on the terminal's last, unfinished line.
        self._is_private = self._on_second_screen = False

    async def run(self, report: Report) -> None:
        try:
            await super().run(report)
        finally:
            self._end_line()

    def write(self, line: str) -> None:
        super().write(line)
        # Half-typed text is shown again only at the next key. If it came back after every line, a
        # screen reader would read it out each time.
        self._end_line()
        self._use_second_screen(self._is_private)
        self._output.line(line)

    def privacy(self, on: bool) -> None:
        super().privacy(on)
        self._is_private = on
        if not on:
            self._use_second_screen(False)

    def keep_still(self, note: str) -> bool:
        if (is_new := super().keep_still(note)) and note:
            self._end_line()
            self._use_second_screen(False)
        return is_new

    async def _display(self) -> None:
        await self._output.lost.wait()

    async def _hold_terminal(self, report: Report) -> int | None:
        try:
            return await super()._hold_terminal(report)
        finally:
            self._use_second_screen(False)  # The shell must not inherit a hand, as after Ctrl-Z.

    def _use_second_screen(self, wanted: bool) -> None:
        """Private lines go on the terminal's second screen, which has no scrollback.

        The first screen is emptied beforehand, or a screen reader would read it all again when it
        comes back. A terminal that only appends is emptied afterwards, which is all that it allows.
        """
        if wanted == self._on_second_screen:
            return
        self._on_second_screen = wanted
        self._end_line()
        can_switch = takes_escape_codes()
        with suppress(AttributeError, OSError, ValueError):  # The output is not a terminal.
            if wanted if can_switch else not wanted:
                rows = os.get_terminal_size(sys.stdout.fileno()).lines or _USUAL_ROWS
                self._output.send("\n" * rows)
            send_escape_codes(_TO_SECOND_SCREEN if wanted else _TO_FIRST_SCREEN)

    def _press(self, stroke: Stroke, report: Report) -> None:
        if not isinstance(stroke, Keystroke):
            return
        editor = self._editor
        before, choice = editor.text, editor.choice
        moves_cursor = stroke in _CURSOR_KEYS and not editor.setting
        for item in editor.press(Press.OTHER if moves_cursor else stroke):
            if isinstance(item, Line):
                is_written = choice is not None and choice.spoken.lower() == item.text
                self._echo("" if is_written else item.text)
                self._end_line()
            elif isinstance(item, Announce) and item.text != editor.text:
                self.write(item.text)
            report(item)
        if stroke in (Press.ESCAPE, Press.CONTROL_Z):
            self._end_line()
        elif editor.text != before:
            self._echo(editor.text, erasing=stroke is Press.BACKSPACE)

    def _echo(self, text: str, erasing: bool = False) -> None:
        """Show `text` as the typed line. It takes a new line if it can't extend the old one."""
        self._use_second_screen(self._is_private)
        text = showable(text, self._output.encoding)
        gone = self._echoed[len(text) :]
        if erasing and gone and gone.isascii():
            self._output.send("\b \b" * len(gone))  # A terminal's own echo erases this way.
        else:
            if not text.startswith(self._echoed):
                self._end_line()
            self._output.send(text[len(self._echoed) :])
        self._echoed = text

    def _end_line(self) -> None:
        if self._echoed:
            self._echoed = ""
            self._output.send("\n")
