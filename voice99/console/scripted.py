"""The console for piped input: one line is read each time that the game waits for the player."""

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

from voice99.console import signals
from voice99.console.board import Board
from voice99.console.reports import Key, Line
from voice99.console.streams import Output, Report
from voice99.text.printable import LONGEST_LINE, clean


class ScriptedConsole:
    scripted = True
    ending_on_signals = staticmethod(signals.ending_on_signals)

    def __init__(self) -> None:
        self._output = Output()
        self._wanted = threading.Event()
        self._waiting = False
        self._report: Report | None = None

    async def run(self, report: Report) -> None:
        self._report = report
        # A daemon, because a read that waits on a silent pipe cannot be cancelled.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(loop,), name="input", daemon=True).start()
        try:
            await self._output.lost.wait()
            report(Key.END_OF_INPUT)  # nobody is left to read the game
        finally:
            self._report = None  # so that no line can come after the end
            self._wanted.set()

    def write(self, line: str) -> None:
        self._output.line(line)

    def privacy(self, on: bool) -> None:
        """A pipe has no screen."""

    def show(self, board: Board) -> None:
        """The transcript says everything."""

    def want_line(self) -> None:
        if not self._waiting:
            self._waiting = True
            self._wanted.set()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        lines = read_lines(_standard_input())
        with suppress(RuntimeError):  # the loop has closed
            while self._wanted.wait():
                self._wanted.clear()
                if self._report is None:
                    return
                loop.call_soon_threadsafe(self._deliver, next(lines, None))

    def _deliver(self, line: str | None) -> None:
        report = self._report
        if report is None:
            return
        if line is not None:
            report(Key.ANY)
            report(Key.LINE_STARTED)
        self._waiting = False
        report(Key.END_OF_INPUT if line is None else Line(line))


def _standard_input() -> Iterator[bytes]:
    """Read past Python's buffer, whose lock a waiting thread would still hold at exit."""
    with suppress(AttributeError, OSError, ValueError):  # closed, or never opened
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
    """Each line, as soon as it is whole. An overlong one is cut, and its rest is dropped."""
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
    # This tells UTF-8, 16 and 32 apart by four bytes, and a pipe may hold no more for a while.
    decoder = codecs.getincrementaldecoder(json.detect_encoding(start))(errors="replace")
    yield decoder.decode(start)
    yield from map(decoder.decode, chunks)
    yield decoder.decode(b"", final=True)
