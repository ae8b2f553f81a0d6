"""The console for people who look at the screen. It shows the table, and takes the mouse."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from voice99.console.board import Board, Choice
from voice99.console.editor import Click, Editor, Keystroke, Mouse, Paste, Press, Stroke, Target
from voice99.console.reports import Announce, ConsoleReport, Key, Line, Report
from voice99.console.terminal import TerminalConsole
from voice99.console.transcript import Transcript

if TYPE_CHECKING:
    from voice99.console.screen import Screen

_ANSWER_SECONDS = 0.03  # Drawing waits this long after Enter, or it would delay the spoken answer.
_LINES_LEFT_AT_EXIT = 12
# A click this soon after another, or after the screen changed, was not aimed at what it hits.
_SETTLING_SECONDS = 0.5
# A second click that comes later than this may only be meant to bring the window to the front.
_ARMED_SECONDS = 10


class FullConsole(TerminalConsole):
    def __init__(self, completions: Sequence[str]) -> None:
        super().__init__(completions)
        self._pointer = Pointer(self._editor)
        self._transcript = Transcript()
        self._board = Board()
        self._note = ""  # A reply to the last key, shown in place of the list of keys.
        self._screen: Screen | None = None
        self._finished = False
        self._line_sent_at = 0.0

    async def run(self, report: Report) -> None:
        """When the screen closes, leave the end of the transcript in the terminal."""
        try:
            await super().run(report)
        finally:
            self._finished = True
            self._output.send("")  # If the terminal has gone, this discards the unsent drawing.
            if not self._still_note:
                lines = max(_LINES_LEFT_AT_EXIT, self._transcript.passage)
                for _, line in list(self._transcript.entries)[-lines:]:
                    self._output.line(line)

    def write(self, line: str) -> None:
        super().write(line)
        if self._finished or self._still_note:
            self._output.line(line)
        self._transcript.add(line)
        self._pointer.answered()
        self._redraw()

    def privacy(self, on: bool) -> None:
        super().privacy(on)
        self._transcript.privacy(on)
        self._note = ""
        self._redraw()

    def show(self, board: Board) -> None:
        if board != self._board:
            super().show(board)
            self._transcript.is_news |= board.plays != self._board.plays
            self._board, self.buttons = board, [each.label for each in board.offered]
            self._redraw()

    def _redraw(self) -> None:
        if self._screen:
            wait = self._line_sent_at + _ANSWER_SECONDS - time.monotonic()
            asyncio.get_running_loop().call_later(wait, self._screen.invalidate)

    async def _display(self) -> None:
        from voice99.console.drawing import Row, targets_in
        from voice99.console.screen import Layout, Screen

        def draw(width: int, height: int) -> list[Row]:
            layout = Layout(width, height, self._output.encoding)
            note = self._note or self._pointer.hint
            rows = layout.draw(self._board, self._transcript, self._editor, note)
            self._pointer.drawn(self._board, targets_in(rows))
            return rows

        self._screen = Screen(draw)
        await self._screen.show()

    def _press(self, stroke: Stroke, report: Report) -> None:
        if stroke is Press.CONTROL_L and self._screen:
            self._screen.renderer.clear()
        reports = self._press_key(stroke) if isinstance(stroke, Keystroke) else self._point(stroke)
        for item in reports:
            if isinstance(item, Line) and item.text:
                self._transcript.add(item.text, typed=True)
                self._line_sent_at = time.monotonic()
            elif isinstance(item, Announce) and self._editor.selected is None:
                self._note = "" if item.text == self._editor.text else item.text
            report(item)
        self._redraw()

    def _press_key(self, stroke: Keystroke) -> list[ConsoleReport]:
        editor, transcript = self._editor, self._transcript
        self._pointer.disarm()
        if not (isinstance(stroke, Paste) and editor.holds_paste):
            self._note = ""
        if stroke in (Press.LEFT, Press.RIGHT) and not (editor.text or editor.setting):
            self._page(back=stroke is Press.LEFT)
        elif stroke in (Press.UP, Press.DOWN, Press.ESCAPE):
            transcript.pages_back = transcript.passage = 0  # This gives the table its room back.
        return editor.press(stroke)

    def _point(self, stroke: Mouse | Click) -> list[ConsoleReport]:
        if isinstance(stroke, Click):
            self._note = ""
            return self._pointer.click(stroke, self._board)
        if stroke is Mouse.FOCUS:
            self._pointer.unsettle()
        else:
            self._page(back=stroke is Mouse.WHEEL_UP)
        return []

    def _page(self, back: bool) -> None:
        self._transcript.pages_back = max(self._transcript.pages_back + (1 if back else -1), 0)


class Pointer:
    """Decides what a click does, so that no stray click can play a card.

    In a game, the first click selects a choice and arms it, and a second, separate click sends it.
    """

    def __init__(self, editor: Editor, clock: Callable[[], float] = time.monotonic) -> None:
        self._editor, self._clock = editor, clock
        self._board = Board()  # The board as it was last drawn.
        self._targets: Mapping[Click, Target] = {}
        self._unsettled_at = -math.inf
        self._armed_at: float | None = None  # When the selected choice was last clicked.
        self._sent: Choice | None = None  # The choice that was clicked and has had no answer yet.

    @property
    def hint(self) -> str:
        is_armed = self._armed_at is not None and self._editor.choice
        return "Click it once more, or press Enter. Escape puts it back." if is_armed else ""

    def drawn(self, board: Board, targets: Mapping[Click, Target]) -> None:
        if _differ(board, self._board):
            self.unsettle()
        self._board, self._targets = board, targets

    def answered(self) -> None:
        """Over a slow line, the first sign that a click has worked may come just before another."""
        if self._sent:
            self._sent = None
            self.unsettle()

    def disarm(self) -> None:
        self._armed_at = None

    def unsettle(self) -> None:
        """Ignore clicks for a moment, because what lies under the pointer has just changed."""
        self._unsettled_at, self._armed_at = self._clock(), None

    def click(self, click: Click, board: Board) -> list[ConsoleReport]:
        editor, now = self._editor, self._clock()
        armed_at, self._armed_at = self._armed_at, None
        if click not in self._targets or _differ(board, self._board):
            return []
        index, press = self._targets[click]
        if press is not Press.ENTER:  # A setting's arrows take clicks at any speed.
            editor.select(index)
            return editor.press(press)
        if now - self._unsettled_at < _SETTLING_SECONDS or board.offered[index] == self._sent:
            return []
        waited = now - armed_at if armed_at is not None and index == editor.selected else math.inf
        if board.total is None and not board.offered[index].more:
            editor.select(index)  # In a menu no card is at stake, so one click is enough.
        elif not _SETTLING_SECONDS <= waited <= _ARMED_SECONDS:
            self._armed_at = now
            return [] if waited < _SETTLING_SECONDS else [Key.ANY, *editor.select(index)]
        self.unsettle()
        self._sent = board.offered[index]
        return editor.press(Press.ENTER)


def _differ(board: Board, other: Board) -> bool:
    return (board.offered, board.prompt) != (other.offered, other.prompt)
