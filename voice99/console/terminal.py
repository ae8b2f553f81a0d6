"""What the full and plain consoles share: taking over the terminal, and handing it back."""

import asyncio
import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Literal

from voice99.console import streams
from voice99.console.board import Board
from voice99.console.editor import Editor, Press, Stroke
from voice99.console.reports import Key, Report

# No signal tells a background job that it is in the foreground again, so it looks this often.
_BACKGROUND_SECONDS = 0.2
# The keyboard loads after the game's first words, or after this long if they are slow to come.
_FIRST_WORDS_SECONDS = 0.5


class TerminalConsole(ABC):
    scripted: Literal[False] = False

    def __init__(self, completions: Sequence[str]) -> None:
        self._editor = Editor(completions)
        self._output = streams.Output()
        self._has_written = asyncio.Event()

    def write(self, line: str) -> None:
        """Add a line to the transcript. It may be called before `run`, and after it."""
        self._has_written.set()

    def privacy(self, on: bool) -> None:
        """Turning this off wipes all that was written and typed while it was on."""
        self._editor.privacy(on)

    def show(self, board: Board) -> None:
        self._editor.offer(board.offered, board.prompt)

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

    async def _hold_terminal(self, report: Report) -> int | None:
        """Return the signal that suspends or resumes the game, or None if the terminal is lost."""
        endings: asyncio.Queue[int | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def end(caught: int | None = None) -> None:
            loop.call_soon_threadsafe(endings.put_nowait, caught)

        def press(stroke: Stroke) -> None:
            self._press(stroke, report)
            if sys.platform != "win32" and stroke is Press.CONTROL_Z:
                end(signal.SIGTSTP)

        while streams.in_background():
            await asyncio.sleep(_BACKGROUND_SECONDS)
        with streams.handling(("SIGTSTP", "SIGCONT"), end), _raw_mode():
            serving = asyncio.create_task(self._serve(press, end))
            serving.add_done_callback(lambda _: end())
            try:
                return await endings.get()
            finally:
                serving.cancel()
                (outcome,) = await asyncio.gather(serving, return_exceptions=True)
                # An OSError means that the terminal has gone. Any other error is a crash.
                if isinstance(outcome, Exception) and not isinstance(outcome, OSError):
                    raise outcome

    async def _serve(self, press: Callable[[Stroke], None], end: Callable[[], None]) -> None:
        # prompt_toolkit takes 0.1 s to import, so it waits until the first words are on their way
        # to the voice. Keys that are pressed meanwhile stay in the terminal's buffer.
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_WORDS_SECONDS):
                await self._has_written.wait()
        await asyncio.to_thread(import_module, "voice99.console.keyboard")
        from voice99.console.keyboard import reading_keys

        if streams.has_keyboard():  # The terminal may have been closed meanwhile.
            with reading_keys(self._editor, press, end):
                await self._display()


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
