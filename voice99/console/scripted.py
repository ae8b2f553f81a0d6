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
from queue import SimpleQueue
from typing import Literal

from voice99.console.reports import Key, Line, Report
from voice99.console.streams import Output
from voice99.text.printable import LONGEST_LINE, clean


class ScriptedConsole:
    scripted: Literal[True] = True

    def __init__(self) -> None:
        self._output = Output()
        self._wanted: SimpleQueue[bool] = SimpleQueue()  # False ends the reading thread.

    async def run(self, report: Report) -> None:
        loop = asyncio.get_running_loop()

        def deliver(line: str | None) -> None:
            if not self._output.lost.is_set():
                report(Key.END_OF_INPUT if line is None else Line(line))

        def read() -> None:
            lines = read_lines(_standard_input())
            with suppress(RuntimeError):  # The loop has closed.
                while self._wanted.get():
                    loop.call_soon_threadsafe(deliver, next(lines, None))

        # The thread is a daemon, because a read that waits on a silent pipe cannot be cancelled.
        threading.Thread(target=read, name="input", daemon=True).start()
        try:
            await self._output.lost.wait()
            report(Key.END_OF_INPUT)  # Nobody is left to read the game.
        finally:
            self._wanted.put(False)

    def write(self, line: str) -> None:
        self._output.line(line)

    def want_line(self) -> None:
        """Ask for a report of the next line, or of the end of the input."""
        self._wanted.put(True)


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
