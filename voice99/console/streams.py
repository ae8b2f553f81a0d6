"""The standard streams, and the signals that suspend or end the game."""

import asyncio
import os
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from voice99.text.printable import showable

_SMALLEST_SCREEN = (30, 8)  # Columns and rows.
_READER_SECONDS = 1  # How long a game that was told to end waits for its output to be read.


def has_keyboard() -> bool:
    return is_terminal(sys.stdin)


def _moves_cursor() -> bool:
    """Whether output goes to a terminal that can do more than append text."""
    kind = os.environ.get("TERM", "windows" if sys.platform == "win32" else "")
    return kind.lower() not in ("", "dumb", "unknown") and is_terminal(sys.stdout)


def takes_escape_codes() -> bool:
    if sys.platform == "win32":
        from prompt_toolkit.output.windows10 import is_win_vt100_enabled

        return _moves_cursor() and is_win_vt100_enabled()
    return _moves_cursor()


def send_escape_codes(codes: str) -> None:
    """Windows obeys these codes only in a mode that prompt_toolkit switches on for each write."""
    from prompt_toolkit.output import create_output

    if takes_escape_codes():
        output = create_output()
        output.write_raw(codes)
        output.flush()


def has_screen() -> bool:
    """Whether output goes to a terminal that can move its cursor and has room for a table."""
    if not _moves_cursor():
        return False
    size = os.get_terminal_size(sys.stdout.fileno())
    # A terminal that does not know its size says 0, and is most likely 80 by 24.
    return not any(0 < has < needs for has, needs in zip(size, _SMALLEST_SCREEN, strict=True))


def is_terminal(stream: TextIO | None) -> bool:
    with suppress(OSError, ValueError):
        if stream is None or not stream.isatty():
            return False
        if sys.platform == "win32":  # There, `isatty` is true of any character device, even NUL.
            import ctypes
            import msvcrt

            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
            return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
        return True
    return False


def in_background() -> bool:
    """Whether a shell has given the terminal to another job."""
    if sys.platform != "win32":
        with suppress(OSError):  # The terminal has gone, or it has no job control.
            return os.tcgetpgrp(sys.stdin.fileno()) not in (0, os.getpgrp())
    return False


class Output:
    """Standard output, flushed at each write. A failed write sets `lost` and raises nothing."""

    def __init__(self) -> None:
        self.encoding: str = getattr(sys.stdout, "encoding", None) or "utf-8"
        self.lost = asyncio.Event()

    def line(self, text: str) -> None:
        self.send(showable(text, self.encoding) + "\n")

    def send(self, text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except (AttributeError, OSError, ValueError):  # The output is closed, or never opened.
            discard_output()
            self.lost.set()


def _discard_if_stalled(*_: object) -> None:
    with suppress(OSError, TypeError, ValueError):
        if not select.select([], [sys.stdout], [], 0)[1]:
            discard_output()


def discard_output() -> None:
    """Point broken output at the null device, or Python would fail to flush it at exit."""
    with suppress(AttributeError, OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


@contextmanager
def handling(names: Iterable[str], handler: Callable[[int], object]) -> Iterator[None]:
    """Call `handler` on the named signals, and put the old handlers back afterwards.

    The handler can run at any moment, even during a blocked write. Signals that this system
    lacks are skipped, and so are all of them outside the main thread.
    """
    loop = asyncio.get_running_loop()
    is_main = threading.current_thread() is threading.main_thread()
    with ExitStack() as undo:
        for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
            if not is_main or (before := signal.getsignal(number)) is None:
                continue
            undo.callback(signal.signal, number, before)
            if sys.platform != "win32":  # This wakes the loop, whichever thread gets the signal.
                loop.add_signal_handler(number, lambda: None)
                undo.callback(loop.remove_signal_handler, number)
            signal.signal(number, lambda caught, _: handler(caught))
        yield


@contextmanager
def ending_on_signals(end: Callable[[int], object]) -> Iterator[None]:
    """On a signal to stop, call `end` with the exit status.

    If whoever reads the output has stalled, a blocked write would keep the game from ending. An
    alarm then discards the output.
    """

    def on_signal(number: int) -> None:
        end(128 + number)
        if sys.platform != "win32":
            before = signal.signal(signal.SIGALRM, _discard_if_stalled)
            undo.callback(signal.signal, signal.SIGALRM, before)
            timer = signal.setitimer(signal.ITIMER_REAL, _READER_SECONDS, _READER_SECONDS)
            undo.callback(signal.setitimer, signal.ITIMER_REAL, *timer)

    with ExitStack() as undo, handling(("SIGINT", "SIGTERM", "SIGHUP"), on_signal):
        yield
