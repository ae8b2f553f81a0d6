"""The console for piped input. It reads one line each time that the game waits for the player."""

import asyncio
import codecs
import json
import os
import re
import select
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from voice99.console.board import Board
from voice99.console.reports import Key, Line, Report
from voice99.console.streams import Output, ending_on_signals
from voice99.text.printable import LONGEST_LINE, clean


class ScriptedConsole:
    """The public methods are described at `Console` in `voice99.session.devices`."""

    scripted = True
    ending_on_signals = staticmethod(ending_on_signals)

    def __init__(self) -> None:
        self._output = Output()
        self._wanted = threading.Event()
        self._has_ended = False

    async def run(self, report: Report) -> None:
        loop = asyncio.get_running_loop()

        def deliver(line: str | None) -> None:
            if not self._has_ended:
                report(Key.END_OF_INPUT if line is None else Line(line))

        def read() -> None:
            lines = read_lines(_standard_input())
            with suppress(RuntimeError):  # The loop has closed.
                while self._wanted.wait() and not self._has_ended:
                    self._wanted.clear()
                    loop.call_soon_threadsafe(deliver, next(lines, None))

        # The thread is a daemon, because a read that waits on a silent pipe cannot be cancelled.
        threading.Thread(target=read, name="input", daemon=True).start()
        try:
            await self._output.lost.wait()
            report(Key.END_OF_INPUT)  # Nobody is left to read the game.
        finally:
            self._has_ended = True
            self._wanted.set()

    def write(self, line: str) -> None:
        self._output.line(line)

    def privacy(self, on: bool) -> None:
        """Do nothing, because a pipe has no screen to clear."""

    def show(self, board: Board) -> None:
        """Do nothing, because the written lines say everything."""

    def want_line(self) -> None:
        self._wanted.set()


def _standard_input() -> Iterator[bytes]:
    """Read the descriptor itself. Waiting on `sys.stdin` holds a lock that Python needs to exit."""
    with suppress(AttributeError, OSError, ValueError):  # The input is closed, or never opened.
        descriptor = sys.stdin.fileno()
        while True:
            try:
                chunk = os.read(descriptor, 4096)
            except BlockingIOError:
                select.select([descriptor], [], [])
                continue
            if not chunk:
                return
            yield chunk


def read_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Yield each line as soon as it is whole. The end of an overlong line is dropped."""
    line, dropping, after_return = "", False, False
    for text in _decode(iter(chunks)):
        for piece in filter(None, re.split(r"([\r\n])", text)):
            if piece not in ("\r", "\n"):
                line += "" if dropping else piece
            elif not (piece == "\n" and after_return):
                if not dropping:
                    yield clean(line)
                line, dropping = "", False
            after_return = piece == "\r"
            if len(line) > LONGEST_LINE:
                yield line[:LONGEST_LINE]
                line, dropping = "", True
    if line := clean(line):
        yield line


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 4 or b"\n" in start or b"\r" in start:
            break
    # `detect_encoding` tells UTF-8, 16 and 32 apart by the first four bytes. A detector that needs
    # more would block, because a pipe may hold just one line until the game has answered it.
    return codecs.iterdecode(chain([start], chunks), json.detect_encoding(start), "replace")
