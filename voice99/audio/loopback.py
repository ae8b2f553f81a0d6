"""A copy of what the speaker plays, in shared memory, so that the listener can cancel its echo.

Times come from `time.perf_counter()`, which all processes share. The sample that is heard at time
`t` has the position `round(t * RATE)`. The memory holds five numbers, and then a ring of samples.
"""

import mmap
import os
import sys
import time

RATE = 16_000  # mono, 16 bits

_CAPACITY = 8 * RATE
_LATEST_WRITE = 0.2  # the mixer may write a sample up to this many seconds late
_WIDTH = 2  # bytes in a sample
_FIRST, _END, _MIXER_UNTIL, _READER_UNTIL, _FOLLOWS_UNTIL = range(5)  # the numbers' places
_RING_START = 40
_SIZE = _RING_START + _CAPACITY * _WIDTH


class Loopback:
    """The game makes one. A child opens it by its `address`, after inheriting its `handles`."""

    def __init__(self, address: str = "") -> None:
        self.handles: tuple[int, ...] = ()
        if sys.platform == "win32":
            self.address = address or f"voice99-{os.urandom(8).hex()}"
            memory = mmap.mmap(-1, _SIZE, tagname=self.address)
        else:
            descriptor = int(address) if address else _nameless_file()
            self.address = str(descriptor)
            self.handles = (descriptor,)
            memory = mmap.mmap(descriptor, _SIZE)
        # Unlike `struct.pack_into`, a view does not clear a number first, so nobody reads zeros.
        self._numbers = memoryview(memory)[:_RING_START].cast("d")
        self._ring = memoryview(memory)[_RING_START:]

    def read(self, position: int, count: int) -> bytes:
        """`count` samples from `position`, with silence wherever nothing was played.

        While the game talks, this waits for samples that are not written yet. If they were taken
        for silence, their echo would pass for the player's voice.
        """
        while (end := int(self._numbers[_END])) < position + count:
            if time.perf_counter() > self._numbers[_MIXER_UNTIL] + _LATEST_WRITE:
                break
            time.sleep(0.005)
        first = max(position, int(self._numbers[_FIRST]), end - _CAPACITY)
        last = min(position + count, end)
        if first >= last:
            return bytes(count * _WIDTH)
        played = b"".join(self._ring[span] for span in _spans(first, last - first))
        return (bytes((first - position) * _WIDTH) + played).ljust(count * _WIDTH, b"\0")

    def talking(self, tail: float = 0.0) -> bool:
        """Whether the game can be heard now, or could be in the last `tail` seconds."""
        return time.perf_counter() < self._numbers[_MIXER_UNTIL] + tail or self.reader_talking(tail)

    def reader_talking(self, tail: float = 0.0) -> bool:
        """Whether a screen reader is talking. This may be an estimate, as it gives no samples."""
        until = max(self._numbers[_READER_UNTIL], self._numbers[_FOLLOWS_UNTIL])
        return time.perf_counter() < until + tail

    def write(self, position: int, samples: bytes) -> None:
        end = int(self._numbers[_END])
        if position - end >= _CAPACITY or not end:
            self._numbers[_FIRST] = position
        elif position > end:
            self._store(end, bytes((position - end) * _WIDTH))
        self._store(position, samples)
        self._numbers[_END] = position + len(samples) // _WIDTH

    def mixer_talks_until(self, moment: float) -> None:
        self._numbers[_MIXER_UNTIL] = moment

    def reader_talks_for(self, seconds: float) -> None:
        """Note how long a screen reader will take over the text that it has been handed."""
        self._numbers[_READER_UNTIL] = time.perf_counter() + seconds

    def reader_follows_for(self, seconds: float, *, queued: bool = False) -> None:
        """Note how long it will take over text on the terminal, which our stop may not reach.

        That time runs from now or, if `queued`, from the end of the terminal's earlier text.
        """
        start = max(time.perf_counter(), self._numbers[_FOLLOWS_UNTIL] if queued else 0.0)
        self._numbers[_FOLLOWS_UNTIL] = start + seconds

    def _store(self, position: int, samples: bytes) -> None:
        head, rest = _spans(position, len(samples) // _WIDTH)
        split = head.stop - head.start
        self._ring[head], self._ring[rest] = samples[:split], samples[split:]


def _spans(position: int, count: int) -> tuple[slice, slice]:
    """The bytes that these samples take up: those before the ring wraps, and those after."""
    start = position % _CAPACITY
    head = min(count, _CAPACITY - start)
    return slice(start * _WIDTH, (start + head) * _WIDTH), slice((count - head) * _WIDTH)


def _nameless_file() -> int:
    """Open a file with no name, so that nothing is left behind however the game ends."""
    if hasattr(os, "memfd_create"):
        descriptor: int = os.memfd_create("voice99-loopback")
    else:
        import tempfile

        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
    os.ftruncate(descriptor, _SIZE)
    return descriptor
