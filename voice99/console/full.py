"""The console for those who look: the table, the transcript and the input line on one screen."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module

from voice99.console import signals
from voice99.console.board import Board
from voice99.console.editor import Editor
from voice99.console.keys import Click, Keystroke, Mouse, Paste, Press, Stroke, Target
from voice99.console.reports import Announce, ConsoleReport, Key, Line
from voice99.console.streams import Output, Report
from voice99.console.terminal import hold_terminal
from voice99.console.transcript import Transcript

_LEFT_ON_SCREEN = 12  # lines of the transcript, after the game
_SETTLING_SECONDS = 0.5  # a double click is quicker than this, and so is seeing what has changed
_ARMED_SECONDS = 10  # a later click may be one that only brings the window to the front


class FullConsole:
    scripted = False
    ending_on_signals = staticmethod(signals.ending_on_signals)

    def __init__(self, completions: Sequence[str]) -> None:
        self._editor = Editor(completions)
        self._pointer = Pointer(self._editor)
        self._output = Output()
        self._transcript = Transcript()
        self._board = Board()
        self._note = ""  # the answer to the last key, where the screen does not show it otherwise
        self._redraw: Callable[[], None] = lambda: None
        self._finished = False

    async def run(self, report: Report) -> None:
        try:
            # The first words are being spoken meanwhile.
            await asyncio.to_thread(import_module, "voice99.console.screen")
            await self._serve(report)
            report(Key.END_OF_INPUT)
        finally:
            self.privacy(False)
            self._finished = True
            self._output.send("")  # if the terminal has gone, drop what the screen left unsent
            entries = list(self._transcript.entries)
            for entry in entries[-max(_LEFT_ON_SCREEN, self._transcript.passage) :]:
                self._output.line(f"> {entry.text}" if entry.typed else entry.text)

    def write(self, line: str) -> None:
        if self._finished:
            self._output.line(line)
        else:
            self._transcript.add(line)
            self._redraw()

    def privacy(self, on: bool) -> None:
        self._editor.privacy(on)
        self._transcript.privacy(on)
        self._note = ""
        self._redraw()

    def show(self, board: Board) -> None:
        if board != self._board:
            self._transcript.is_news |= board.plays != self._board.plays
            self._board = board
            self._editor.offer(board.offered, board.prompt)
            self._redraw()

    def want_line(self) -> None:
        """A person types when they like."""

    async def _serve(self, report: Report) -> None:
        from voice99.console.layout import Layout
        from voice99.console.rows import Row, targets_in
        from voice99.console.screen import Screen

        def draw(width: int, height: int) -> list[Row]:
            layout = Layout(width, height, self._output.encoding)
            note = self._note or self._pointer.hint
            rows = layout.draw(self._board, self._transcript, self._editor, note)
            self._pointer.drawn(self._board, targets_in(rows))
            return rows

        def press(stroke: Stroke) -> None:
            if stroke is Press.CONTROL_L:
                screen.clear()
            self._press(stroke, report)

        screen = Screen(draw)
        self._redraw = screen.redraw
        await hold_terminal(self._editor, press, screen.run)

    def _press(self, stroke: Stroke, report: Report) -> None:
        editor = self._editor
        for item in (
            self._press_key(stroke) if isinstance(stroke, Keystroke) else self._point(stroke)
        ):
            if isinstance(item, Line) and item.text:
                self._transcript.add(item.text, typed=True)
            elif isinstance(item, Announce) and editor.selected is None:
                self._note = "" if item.text == editor.text else item.text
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
            transcript.pages_back = transcript.passage = 0  # the table gets its room back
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
    """In a game, one click selects, and only a second, deliberate one sends."""

    def __init__(self, editor: Editor, clock: Callable[[], float] = time.monotonic) -> None:
        self._editor, self._clock = editor, clock
        self._board = Board()  # as it is on the screen
        self._targets: Mapping[Click, Target] = {}
        self._unsettled_at = -math.inf
        self._armed_at: float | None = None  # when the selected choice was last clicked

    @property
    def hint(self) -> str:
        is_armed = self._armed_at is not None and self._editor.choice
        return "Click it once more, or press Enter. Escape puts it back." if is_armed else ""

    def drawn(self, board: Board, targets: Mapping[Click, Target]) -> None:
        if _differ(board, self._board):
            self.unsettle()
        self._board, self._targets = board, targets

    def disarm(self) -> None:
        self._armed_at = None

    def unsettle(self) -> None:
        """The next moment's click was not aimed at what it will hit."""
        self._unsettled_at, self._armed_at = self._clock(), None

    def click(self, click: Click, board: Board) -> list[ConsoleReport]:
        editor, now = self._editor, self._clock()
        armed_at, self._armed_at = self._armed_at, None
        if click not in self._targets or _differ(board, self._board):
            return []
        index, press = self._targets[click]
        if press is not Press.ENTER:  # a setting's arrows may be clicked as fast as one likes
            editor.select(index)
            return editor.press(press)
        if now - self._unsettled_at < _SETTLING_SECONDS:
            return []
        waited = now - armed_at if armed_at is not None and index == editor.selected else math.inf
        if not (board.total or board.offered[index].more):  # a menu, where no card is at stake
            editor.select(index)
        elif not _SETTLING_SECONDS <= waited <= _ARMED_SECONDS:
            self._armed_at = now
            return [] if waited < _SETTLING_SECONDS else [Key.ANY, *editor.select(index)]
        self.unsettle()
        return editor.press(Press.ENTER)


def _differ(board: Board, other: Board) -> bool:
    return (board.offered, board.prompt) != (other.offered, other.prompt)
