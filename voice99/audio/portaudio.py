"""Loading PortAudio, finding its devices and watching its streams. Only child processes use this.

PortAudio writes to stderr, lists devices only when it is initialised, and blocks in `close` on a
frozen sound server. So each stream lives in a child, which can be replaced.
"""

import sys
import time
from contextlib import suppress
from typing import Any, Literal

from voice99.audio import libraries
from voice99.audio.libraries import UnusableError
from voice99.text.english import best_name

Direction = Literal["input", "output"]

LATENCY = 0.06  # seconds of buffer; with less, PulseAudio underruns
_STALL_SECONDS = 1.5
_HANDS_FREE = "Hands-Free"  # in the names of a Bluetooth headset's call devices on Windows 10


def load() -> Any:
    """The `sounddevice` module. Importing it initialises PortAudio, which can block."""
    try:
        import sounddevice
    except Exception as error:
        if isinstance(error, OSError) and sys.platform == "linux":
            raise UnusableError("install the system package libportaudio2") from error
        raise UnusableError(libraries.reinstall("sounddevice")) from error
    return sounddevice


def rescan() -> None:
    """Notice devices that came or went. No stream may be open."""
    sounddevice = load()
    sounddevice._terminate()
    sounddevice._initialize()


def devices(direction: Direction) -> dict[str, int]:
    """The index of each device, by its name."""
    sounddevice = load()
    found = [d for d in sounddevice.query_devices() if d[f"max_{direction}_channels"] > 0]
    if sys.platform == "win32":  # it lists each device once for each of its sound systems
        found = [d for d in found if d["hostapi"] == sounddevice.default.hostapi]
    return {device["name"]: device["index"] for device in found}


def find_device(name: str, direction: Direction) -> int | None:
    """The index of the device that best matches `name`. PortAudio takes None as its default."""
    indexes = devices(direction)
    return indexes.get(best_name(name, indexes) or "")


def silences_speaker(microphone: int | None) -> bool:
    """Whether opening this microphone would turn off the default speaker, and any screen reader.

    Windows 10 has a Bluetooth headset as both "Headphones (X Stereo)" and "Headset (X Hands-Free
    AG Audio)". While the second one's microphone is open, the first is silent.
    """
    if sys.platform != "win32":
        return False
    with suppress(load().PortAudioError):  # there is no such device
        headset, is_call, _ = _full_name(microphone, "input").partition(_HANDS_FREE)
        speaker = _full_name(None, "output")
        return bool(is_call) and headset.partition("(")[2] in speaker and _HANDS_FREE not in speaker
    return False


def _full_name(device: int | None, direction: Direction) -> str:
    """Windows' default sound system cuts names at 31 characters, but the others have them whole."""
    facts = load().query_devices(device, direction)
    if facts["name"].endswith(f" - {direction.title()}"):  # this stands for the device after it
        facts = load().query_devices(facts["index"] + 1)
    start = facts["name"]
    alike = [each["name"] for each in load().query_devices() if each["name"].startswith(start)]
    return str(max(alike, key=len, default=start))


class Vitals:
    """Tells if a stream still runs. A killed sound server ends it, and a frozen one stalls it.

    Call `beat` from the stream's callback, and pass `end` as its `finished_callback`.
    """

    def __init__(self) -> None:
        self._last_beat = time.monotonic()
        self._ended = False

    def beat(self) -> None:
        self._last_beat = time.monotonic()

    def end(self) -> None:
        self._ended = True

    @property
    def alive(self) -> bool:
        return not self._ended and time.monotonic() - self._last_beat < _STALL_SECONDS
