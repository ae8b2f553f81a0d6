"""Keys from a POSIX terminal, one by one, without writing anything to it."""

import asyncio
import codecs
import os
import re
import sys
import termios
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from voice99.console.keys import ESCAPE_SECONDS, Press, Stroke, named

assert sys.platform != "win32"

_KEY = re.compile(r"\x1b(?:\[\[[A-E]|\[[0-?]*[@-~]|O[@-~])|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]{0,16}|O)?\Z")
# What follows Escape, on xterm and its kin, rxvt and the Linux console.
_SEQUENCES = {
    Press.UP: ("[A", "OA"),
    Press.DOWN: ("[B", "OB"),
    Press.PAGE_UP: ("[5~",),
    Press.PAGE_DOWN: ("[6~",),
    Press.F1: ("OP", "[11~", "[[A"),
    Press.F2: ("OQ", "[12~", "[[B"),
    Press.ESCAPE: ("",),
}
_PRESSES = {f"\x1b{rest}": press for press, rests in _SEQUENCES.items() for rest in rests}
_PRESSES["\x7f"] = Press.BACKSPACE


@contextmanager
def reading_keys(
    on_keys: Callable[[Sequence[Stroke]], None], on_end: Callable[[], None]
) -> Iterator[None]:
    descriptor = sys.stdin.fileno()
    reader = _Reader(descriptor, on_keys, on_end)
    with _unbuffered(descriptor):
        reader.start()
        try:
            yield
        finally:
            reader.stop()


@contextmanager
def _unbuffered(descriptor: int) -> Iterator[None]:
    before = termios.tcgetattr(descriptor)
    mode = termios.tcgetattr(descriptor)
    mode[0] &= ~(termios.IXON | termios.ICRNL)
    mode[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
    mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
    termios.tcsetattr(descriptor, termios.TCSANOW, mode)
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal has gone
            termios.tcsetattr(descriptor, termios.TCSANOW, before)


class _Reader:
    def __init__(
        self,
        descriptor: int,
        on_keys: Callable[[Sequence[Stroke]], None],
        on_end: Callable[[], None],
    ) -> None:
        self._descriptor, self._on_keys, self._on_end = descriptor, on_keys, on_end
        self._loop = asyncio.get_running_loop()
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="replace")
        self._held = ""  # what may be the start of a key's sequence
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._loop.add_reader(self._descriptor, self._read)

    def stop(self) -> None:
        self._loop.remove_reader(self._descriptor)
        if self._timer:
            self._timer.cancel()

    def _read(self) -> None:
        try:
            data = os.read(self._descriptor, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.stop()
            self._on_end()
            return
        if self._timer:
            self._timer.cancel()
        text, self._held = self._held + self._decoder.decode(data), ""
        if unfinished := _UNFINISHED.search(text):
            text, self._held = text[: unfinished.start()], unfinished[0]
            self._timer = self._loop.call_later(ESCAPE_SECONDS, self._release)
        self._on_keys(_strokes(text))

    def _release(self) -> None:
        text, self._held = self._held, ""
        self._on_keys(_strokes(text))


def _strokes(text: str) -> list[Stroke]:
    return [_stroke(key) for key in _KEY.findall(text)]


def _stroke(key: str) -> Stroke:
    if key in _PRESSES or len(key) > 1:
        return _PRESSES.get(key, Press.OTHER)
    return named(f"c-{chr(ord(key) + 96)}") if key < " " else key
