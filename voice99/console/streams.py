"""The standard streams: what they are joined to, and writing to them."""

import asyncio
import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from voice99.console.reports import ConsoleReport
from voice99.text.printable import showable

Report = Callable[[ConsoleReport], None]

_SMALLEST_SCREEN = (30, 8)  # columns and rows


def has_keyboard() -> bool:
    return _is_terminal(sys.stdin)


def has_screen() -> bool:
    """Whether output goes to a terminal that can move its cursor and has room for a table."""
    kind = os.environ.get("TERM", "windows" if sys.platform == "win32" else "")
    if kind.lower() in ("", "dumb", "unknown") or not _is_terminal(sys.stdout):
        return False
    size = os.get_terminal_size(sys.stdout.fileno())
    # A terminal that does not know its size says 0, and is most likely 80 by 24.
    return not any(0 < has < needs for has, needs in zip(size, _SMALLEST_SCREEN, strict=True))


def _is_terminal(stream: TextIO | None) -> bool:
    try:
        return stream is not None and stream.isatty() and _is_console(stream)
    except (OSError, ValueError):
        return False


if sys.platform == "win32":

    def _is_console(stream: TextIO) -> bool:
        """Windows calls every character device a terminal, even NUL."""
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))

else:

    def _is_console(stream: TextIO) -> bool:
        return True


def in_background() -> bool:
    """Whether a shell has given the terminal to another job."""
    if sys.platform != "win32":
        with suppress(OSError):  # the terminal has gone, or it has no jobs
            return os.tcgetpgrp(sys.stdin.fileno()) not in (0, os.getpgrp())
    return False


class Output:
    """Standard output, flushed at each write. It never raises: `lost` is set instead."""

    def __init__(self) -> None:
        self._stream: TextIO | None = sys.stdout
        self.encoding: str = getattr(self._stream, "encoding", None) or "utf-8"
        self.lost = asyncio.Event()

    def line(self, text: str) -> None:
        self.send(showable(text, self.encoding) + "\n")

    def send(self, text: str) -> None:
        if self._stream is None:
            self.lost.set()
            return
        try:
            self._stream.write(text)
            self._stream.flush()
        except (OSError, ValueError):
            discard(self._stream)
            self._stream = None
            self.lost.set()


def discard_if_stalled(stream: TextIO) -> None:
    with suppress(OSError, TypeError, ValueError):
        if not select.select([], [stream], [], 0)[1]:
            discard(stream)


def discard(stream: TextIO) -> None:
    """Send the rest nowhere. Python flushes the stream once more at exit, and would complain."""
    with suppress(OSError, ValueError):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)
