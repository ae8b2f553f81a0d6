"""Finding sound devices. For child processes only (see `child_process`).

PortAudio writes to stderr, lists devices only when it is initialised, and blocks in `close` on a
frozen sound server. So a stream lives in a child, which exits if the stream stalls and is replaced.
"""

import sys
import time
from typing import Any, Literal

from voice99.audio import libraries
from voice99.text.english import best_name

Direction = Literal["input", "output"]

LATENCY = 0.06  # seconds of buffer; with less, PulseAudio underruns
_STALL_SECONDS = 1.5


class NoPortAudioError(Exception):
    """The library can't be loaded. The message is the fix, as a clause to be spoken."""


def load() -> Any:
    """The `sounddevice` module. Importing it initialises PortAudio, which can block."""
    try:
        import sounddevice
    except Exception as error:
        if isinstance(error, OSError) and sys.platform == "linux":
            raise NoPortAudioError("install the system package libportaudio2") from error
        raise NoPortAudioError(libraries.reinstall("sounddevice")) from error
    return sounddevice


def rescan() -> None:
    """Notice devices that came or went. No stream may be open."""
    sounddevice = load()
    sounddevice._terminate()
    sounddevice._initialize()


def device_names(direction: Direction) -> list[str]:
    return list(_devices(direction))


def find_device(name: str, direction: Direction) -> int | None:
    """The device with this name, or else with all its words. None also means the default."""
    devices = _devices(direction)
    match = best_name(name, list(devices))
    return None if match is None else devices[match]


class Vitals:
    """Whether a stream still runs: a killed server ends it, and a frozen one just stops calling.

    Call `beat` from the stream's callback, and pass `end` as its `finished_callback`.
    """

    def __init__(self) -> None:
        self._last_beat = time.monotonic()
        self.ended = False

    def beat(self) -> None:
        self._last_beat = time.monotonic()

    def end(self) -> None:
        self.ended = True

    @property
    def alive(self) -> bool:
        return not self.ended and time.monotonic() - self._last_beat < _STALL_SECONDS


def _devices(direction: Direction) -> dict[str, int]:
    """Windows lists each device once for each of its sound systems: keep to the default one."""
    sounddevice = load()
    devices = [d for d in sounddevice.query_devices() if d[f"max_{direction}_channels"] > 0]
    if sys.platform == "win32":
        devices = [d for d in devices if d["hostapi"] == sounddevice.default.hostapi]
    return {device["name"]: device["index"] for device in devices}
