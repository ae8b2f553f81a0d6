"""What the full and plain consoles share: taking over the terminal, and handing it back."""

import asyncio
import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Literal, TypeVar

from voice99.console import streams
from voice99.console.board import Board
from voice99.console.editor import Editor, Keystroke, Press, Stroke
from voice99.console.reports import Key, Line, Report, Typed
from voice99.text.printable import showable

# No signal tells a background job that it is in the foreground again, so it looks this often.
_BACKGROUND_SECONDS = 0.2
# The keyboard loads after the game's first words, or after this long if they are slow to come.
_FIRST_WORDS_SECONDS = 0.5
_T = TypeVar("_T")


class TerminalConsole(ABC):
    scripted: Literal[False] = False
    buttons: Sequence[str] = ()  # The labels of the choices that are drawn.

    def __init__(self, completions: Sequence[str]) -> None:
        self.writes_to_terminal = streams.is_terminal(sys.stdout)
        self._editor = Editor(completions)
        self._output = streams.Output()
        self._has_written = asyncio.Event()
        self._still_note = ""
        self._still_echo = 0  # The number of typed characters on a still terminal.
        self._note_changed = asyncio.Event()

    def write(self, line: str) -> None:
        """Add a line to the transcript. It may be called before `run`, and after it."""
        self._erase_still_echo(self._still_echo)
        self._has_written.set()

    def privacy(self, on: bool) -> None:
        """Turning this off wipes all that was written and typed while it was on."""
        self._editor.privacy(on)

    def show(self, board: Board) -> None:
        self._editor.offer(board.offered, board.prompt)

    def keep_still(self, note: str) -> bool:
        """Show `note` in place of the game, or with no note, go back. True if that is a change."""
        is_new, self._still_note = note != self._still_note, note
        if is_new:
            self._erase_still_echo(self._still_echo)
            self._has_written.set()
            self._note_changed.set()
        return is_new

    async def run(self, report: Report) -> None:
        """Serve the terminal until cancelled or lost, then leave it as it was found."""
        try:
            while caught := await self._hold_terminal(report):
                if sys.platform != "win32" and caught == signal.SIGTSTP:
                    # Stop the whole job. If only this process stopped, the shell would still wait.
                    os.killpg(0, signal.SIGTSTP)
            report(Key.END_OF_INPUT)
        finally:
            self.privacy(False)

    @abstractmethod
    async def _display(self) -> None:
        """Show the game until the output is lost. This starts afresh after each suspension."""

    @abstractmethod
    def _press(self, stroke: Stroke, report: Report) -> None: ...

    def _press_while_still(self, stroke: Keystroke, report: Report) -> None:
        """Typed keys are shown, because NVDA speaks them only once the terminal has changed.

        A finished line is erased, as it may name a card that the next player must not see.
        """
        for item in self._editor.press(stroke):
            if isinstance(item, Typed) and item.erased:
                self._erase_still_echo(len(item.text))
            elif isinstance(item, Typed):
                self._still_echo += len(text := showable(item.text, self._output.encoding))
                self._output.send(text)
            elif isinstance(item, Line) or item is Key.BACK:
                self._erase_still_echo(self._still_echo)
            report(item)

    def _erase_still_echo(self, count: int) -> None:
        if count := min(count, self._still_echo):
            self._still_echo -= count
            self._output.send("\b \b" * count)

    async def _hold_terminal(self, report: Report) -> int | None:
        """Return the signal that suspends or resumes the game, or None if the terminal is lost."""
        endings: asyncio.Queue[int | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def end(caught: int | None = None) -> None:
            loop.call_soon_threadsafe(endings.put_nowait, caught)

        def press(stroke: Stroke) -> None:
            if not self._still_note:
                self._press(stroke, report)
            elif isinstance(stroke, Keystroke):
                self._press_while_still(stroke, report)
            if sys.platform != "win32" and stroke is Press.CONTROL_Z:
                end(signal.SIGTSTP)

        while streams.in_background():
            await asyncio.sleep(_BACKGROUND_SECONDS)
        with streams.handling(("SIGTSTP", "SIGCONT"), end), _raw_mode():
            return await _until(endings.get(), self._serve(press, end))

    async def _serve(self, press: Callable[[Stroke], None], end: Callable[..., None]) -> None:
        # prompt_toolkit takes 0.1 s to import, so it waits until the first words are on their way
        # to the voice. Keys that are pressed meanwhile stay in the terminal's buffer.
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_WORDS_SECONDS):
                await self._has_written.wait()
        await asyncio.to_thread(import_module, "voice99.console.keyboard")
        from voice99.console.keyboard import reading_keys

        if not streams.has_keyboard():  # The terminal may have been closed meanwhile.
            return
        # Only the drawing starts afresh. A new reader would lose the keys that are on their way.
        with reading_keys(self._editor, press, end):
            while await self._show_until_changed():
                pass

    async def _show_until_changed(self) -> bool | None:
        self._note_changed.clear()
        if note := self._still_note:
            self._output.line(note)
        showing = self._output.lost.wait() if note else self._display()
        return await _until(self._note_changed.wait(), showing)


async def _until(ending: Awaitable[_T], work: Awaitable[object]) -> _T | None:
    """Do `work` until `ending` comes, and return that. If the work stops first, return None."""
    tasks = (ended := asyncio.ensure_future(ending)), asyncio.ensure_future(work)
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return ended.result() if ended.done() else None
    finally:
        for task in tasks:
            task.cancel()
        _, outcome = await asyncio.gather(*tasks, return_exceptions=True)
        # An OSError means that the terminal has gone. Any other error is a crash.
        if isinstance(outcome, Exception) and not isinstance(outcome, OSError):
            raise outcome


@contextmanager
def _raw_mode() -> Iterator[None]:
    """Have a POSIX terminal pass on each key at once, and echo none.

    prompt_toolkit could do this too, but not before it is imported. Windows needs nothing so
    early, because it echoes keys only while a program is reading them.
    """
    if sys.platform == "win32":
        yield
        return
    import termios

    terminal, before = sys.stdin.fileno(), None
    with suppress(termios.error):  # The terminal has gone, and `_serve` will notice.
        before, mode = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        mode[0] &= ~(termios.IXON | termios.ICRNL)
        mode[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        termios.tcsetattr(terminal, termios.TCSANOW, mode)
    try:
        yield
    finally:
        # A background job that changed the mode would be stopped by the system.
        if before and not streams.in_background():
            with suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSANOW, before)
